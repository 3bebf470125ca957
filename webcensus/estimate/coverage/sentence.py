"""The one answer to "how much did I miss?", for the report and the terminal alike."""

import math
import shlex
from collections.abc import Callable, Mapping
from typing import Any

from webcensus.formatting import counted

_BASES = {
    "random_sample": "the random sample {source}",
    "list": "the list {source}",
    "walk": "a random walk",
    "page_sample": "a sample of pages read in a browser",
    "sitemaps": "its sitemaps set against its links",
    "unread_urls": "the URLs that it has left unread",
    "archive_links": "the archive's links to URLs that it lacks",
}
_REMEDIES = {
    "crawl": "To go on: webcensus crawl{flag}",
    "raise_cap": "To read on in the sites that reached their cap: webcensus crawl --max-pages-per-site MORE{flag}",
    "render": "To read the sites that need scripts: webcensus crawl --render shells{flag}",
    "estimate": "To measure it against a list of your own: webcensus estimate {folder} LIST{flag}",
}


def coverage_sentence(row: Mapping[str, Any]) -> str:
    """`row` is that of `coverage` whose population is `pages`."""
    held, holds = row["held"], f"The census holds {counted(row['held'], 'page')}"
    if row["standing"] == "unknown":
        return f"{holds}, and has no evidence of how many it missed."
    basis = _BASES[row["basis"]].format(source=row["source"])
    if row["standing"] == "estimate":
        total = _rounded(row["estimate"], held, round)
        missed, *ends = _estimated_shares(row)
        missed += f" ({' to '.join(ends)})"
        return f"The census holds {held:,} of about {total:,} pages, so it missed {missed}, going by {basis}."
    if _has_no_sign_of_more(row):
        where = " on the sites that it read in full" * bool(row["basis"] == "sitemaps" and row.get("incomplete_sites"))
        return f"{holds}. There is no sign of more{where}, going by {basis}, but that does not rule them out."
    total, missed = _rounded(row["low"], held, math.floor), _percent(1 - held / row["low"], math.floor)
    missed = f"{total - held:,}" if missed == "0%" else missed
    return f"The census holds {held:,} of at least {total:,} pages, so it missed {missed} or more, going by {basis}."


def coverage_headline(row: Mapping[str, Any]) -> str:
    """The sentence in a few words, to stand above it."""
    if row["standing"] == "unknown":
        return "Not known"
    if row["standing"] == "estimate":
        return f"About {_estimated_shares(row)[0]}"
    if _has_no_sign_of_more(row):
        return f"{counted(sites, 'site')} incomplete" if (sites := row["incomplete_sites"]) else "No sign of any"
    return f"{_percent(1 - row['held'] / row['low'], math.floor)} or more"


def coverage_advice(row: Mapping[str, Any], folder: str = "census") -> str:
    """What the sentence cannot tell, and the command that would tell more. Empty if it gives an estimate."""
    if row["standing"] == "estimate":
        return ""
    flag = "" if folder == "census" else f" --census {shlex.quote(folder)}"
    unread = f", and left {counted(row['unread_urls'], 'URL')} unread" * bool(row["unread_urls"])
    unsized = f"It could not read {counted(row['incomplete_sites'], 'site')} in full{unread}. " * bool(
        row["incomplete_sites"]
    )
    return unsized + _REMEDIES[row["remedy"]].format(folder=shlex.quote(folder), flag=flag)


def _estimated_shares(row: Mapping[str, Any]) -> list[str]:
    shares = [1 - row["held"] / row[name] for name in ("estimate", "low", "high")]
    return [_percent(share, round, is_fine=shares[2] - shares[1] < 0.2) for share in shares]


def _has_no_sign_of_more(row: Mapping[str, Any]) -> bool:
    return bool(row["low"] == row["held"])


def _rounded(total: float, held: int, rounding: Callable[[float], int]) -> int:
    """To two digits of the number missed, so that it neither claims more than is known nor falls below the count."""
    step = 10 ** max(len(str(int(total - held))) - 2, 0)
    return max(int(rounding(total / step) * step), held)


def _percent(share: float, rounding: Callable[[float], int], *, is_fine: bool = False) -> str:
    """With a decimal near either end or in a narrow interval, and never 100%."""
    if not is_fine and 0.095 <= share < 0.99:
        return f"{rounding(round(100 * share, 9))}%"
    return f"{min(rounding(round(1000 * share, 9)), 999) / 10:g}%"
