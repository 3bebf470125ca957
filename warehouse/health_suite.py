"""Signs that a crawl, though well formed, does not show the web it was meant to. These warn and never stop."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from webcensus.store.census import Census
from webcensus.store.files import write_text
from webcensus.store.freshness import stamp_of, stamp_of_the_program
from webcensus.store.hashes import hashes_of
from webcensus.store.history import history_of

_SAMPLE = 100_000
_FEW_WORDS = 10


@dataclass(frozen=True)
class Check:
    name: str
    claim: str
    has_passed: bool
    finding: str


@dataclass(frozen=True)
class _Sign:
    name: str
    frame: str
    column: str
    bounds: tuple[float | None, float | None]
    mostly: float
    claim: str
    warning: str


_SIGNS = (
    _Sign(
        "blocked", "urls", "refusals", (None, 0), 0.5,
        "Most URLs are open to the crawler.",
        "{} URLs were refused to the crawler, by robots.txt or with a status such as 403 or 429. The "
        "figures describe only what was left open.",
    ),
    _Sign(
        "empty", "pages", "words", (_FEW_WORDS, None), 0.5,
        "Most HTML pages hold text.",
        f"{{}} HTML pages hold fewer than {_FEW_WORDS} words.",
    ),
    _Sign(
        "scripted", "pages", "shells", (None, 0), 0.5,
        "Most HTML pages can be read without running scripts.",
        "{} HTML pages hold scripts and almost no text or links. They are probably drawn by JavaScript, so "
        "words, links and pages are undercounted. `crawl --render shells` reads them in a browser.",
    ),
    _Sign(
        "garbled", "pages", "garbled_share", (None, 0.02), 0.9,
        "The text of nine pages in ten is decoded cleanly.",
        "{} HTML pages have garbled text; their servers probably declare the wrong character set.",
    ),
    _Sign(
        "collapse", "rounds", "share_of_last_round", (0.5, None), 1.0,
        "A finished round finds at least half the pages of the one before.",
        "This round found under half the pages of the one before. Check that the sites did not block the "
        "crawler, and that the network was up.",
    ),
)  # fmt: skip

_FRAMES = {
    "urls": f"""
        select (verdict_of(outcome, status) = 'blocked')::integer as refusals
        from live
        where kind = 'content' and round = (select max(round) from captures)
            and (is_requested or outcome = 'robots_disallowed') and outcome != 'redirect'
        qualify row_number() over (partition by key order by fetched_at desc) = 1
        order by hash(key) limit {_SAMPLE}
    """,
    "pages": f"""
        with readable as not materialized (
            select *, coalesce(url_key, url) as key, left(text, 2000) as start
            from captures where words is not null and media_type != 'text/plain'
        ),
        sampled as (select key from readable group by key order by hash(key) limit {_SAMPLE}),
        measured as (
            select key, fetched_at, words, is_shell, start
            from readable semi join sampled using (key)
        ),
        reduced as (
            select
                key, fetched_at, words,
                is_shell::integer as shells,
                -- The replacement character, or UTF-8 that was read as windows-1252.
                len(regexp_extract_all(start, '\\x{{fffd}}|[ÂÃÐÑ][\\x{{80}}-\\x{{bf}}]|â€'))
                    / greatest(length(start), 1) as garbled_share
            from measured
        )
        select * exclude (key, fetched_at) from reduced
        qualify row_number() over (partition by key order by fetched_at desc, shells nulls last) = 1
    """,
    "rounds": """
        with rounds as (
            select round, count(distinct key) filter (counts_as_page(is_page, outcome, document_state)) as pages
            from live group by round
        )
        select coalesce(this.pages, 0) / earlier.pages as share_of_last_round
        from last_run
        inner join rounds as earlier on earlier.round = last_run.round - 1
        left join rounds as this on this.round = last_run.round
        where last_run.ending in ('finished', 'waiting') and earlier.pages > 0
    """,
}


def measure_health(census: Census) -> Callable[[], list[Check]]:
    """Returns the function that judges the measures, which takes seconds to load however few they are.

    It makes the checks that there is data for, and makes them anew only if a crawl or an import has changed that.
    """
    kept = census.cache / "health.json"
    with history_of(census) as history:
        last = history.last_run()
        stamp = stamp_of(stamp_of_the_program(), hashes_of(census, census.parts("captures")), last)
        with suppress(OSError, ValueError, KeyError):
            checks = [Check(**each) for each in json.loads(kept.read_bytes())[stamp]]
            return lambda: checks
        names = [name for name in _FRAMES if name != "rounds" or (last and last["round"] > 1)]
        frames = {name: history.table(_FRAMES[name]) for name in names}

    def judge() -> list[Check]:
        checks = [
            check
            for name, frame in frames.items()
            if len(frame)
            for check in _checks(frame.to_pandas(), [sign for sign in _SIGNS if sign.frame == name])
        ]
        write_text(kept, json.dumps({stamp: list(map(asdict, checks))}))
        return checks

    return judge


def _checks(frame: Any, signs: list[_Sign]) -> list[Check]:
    from great_expectations import expectations as gxe

    from webcensus.warehouse.expectations import validate

    suite = [
        gxe.ExpectColumnValuesToBeBetween(
            column=sign.column, min_value=sign.bounds[0], max_value=sign.bounds[1], mostly=sign.mostly
        )
        for sign in signs
    ]
    checks = []
    for sign, found in zip(signs, validate(frame, suite), strict=True):
        part = f"{found.result['unexpected_count']:,} of {found.result['element_count']:,}"
        part += " sampled" if len(frame) == _SAMPLE else ""
        finding = f"Exceptions: {part}." if found.success else sign.warning.format(part)
        checks.append(Check(sign.name, sign.claim, bool(found.success), finding))
    return checks
