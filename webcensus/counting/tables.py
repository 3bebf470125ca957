"""What the counting models need from Python. SQL has narrowed each relation to candidates."""

from collections.abc import Iterator, Set
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import scipy  # its parts load when they are first used

from webcensus.counting.changes import Edit, Edits, edits_between, shared_edits, touches
from webcensus.counting.copies import Page, adds_nothing, is_respelling
from webcensus.counting.soft_404s import is_brief, is_error_title
from webcensus.store.main_texts import MainText, main_texts
from webcensus.store.sql import Row, records
from webcensus.web.main_text import BYTES_READ, CHARACTERS_KEPT
from webcensus.web.soft_errors import CHARACTERS_READ, is_home_page, is_same_answer, looks_like_bad_news, may_stand_in

_BATCH_ROWS = 64
_AGES = ("old", "new")
_VERSIONS = """
    with changed as (
        from (select *, count(is_text_changed) over (partition by period_number, host) as pages from ({revisits}))
        where is_text_changed {kept}
    ),
    held as materialized (
        select capture_number, struct_pack({fields}) as page from ({contents})
        where capture_number in (select unnest([old_capture, new_capture]) from changed)
    )
    select changed.*, was.page as old, became.page as new from changed
    inner join held as was on old_capture = was.capture_number
    inner join held as became on new_capture = became.capture_number
"""
_SAMPLED = "qualify row_number() over (partition by period_number, host order by md5(url)) <= 500"


def soft_404s(session: Any, suspects: Any, cache: Path) -> pa.Table:
    with main_texts(cache) as main_text:
        rows = _rows(session, suspects.sql_query())
        found = {row["capture_number"] for row in rows if _is_soft_404(row, main_text)}
    return pa.table({"capture_number": pa.array(found, pa.int32())})


def _is_soft_404(page: Row, main_text: MainText) -> bool:
    if is_home_page(page["url"]):
        return False
    if page["made_up_url"] is None:
        return is_error_title(page["title"], page["text"]) and is_brief(_main(page, main_text))
    compared = [page[name] for name in ("url", "title", "text", "made_up_url", "made_up_title", "made_up_text")]
    if may_stand_in(*compared[:4]):
        return False
    is_same = is_same_answer(*compared)
    if page["is_rendered"]:
        return bool(is_same and looks_like_bad_news(page["title"], page["text"])) or page["is_same_drawing"]
    if page["scripts"]:  # then it may be the shell that every path gives
        return bool(is_same and is_same_answer(*compared, _main(page, main_text)))  # type: ignore[call-arg]
    return bool(page["is_identical"] if is_same is None else is_same)


def copy_groups(session: Any, pairs: Any, contents: Any) -> pa.Table:
    """Pages that a chain of pairs joins are one group."""
    doubtful = f"""
        with doubtful as (
            select distinct evidence, url, title, capture_number, other_url, other_title, other_capture
            from ({pairs.sql_query()}) where evidence != 'certain'
        ),
        texts as materialized (
            select capture_number, left(text, {CHARACTERS_READ}) as text from ({contents.sql_query()})
            where capture_number in (select unnest([capture_number, other_capture]) from doubtful)
        )
        select doubtful.*, ours.text, theirs.text as other_text from doubtful
        inner join texts as ours using (capture_number)
        inner join texts as theirs on other_capture = theirs.capture_number
    """
    alike = [row["capture_number"] << 32 | row["other_capture"] for row in _rows(session, doubtful) if _is_copy(row)]
    edges = pairs.select(
        "evidence = 'certain' as is_certain, (capture_number::bigint << 32) | other_capture as captures,"
        "(period_number::bigint << 32) | key_id as page, (period_number::bigint << 32) | other_key_id as other"
    ).fetchnumpy()
    holds = edges["is_certain"] | np.isin(edges["captures"], np.array(alike, np.int64))
    pages, ends = np.unique(np.concatenate([edges["page"][holds], edges["other"][holds]]), return_inverse=True)
    sources, targets = np.split(ends, 2)
    graph = scipy.sparse.coo_array((np.ones(len(sources), bool), (sources, targets)), (len(pages),) * 2)
    columns = {"period_number": pages >> 32, "key_id": pages & 0xFFFFFFFF}
    columns["group_number"] = scipy.sparse.csgraph.connected_components(graph, directed=False)[1]
    return pa.table({name: values.astype(np.int32) for name, values in columns.items()})


def _is_copy(pair: Row) -> bool:
    page, other = (Page(*(pair[side + name] for name in Page._fields)) for side in ("", "other_"))
    return (is_respelling if pair["evidence"] == "spelling" else adds_nothing)(page, other)


def content_changes(session: Any, revisits: Any, contents: Any, cache: Path) -> pa.Table:
    """Of the revisits that found another text, those that changed the page's own main text."""
    cursor = session.cursor()

    def versions(fields: str, kept: str = "", order: str = "") -> Iterator[Row]:
        query = _VERSIONS.format(revisits=revisits.sql_query(), contents=contents.sql_query(), fields=fields, kept=kept)
        return records(cursor, query + order, at_once=_BATCH_ROWS)

    place = itemgetter("period_number", "host", "pages")
    sample = versions("text", _SAMPLED, "order by period_number, host")
    shared = {at: shared_edits(map(_edits, rows), at[-1]) for at, rows in groupby(sample, place)}
    # Bodies are large, so they are read only for the pages that the shared edits do not explain.
    edited = [row["new_capture"] for row in versions("text") if _edits(row).less(shared[place(row)])]
    cursor.register("edited", pa.table({"capture": pa.array(edited, pa.int32())}))
    with main_texts(cache) as main_text:
        changed = [
            {"period_number": row["period_number"], "key_id": row["key_id"]}
            for row in versions("text, body, media_type, charset", "and new_capture in (from edited)")
            if _is_in_main_text(_edits(row).less(shared[place(row)]), row, main_text)
        ]
    return pa.Table.from_pylist(changed, pa.schema(dict.fromkeys(("period_number", "key_id"), pa.int32())))


def _edits(revisit: Row) -> Edits:
    return edits_between(*(f"{revisit[f'{age}_title']} {revisit[age]['text']}" for age in _AGES))


def _is_in_main_text(edits: Set[Edit], revisit: Row, main_text: MainText) -> bool:
    if any(len(revisit[age]["text"]) > CHARACTERS_KEPT or len(revisit[age]["body"]) > BYTES_READ for age in _AGES):
        return True  # its main text would be cut short
    return touches(edits, *(f"{revisit[f'{age}_title']} {_main(revisit[age], main_text)}" for age in _AGES))


def _main(page: Row, main_text: MainText) -> str:
    return main_text(page["body"], page["media_type"], page["charset"])


def _rows(session: Any, query: str) -> Iterator[Row]:
    return records(session.cursor(), query, at_once=_BATCH_ROWS)
