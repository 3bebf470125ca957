"""No page contradicts another: a count equals the list that it leads to."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from lxml import html

from tests.archives.test_warehouse import years  # noqa: F401
from tests.support.commands import query
from webcensus.report.contents import LISTS
from webcensus.report.lists import Listed
from webcensus.store.census import Census
from webcensus.store.publish import open_published

COUNT = re.compile(r"(?:All )?(\d[\d,]*)(?: (?!bytes)[a-zA-Z ]+)?")


def own_links(census):
    for file in census.glob("report/*.html"):
        for link in html.fromstring(file.read_text()).iter("a"):
            href = link.get("href", "")
            if not re.match(r"\w+:", href) and (address := urlsplit(href)).path:
                yield file.name, address, link.text_content().strip()


@pytest.mark.parametrize("name", ["model_census", "cases_census", "years"])
def test_every_link_leads_somewhere_and_every_count_to_that_many_rows(name, request):
    census, counts, wrong = request.getfixturevalue(name), {}, []
    for file, address, text in own_links(census):
        assert address.path.endswith(".csv") or (census / "report" / address.path).exists(), (file, address)
        if (rows := address.path.removesuffix(".html")) in LISTS and (count := COUNT.fullmatch(text)):
            asked = dict(parse_qsl(address.query, keep_blank_values=True))
            # Links of one shape differ only in their values, so those of a few sites will do.
            alike = counts.setdefault((file, rows, *asked), {})
            if len(alike) < 12:
                alike[address.query, int(count[1].replace(",", ""))] = asked
    with open_published(Census(census)) as warehouse:
        lists = {name: Listed(warehouse, rows) for name, rows in LISTS.items()}
        assert not [name for name, listed in lists.items() if {"q", "sort", "page"} & set(listed.types)]
        for (file, name, *columns), alike in counts.items():
            assert set(columns) <= {*lists[name].types, "sort"}, (file, name)
            for (_, count), asked in alike.items():
                found = warehouse.sql(lists[name].matching(asked)).to_arrow_table()
                # A count of links between sites leads to the pairs of sites that hold them.
                if count not in (len(found), sum(found["links"].to_pylist()) if name == "ties" else None):
                    wrong.append((file, name, asked, count, len(found)))
    assert wrong == []
    assert len(counts) > 20


@pytest.mark.parametrize("name", ["model_census", "years"])
def test_sentences_do_not_run_together(name, request):
    answers = [
        answer.text_content()
        for file in request.getfixturevalue(name).glob("report/*.html")
        for answer in html.fromstring(file.read_text()).xpath("//p[@class='answer'] | //article/p")
    ]
    assert len(answers) > 10
    assert [answer for answer in answers if re.search(r"\.[A-Z][a-z]", answer)] == []


def test_the_demo_calls_no_site_both_live_and_dead(model_census):
    checked = "select regexp_extract(url, '//([^/]+)', 1) as host from rot_checks where verdict = 'dead' and is_home"
    assert query(model_census, checked)
    assert query(model_census, f"select site from hosts semi join ({checked}) using (host) where status = 'live'") == []
