"""A list is filtered by SQL when served and by a script offline. Both must give the rows that are worked out here."""

import csv
from urllib.parse import parse_qsl

import duckdb
import pytest

from webcensus.report import lists
from webcensus.report.contents import LISTS, PAGES
from webcensus.report.exports.tables import write_rows
from webcensus.report.frame import Frame
from webcensus.report_parts import Column, RowList

ROWS = [
    (1, "a.example", "a.example www.a.example", "=1+1", 1500, 0.25, True),
    (2, "Big lab", "lab.uni.example", 'He said "no",\nthen left', 2_500_000, None, False),
    (3, "Big lab", "lab.uni.example", "\u3000=</script><img src=x> İstanbul ΠΡΟΣΩΠΟ ΟΔΟΣ", None, 1.0, None),
    (4, "Big lab", "lab.uni.example", None, 9, 0.0, True),
    (5, "Big lab", "lab.uni.example", "constructor", 10, 0.5, True),
    (6, "xn--bcher-kva.example", "xn--bcher-kva.example", "Ünï 50%_'", 10, 0.5, False),
]
LIST = RowList(
    "things",
    "Things",
    "sites",
    "things",
    "from things",
    "id",
    [
        Column("Id", "id", "count", "things?site={site}"),
        Column("Site", "site", "site"),
        Column("Title", "title"),
        Column("Size", "bytes", "bytes"),
        Column("Share", "share", "share"),
        Column("Open", "is_open"),
        Column("Seen", "seen_at", "date"),
    ],
    choices=["site"],
)
FRAME = Frame("A census", ["index"])
ASKED = {
    "": [1, 2, 3, 4, 5, 6],
    "site=Big+lab&is_open=true": [4, 5],
    "site=big": [],
    "title=": [4],
    "title=constructor": [5],
    "bytes=10..1500": [1, 5, 6],
    "bytes=1500..": [1, 2],
    "bytes=ten": [],
    "share=0.25..0.5": [1, 5, 6],
    "share=.3..": [3, 5, 6],
    "q=istanbul+ΠΡΟΣ+οδος": [3],
    "q=gopher://A.EXAMPLE./1": [1],
    "q=LAB+said": [2],
    "q=üNÏ+%25_'": [6],
    "q=https://www.lab.uni.example:8443/staff?x=1": [2, 3, 4, 5],
    "q=http://new.a.example/": [1],
    "q=bücher.example": [6],
    "q=http://nota.example/": [],
    "sort=bytes": [4, 5, 6, 1, 2, 3],
    "sort=-bytes&unknown=1": [2, 1, 5, 6, 4, 3],
    "sort=-site": [6, 1, 2, 3, 4, 5],
    "sort=-": [1, 2, 3, 4, 5, 6],
}


@pytest.fixture
def warehouse():
    with duckdb.connect() as warehouse:
        warehouse.execute(
            "create table things (id int, site text, hosts text, title text, bytes bigint, share double,"
            " is_open boolean, seen_at timestamp default '2020-02-03 04:05:06.7')"
        )
        warehouse.executemany("insert into things values (?, ?, ?, ?, ?, ?, ?, default)", ROWS)
        yield warehouse


def shown(page, file, asked):
    page.goto(f"{file.as_uri()}?{asked}")
    cells = "rows => rows.map(row => [...row.cells].map(cell => [cell.textContent, cell.firstChild.search ?? '']))"
    rows = page.locator("tbody tr").evaluate_all(cells)
    return page.inner_text("#count"), [[(text, parse_qsl(link[1:])) for text, link in row] for row in rows]


def test_each_filter_gives_the_same_rows_offline_and_served(page, warehouse, tmp_path):
    listed, offline, served = lists.Listed(warehouse, LIST), tmp_path / "offline.html", tmp_path / "served.html"
    offline.write_text(listed.offline_page(FRAME))
    for asked, ids in ASKED.items():
        served.write_text(listed.served_page(FRAME, dict(parse_qsl(asked, keep_blank_values=True)), 1))
        count, rows = shown(page, offline, asked)
        assert [int(row[0][0]) for row in rows] == ids, asked
        assert shown(page, served, asked) == (count, rows), asked


def test_the_browser_saves_the_csv_that_an_export_would(page, warehouse, tmp_path):
    listed = lists.Listed(warehouse, LIST)
    (tmp_path / "things.html").write_text(listed.offline_page(FRAME))
    page.goto((tmp_path / "things.html").as_uri() + "?sort=-id")
    with page.expect_download() as download:
        page.click("#save")
    write_rows(warehouse, listed.matching({"sort": "-id"}), listed.types, tmp_path / "things.csv")
    assert download.value.path().read_bytes() == (tmp_path / "things.csv").read_bytes()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["title"] for row in csv.DictReader(file)][-2:] == ['He said "no",\nthen left', "'=1+1"]


def test_a_list_too_long_for_the_offline_report_keeps_small_sites_whole_and_says_what_it_cut(
    page, warehouse, tmp_path, monkeypatch
):
    monkeypatch.setattr(lists, "MOST_OFFLINE_ROWS", 4)
    monkeypatch.setattr(lists, "A_PAGE", 3)
    (file := tmp_path / "things.html").write_text(lists.Listed(warehouse, LIST).offline_page(FRAME))
    assert [row[0][0] for row in shown(page, file, "")[1]] == ["1", "2", "3"]
    assert "holds 4 of its 6 rows" in page.inner_text("#cut")
    with page.expect_navigation():
        page.get_by_text("Next").click()
    assert page.locator("tbody td:first-child").all_inner_texts() == ["6"]
    shown(page, file, "site=Big+lab")
    assert "export --format csv --table things --site 'Big lab' --to" in page.inner_text("#cut")
    shown(page, file, "site=xn--bcher-kva.example")
    assert page.locator("#cut").count() == 0


def test_no_list_takes_the_file_of_a_page():
    assert set(LISTS) & {*PAGES, "site"} == {"sites"}
