"""The colour of each site, by sector, subject or community."""

from collections import Counter
from dataclasses import dataclass

from webcensus.store.sql import Row

# The first five hues are Bray's. Where readers confuse two hues, the colours differ in lightness.
_SECTORS = {
    "government": "#d9362e", "academic": "#3fbf66", "nonprofit": "#fcc42a", "commercial": "#3f7ff5",
    "network": "#22c8e6", "military": "#9448ad", "other": "#e0d8c8",
}  # fmt: skip
_SPARE = ("#f272b6", "#f58236", "#b5dc4a", "#1f9e89", "#b9b4ff", "#b5764a", "#ffc2b0", "#a8f0d0", "#c23f86", "#8a9a3a")
_ANY = ("#3f9bf5", "#f58236", "#45c463", "#f272b6", "#f2d24a", "#a878f0", "#2fd6e0", "#f0483e", *_SPARE[2:])
_REST, _NONE = "#a9b0bf", "#66708a"


@dataclass(frozen=True)
class Shade:
    name: str
    colour: str

    @property
    def is_remainder(self) -> bool:
        return self.colour in (_REST, _NONE)


def colourings(sites: list[Row]) -> dict[str, list[Shade]]:
    """For each way to colour, the shade of each site."""
    sectors, subjects = ([site[column] for site in sites] for column in ("sector", "subject"))
    # A community is named after its largest site, or failing that its most visible.
    by_size = sorted(sites, key=lambda site: -(site["pages"] or 0))
    leaders = {site["community"]: site["site"] for site in reversed(by_size)}
    communities = [site["community"] and f"around {leaders[site['community']]}" for site in sites]
    return {
        "sector": _shades(sectors, _SECTORS, _SPARE, rest="other sectors", none="unknown"),
        "subject": _shades(subjects, {}, _ANY, rest="other subjects", none="unsure"),
        "community": _shades(communities, {}, _ANY, rest="smaller communities", none="in none"),
    }


def _shades(
    names: list[str | None], fixed: dict[str, str], spare: tuple[str, ...], rest: str, none: str
) -> list[Shade]:
    commonest = [name for name, _ in Counter(names).most_common() if name and name not in fixed]
    colours = fixed | dict(zip(commonest, spare, strict=False))
    return [
        Shade(none, _NONE) if not name else Shade(name, colours[name]) if name in colours else Shade(rest, _REST)
        for name in names
    ]
