"""A reader's ways through the report, offline and served, on a wide screen and on a phone."""

import csv
import re
from contextlib import ExitStack

import pytest

from tests.archives.test_warehouse import years  # noqa: F401
from tests.support.censuses import HOSTILE_OWNER, HOSTILE_SITE, HOSTILE_TITLES
from tests.support.commands import query
from tests.support.serving import served


class Reader:
    def __init__(self, tab, address_of):
        self.tab, self._address_of = tab, address_of

    def open(self, census):
        self.tab.goto(self._address_of(census))
        self._check()

    def follow(self, link):
        with self.tab.expect_navigation():
            link.click()
        self._check()

    def go_to(self, label):
        self.follow(self.tab.get_by_role("navigation").get_by_role("link", name=label, exact=True))

    def find(self, text):
        self.tab.get_by_role("searchbox").first.fill(text)
        with self.tab.expect_navigation():
            self.tab.keyboard.press("Enter")
        self._check()

    def navigation(self):
        return self.tab.locator(".census-nav a").all_inner_texts()

    def first_column(self):
        """Of every page of a list."""
        values = self.tab.locator("tbody td:first-child").all_text_contents()
        while (following := self.tab.locator("[rel=next]")).is_visible():
            self.follow(following)
            values += self.tab.locator("tbody td:first-child").all_text_contents()
        return values

    def saved(self):
        with self.tab.expect_download() as download:
            self.tab.get_by_text("Save as CSV").click()
        with download.value.path().open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def _check(self):
        assert self.tab.evaluate("[document.documentElement.scrollWidth <= innerWidth, document.images.length]") == [
            1,
            0,
        ]


@pytest.fixture(scope="module")
def address_served():
    addresses = {}
    with ExitStack() as servers:

        def address_of(census):
            if census not in addresses:
                addresses[census] = servers.enter_context(served(census)).url
            return addresses[census]

        yield address_of


@pytest.fixture(params=["offline-1280", "offline-390", "served-1280", "served-390"])
def reader(request, browser, address_served):
    """Fails the test on a console error, a dialog or a request to anyone else."""
    way, width = request.param.split("-")
    tab, faults = browser.new_page(viewport={"width": int(width), "height": 800}), []
    own = "file:" if way == "offline" else "http://127.0.0.1:"
    tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("dialog", lambda dialog: faults.append(dialog.message))
    tab.on("request", lambda asked: asked.url.startswith((own, "data:", "blob:")) or faults.append(asked.url))
    yield Reader(tab, address_served if way == "served" else lambda census: (census / "report/index.html").as_uri())
    tab.close()
    assert faults == []


def test_from_the_first_screen_to_a_sites_dead_links_and_their_csv(reader, model_census):
    [(site, dead)] = query(
        model_census,
        "select site, list(url order by url) from findings where kind = 'dead_link'"
        " group by site order by count(*) desc, site limit 1",
    )
    reader.open(model_census)
    assert reader.tab.locator(".cards h2").all_inner_texts() == [
        "How big is it?", "How much was missed?", "What changed?", "What needs mending?", "What should you distrust?",
    ]  # fmt: skip
    navigation = reader.navigation()
    reader.find(f"https://www.{site}/any/page.html")
    reader.follow(reader.tab.get_by_role("link", name=site, exact=True))
    assert reader.tab.inner_text("h1") == site
    count = reader.tab.locator("#mend .kinds tr", has_text="Dead links").get_by_role("link")
    assert int(count.inner_text()) == len(dead) > 10
    reader.follow(count)
    assert reader.navigation() == navigation
    assert sorted(row["url"] for row in reader.saved()) == sorted(reader.first_column()) == dead

    reader.tab.locator(".scroll").evaluate("box => box.scrollLeft = 1000")
    assert reader.tab.locator("tbody td").first.bounding_box()["x"] >= 0


def test_from_the_first_screen_to_the_pages_that_went(reader, model_census):
    gone = query(model_census, "select url from revisits where change = 'gone' order by url")
    reader.open(model_census)
    reader.follow(reader.tab.locator("#changed").get_by_role("link", name=f"{len(gone)} pages"))
    assert sorted(reader.first_column()) == [url for (url,) in gone]
    assert len(reader.saved()) == len(gone) > 100  # more than one screen of them


def test_an_unfinished_crawl_says_so_and_its_hostile_words_stay_text(reader, unfinished_census):
    reader.open(unfinished_census)
    assert "left 4 URLs unread. To go on: webcensus crawl" in reader.tab.inner_text("#missed")
    assert "webcensus refresh" in reader.tab.inner_text("#changed")
    assert reader.tab.locator("#sites td").all_text_contents()[:2] == [HOSTILE_SITE, HOSTILE_OWNER]
    reader.follow(reader.tab.locator("#distrust").get_by_text("Unfinished"))
    assert reader.first_column() == [f"http://hostile.example/{number}/more" for number in range(4)]
    reader.follow(reader.tab.locator("td.site a").first)
    assert reader.tab.text_content("h1") == HOSTILE_SITE
    reader.follow(reader.tab.locator(".tiles a").first)
    assert set(HOSTILE_TITLES) <= set(reader.tab.locator("td.text").all_text_contents())
    saved = reader.saved()
    assert {row["site"] for row in saved} == {f"'{HOSTILE_SITE}"}
    assert "'=cmd()|'/C calc'!A0" in {row["title"] for row in saved}


def test_an_archive_has_nothing_to_mend_and_names_no_crawl_option(reader, years):  # noqa: F811
    reader.open(years)
    assert "Damage" in reader.tab.inner_text("#distrust")
    for label in ("Coverage", "Changes", "History", "Content", "Technology", "Studies", "Sites", "Overview"):
        reader.go_to(label)
        assert not re.search(r"(?i)\bmend|webcensus (crawl|refresh)|--follow|--max-", reader.tab.inner_text("body"))
    reader.follow(reader.tab.locator("#sites").get_by_role("link", name="a.example"))
    assert reader.tab.inner_text("h1") == "a.example"
    assert "mend" not in reader.tab.inner_text("body")


def test_an_empty_census_says_how_to_begin(reader, empty_census):
    reader.open(empty_census)
    assert "webcensus crawl URL" in reader.tab.inner_text("#big")
    assert reader.navigation() == ["Overview", "Sites", "Atlas", "Search", "Trends", "Methods", "Tables"]
    reader.go_to("Sites")
    assert reader.tab.inner_text("#count") == "None"
    reader.go_to("Methods")
    assert "Nothing has been crawled or imported yet." in reader.tab.inner_text("main")


@pytest.mark.parametrize("reader", ["offline-1280", "served-390"], indirect=True)
def test_a_site_leads_to_the_atlas_and_back_and_the_docs_have_the_same_navigation(reader, unfinished_census):
    reader.tab.emulate_media(reduced_motion="reduce")
    reader.open(unfinished_census)
    navigation = reader.navigation()
    reader.follow(reader.tab.locator("#sites td a").first)
    reader.follow(reader.tab.get_by_text("See it in the atlas"))
    assert (reader.tab.text_content("#card h3"), reader.navigation()) == (HOSTILE_SITE, navigation)
    reader.follow(reader.tab.get_by_text("Its page in the report"))
    assert reader.tab.text_content("h1") == HOSTILE_SITE
    reader.tab.get_by_role("navigation").get_by_text("Tables").click()
    reader.tab.get_by_text("The warehouse of a web census").wait_for()
    assert reader.navigation() == navigation
    reader.go_to("Overview")
    assert reader.tab.locator("#big").is_visible()
