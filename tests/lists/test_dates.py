from datetime import UTC, datetime

import pytest

from webcensus.lists.dates import AmbiguousDate, span_of


@pytest.mark.parametrize(
    "text",
    ["2008-04-30", "20080430", "2008/4/30", "30/04/2008", "4/30/2008", "30.4.08", "30 April 2008", "Apr 30, 2008"],
)
def test_a_day_is_the_same_however_it_is_spelt(text):
    assert span_of(text) == (datetime(2008, 4, 30, tzinfo=UTC), datetime(2008, 5, 1, tzinfo=UTC))


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("2008", "2008-01-01", "2009-01-01"),
        ("2008-12", "2008-12-01", "2009-01-01"),
        ("February 2008", "2008-02-01", "2008-03-01"),
        ("20080430204825", "2008-04-30 20:48:25", "2008-04-30 20:48:26"),
        ("2008-04-30T22:48:25+02:00", "2008-04-30 20:48:25", "2008-04-30 20:48:26"),
    ],
)
def test_a_date_spans_as_much_as_it_leaves_open(text, start, end):
    assert span_of(text) == tuple(datetime.fromisoformat(each).replace(tzinfo=UTC) for each in (start, end))


def test_a_date_that_reads_both_ways_needs_a_hint():
    with pytest.raises(AmbiguousDate):
        span_of("03/04/2008")
    assert [span_of("03/04/2008", day_first=hint)[0].month for hint in (True, False)] == [4, 3]


@pytest.mark.parametrize("text", ["", "soon", "April", "12", "2008-13", "2008-02-30", "9999", "0000", "1" * 100])
def test_other_text_is_no_date(text):
    with pytest.raises(ValueError):  # noqa: PT011
        span_of(text)
