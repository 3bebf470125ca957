import pytest

from webcensus.report.period_axis import places_of


@pytest.mark.parametrize(
    ("periods", "places"),
    [
        ([], []),
        (["2008"], [0]),
        (["2000", "2001", "2010"], [0, 0.1, 1]),
        (["2008-Q4", "2009-Q1", "2009-Q4"], [0, 0.25, 1]),
        (["2008-11", "2008-12", "2009-03"], [0, 0.25, 1]),
        (["2008", "2010", "round 1", "round 2"], [0, 0.5, 0.75, 1]),
    ],
)
def test_periods_without_captures_leave_room(periods, places):
    assert list(places_of(periods).values()) == places
