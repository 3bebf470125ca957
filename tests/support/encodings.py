"""Whether a drawn scene says what Bray's figures say."""

from itertools import pairwise

import pytest

from tests.support.commands import query

# Hues in degrees: government red, nonprofit gold, academic green, network cyan, commercial blue.
HUES = {"government": 0, "nonprofit": 45, "academic": 125, "network": 180, "commercial": 225}


def centred_positions(census):
    """Each site with its x and y, counted from the whole numbers nearest to the middle of the map."""
    sites, *axes = zip(*query(census, "select site, x, y from site_positions"), strict=True)
    x, y = ([round(value - int((min(axis) + max(axis)) / 2 + 0.5), 2) for value in axis] for axis in axes)
    return list(zip(sites, x, y, strict=True))


def assert_encodes(census, drawn):
    """`drawn` has each site's `diameter`, `height`, `globe` (None without one), `hue` and `is_faint`."""
    rows = query(census, "select site, pages, in_sites, out_links, sector from sites")
    assert drawn.keys() == {site for site, *_ in rows}
    for column, size in enumerate(("diameter", "height", "globe"), 1):
        pairs = sorted((row[column], drawn[row[0]][size]) for row in rows if row[column] is not None)
        assert len({count for count, _ in pairs}) > 10
        for (count, shown), (next_count, next_shown) in pairwise(pairs):
            assert next_shown > shown * 1.0001 if next_count > count else next_shown == pytest.approx(shown, rel=1e-4)
    for site, pages, _, out_links, sector in rows:
        assert (drawn[site]["is_faint"], drawn[site]["globe"] is None) == (pages is None, out_links is None)
        assert sector not in HUES or abs(drawn[site]["hue"] - HUES[sector]) < 20
