from datetime import date

import pytest

from webcensus.errors import Refused
from webcensus.lists.dated_lists import read_dated_list

PRINT = "96:ab//cd+E:fg//h"


def read(tmp_path, text, date_column=None):
    (tmp_path / "old.csv").write_text(text)
    urls, problems, _ = read_dated_list(str(tmp_path / "old.csv"), None, date_column)
    return [(each.typed.url, each.seen_at and each.seen_at.date(), each.fingerprint) for each in urls], problems


@pytest.mark.parametrize(
    "text",
    [
        f"url,date,ssdeep\nhttp://a.example/,2008-04-03,{PRINT}\nhttp://b.example/,2009-12-31,\n",
        f"20080403101500\thttp://a.example/\t200\t{PRINT}\n20091231000000\thttp://b.example/\t404\t\n",
        f"Old pages\n\nHash;Link;Seen\n{PRINT};http://a.example/;03/04/2008\n;http://b.example/;31/12/2009\n",
        f"http://a.example/,4/3/2008,{PRINT}\nhttp://b.example/,12/31/2009,\n",
        f"url,last_access,h\nhttp://a.example/,1207217700,{PRINT}\nhttp://b.example/,1262217600,\n",
        f"id,url,crawl_date,h\n2001,http://a.example/,3 April 2008,{PRINT}\n2002,http://b.example/,31 Dec 2009,\n",
    ],
)
def test_dates_and_fingerprints_are_found_with_or_without_a_header(tmp_path, text):
    expected = [("http://a.example/", date(2008, 4, 3), PRINT), ("http://b.example/", date(2009, 12, 31), None)]
    assert read(tmp_path, text) == (expected, [])


def test_a_year_stands_for_its_middle_and_an_empty_cell_for_no_date(tmp_path):
    urls, problems = read(tmp_path, "url,year\na.example,2009\nb.example,\nc.example,2009\nd.example,soon\n")
    assert [seen for _, seen, _ in urls] == [date(2009, 7, 2), None, date(2009, 7, 2)]
    assert "line 5: 'soon': not a date" in problems[0]


def test_ranks_and_statuses_are_no_dates(tmp_path):
    urls, _ = read(tmp_path, "".join(f"{rank},site{rank}.example,200,95\n" for rank in range(1, 3000)))
    assert {seen for _, seen, _ in urls} == {None}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a.example,03/04/2008\n", "either way round"),
        ("a.example,13/04/2008\nb.example,04/13/2008\n", "some dates put the day first"),
        ("url,first,last\na.example,2008,2009\n", "'first', 'last'. Choose with --date-column"),
        ("url,timestamp\na.example,2.00804E+13\n", "'2.00804E\\+13', which is no date"),
    ],
)
def test_doubtful_dates_are_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(Refused, match=message):
        read(tmp_path, text)


def test_the_date_column_can_be_named_or_waived(tmp_path):
    text = "url,first,last\na.example,2008-01-05,2009-01-05\n"
    assert [read(tmp_path, text, name)[0][0][1] for name in ("LAST", "none")] == [date(2009, 1, 5), None]
