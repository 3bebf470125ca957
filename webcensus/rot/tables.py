"""What the rot models need from Python: comparisons of content, and survival."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from webcensus.rot import ssdeep
from webcensus.rot.lookalikes import lookalikes
from webcensus.rot.survival import survival
from webcensus.store.main_texts import MainText, main_texts
from webcensus.store.sql import Row, records
from webcensus.web.drift import drift
from webcensus.web.sites import site_of
from webcensus.web.soft_errors import is_home_page, is_same_answer, may_stand_in
from webcensus.web.urls import host_of

_TEXT, _FLAG, _REAL, _WHOLE = pa.string(), pa.bool_(), pa.float64(), pa.int64()
_READINGS = pa.schema(
    {"check_number": _WHOLE, "is_home": _FLAG, "ends_at_home": _FLAG, "is_like_sibling": _FLAG, "is_shell": _FLAG}
    | dict.fromkeys(("host", "final_host", "site", "final_site"), _TEXT)
    | {"old_ssdeep": _TEXT, "new_ssdeep": _TEXT, "ssdeep_score": pa.int32(), "drift": _TEXT, "likeness": _REAL}
)
_FOUND = pa.schema({"old_capture": pa.int32(), "found_capture": pa.int32(), "likeness": _REAL})
_SURVIVAL = pa.schema(
    {"panel": _TEXT, "kind": _TEXT, "urls": _WHOLE, "resampled": _TEXT, "basis": _TEXT, "withheld": _TEXT}
    | dict.fromkeys(("years", "low", "high"), _REAL)
    | {"curve": pa.list_(pa.struct(dict.fromkeys(("age", "surviving", "low", "high"), _REAL)))}
)
_FOUND_FROM = 0.8  # successive release notes are alike enough to pass for edits of one another
_BATCH_ROWS = 64


def readings(session: Any, pairs: Any, cache: Path) -> pa.Table:
    rows = records(session.cursor(), pairs.sql_query(), at_once=_BATCH_ROWS)
    with main_texts(cache) as main_text:
        return pa.Table.from_pylist([_reading(row, main_text) for row in rows], _READINGS)


def _reading(row: Row, main_text: MainText) -> Row:
    new, old, sibling = row["new_page"], row["old_page"], row["sibling_page"]
    reading = {
        "check_number": row["check_number"],
        "is_home": is_home_page(row["url"]),
        "ends_at_home": is_home_page(row["final_url"]),
        "host": host_of(row["url"]),
        "final_host": host_of(row["final_url"]),
        "site": site_of(host_of(row["url"])),
        "final_site": site_of(host_of(row["final_url"])),
        "old_ssdeep": ssdeep.fingerprint(old["text"]) if old else row["old_ssdeep"],
    }
    if new and sibling:
        compared = (row["url"], new["title"], new["text"], row["sibling_url"], sibling["title"], sibling["text"])
        is_same = is_same_answer(*compared)
        if is_same is not False and new["scripts"]:  # without scripts, a bare page is all that there is
            reading["is_shell"] = is_same_answer(*compared, _main(new, main_text)) is None
        reading["is_like_sibling"] = is_same is not False and not may_stand_in(*compared[:4])
    if new and not new["is_truncated"]:
        reading["new_ssdeep"] = ssdeep.fingerprint(new["text"])
        if reading["old_ssdeep"]:
            reading["ssdeep_score"] = ssdeep.score(reading["old_ssdeep"], reading["new_ssdeep"])
        if old:
            value, likeness = drift(_main(old, main_text), _main(new, main_text))
            reading |= {"drift": None if likeness is None else value, "likeness": likeness}
    return reading


def _main(page: Row, main_text: MainText) -> str:
    return main_text(page["body"], page["media_type"], page["charset"])


def found_elsewhere(session: Any, lost: Any, standing: Any, contents: Any, cache: Path) -> pa.Table:
    """`lost` and `standing` give capture numbers; `contents` has the body and the text of any."""
    if not len(lost):
        return _FOUND.empty_table()

    def of(columns: str, captures: str, *parameters: object) -> Iterator[Row]:
        query = f"select capture_number, {columns} from ({contents.sql_query()}) where capture_number in ({captures})"
        return records(session.cursor(), query, *parameters, at_once=_BATCH_ROWS)

    whole = "body, media_type, charset"
    with main_texts(cache) as main_text:
        old = {row["capture_number"]: _main(row, main_text) for row in of(whole, lost.sql_query())}
        candidates = lookalikes(old, ((row["capture_number"], row["text"]) for row in of("text", standing.sql_query())))
        wanted = sorted({number for numbers in candidates.values() for number in numbers})
        new = {row["capture_number"]: _main(row, main_text) for row in of(whole, "select unnest(?::int[])", wanted)}
    rows = [
        {"old_capture": number, "found_capture": other, "likeness": drift(old[number], new[other]).likeness or 0.0}
        for number, others in candidates.items()
        for other in others
    ]
    return pa.Table.from_pylist([row for row in rows if row["likeness"] >= _FOUND_FROM], _FOUND)


def survival_by_kind(lives: pa.Table) -> pa.Table:
    rows = []
    for panel in pc.unique(lives["panel"]).to_pylist():
        whole = lives.filter(pc.field("panel") == panel)
        kinds = {"all": whole, "home pages": whole.filter(pc.field("is_home"))}
        kinds["deep links"] = whole.filter(~pc.field("is_home"))
        for kind, group in kinds.items():
            if len(group):
                found = survival(*(group[name].to_numpy() for name in ("alive_age", "dead_age", "site")))
                about = {"panel": panel, "kind": kind, "urls": len(group), "resampled": found.resampled}
                rows.append(about | asdict(found.half_life) | {"curve": found.curve})
    return pa.Table.from_pylist(rows, _SURVIVAL)
