import json
import socket
from urllib.parse import quote

import pytest

from tests.support.censuses import HOSTILE_SITE, HOSTILE_TITLES
from tests.support.commands import query, webcensus
from tests.support.indexes import index_pages, page
from tests.support.serving import served
from webcensus.search.index_folder import drop_index
from webcensus.store.census import Census


@pytest.fixture(scope="module")
def cases(cases_census):
    with served(cases_census, "--allow-host", "Census.example") as server:
        yield server


@pytest.fixture(scope="module")
def small_census(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    owls = [page(f"http://a.example/{n}", f"owl {n} <img src=x onerror=alert(1)>", "W" * 500) for n in range(25)]
    index_pages(folder, owls)
    (folder / "report").mkdir()
    (folder / "report/atlas.html").write_text("<title>Atlas</title>")
    (folder / "report/index.html.unfinished").write_text("half")
    (folder / "report/link").symlink_to(folder / "census.json")
    return folder


@pytest.fixture(scope="module")
def small(small_census):
    with served(small_census) as server:
        yield server


@pytest.fixture
def tab(browser):
    """As narrow as a phone. Fails the test on a console error, a dialog or a request to anyone else."""
    tab, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
    tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
    tab.on("dialog", lambda dialog: faults.append(dialog.message))
    tab.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield tab
    tab.close()
    assert faults == []


def search_for(tab, words):
    tab.get_by_role("searchbox").fill(words)
    with tab.expect_navigation():
        tab.keyboard.press("Enter")


def is_plain_and_fits(tab):
    return tab.locator("script, img").count() == 0 and tab.evaluate("document.documentElement.scrollWidth") <= 360


def test_hostile_titles_sites_and_queries_stay_text(tab, cases):
    tab.goto(cases.url + "/search")
    search_for(tab, "site:hostile.example")
    assert set(HOSTILE_TITLES) <= set(tab.locator(".results h2 a").all_text_contents())
    assert is_plain_and_fits(tab)
    tab.locator(".results .note a").first.click()
    assert tab.text_content("h1") == HOSTILE_SITE
    assert is_plain_and_fits(tab)
    search_for(tab, hostile := '"></title><script>alert(1)</script>')
    assert tab.get_by_role("searchbox").input_value() == hostile
    assert is_plain_and_fits(tab)


def test_results_are_marked_and_come_ten_to_a_page(tab, small):
    tab.goto(small.url + "/search")
    search_for(tab, "owls")
    seen = tab.locator(".address").all_inner_texts()
    assert tab.locator("mark").all_inner_texts() == ["owl"] * 10
    assert is_plain_and_fits(tab)
    for _ in range(2):
        with tab.expect_navigation():
            tab.get_by_text("Next").click()
        seen += tab.locator(".address").all_inner_texts()
    assert sorted(seen) == sorted(f"http://a.example/{n}" for n in range(25))
    assert tab.get_by_text("Next").count() == 0


def test_a_site_page_says_who_cites_it_and_whom_it_cites(tab, cases):
    tab.goto(cases.url + "/site/Twins")
    assert tab.locator("#cited td").all_inner_texts() == ["a.example", "1"]
    assert "No site." in tab.inner_text("#citing")
    tab.locator("#cited td a").click()
    tab.wait_for_url("**name=a.example")
    assert "Twins" in tab.locator("#citing td").all_inner_texts()
    tab.locator("#cited a", has_text="uncrawled.example").click()
    tab.wait_for_url("**name=uncrawled.example")
    assert "Not observed." in tab.inner_text("#cited")


def test_the_report_the_docs_and_the_atlas_are_served(cases, cases_census, small):
    for path, file in (("", "index.html"), ("dbt/", "dbt/index.html"), ("quality.json", "quality.json")):
        assert cases.ask(f"/report/{path}") == (200, (cases_census / "report" / file).read_bytes().decode())
    assert 'href="atlas.html"' in small.ask("/search")[1]
    assert small.ask("/report/atlas.html") == (200, "<title>Atlas</title>")


def test_nothing_else_of_the_folder_is(small, small_census):
    escapes = ["../census.json", "%2e%2e/census.json", "..%2fcensus.duckdb", quote(f"{small_census}/census.json")]
    others = ["link", "index.html.unfinished", "%00", "x" * 5000, "atlas.html/x"]
    paths = ["/census.json", "/search/current.json", "/raw/", *(f"/report/{name}" for name in escapes + others)]
    assert [path for path in paths if small.ask(path)[0] != 404] == []


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("census.example", 200),
        ("other.example", 400),
        ("localhost.other.example", 400),
        ("localhost:80@other.example", 400),
        ("10.0.0.1", 400),
        ("", 400),
    ],
)
def test_it_answers_only_to_its_own_names(cases, host, status):
    assert [cases.ask(path, Host=host)[0] for path in ("/", "/report/", "/api/search?q=a")] == [status] * 3


def test_it_listens_on_one_address_and_says_when_the_port_is_taken(cases, cases_census):
    assert cases.url.startswith("http://127.0.0.1:")
    with socket.socket() as client:
        client.settimeout(2)
        assert client.connect_ex(("127.0.0.2", cases.port)) != 0
    assert "already in use" in webcensus("serve", "--port", cases.port, "--census", cases_census, status=2).stderr


def test_no_request_writes_or_fetches(cases, cases_census, web):
    before = query(cases_census, "select count(*) from runs"), sorted((cases_census / "raw").rglob("*"))
    assert [cases.ask("/api/search?q=a", method)[0] for method in ("POST", "PUT", "DELETE")] == [405] * 3
    assert cases.urls_for(web.origin, live="true", seed=web.origin, seeds=web.origin) == cases.urls_for(web.origin)
    assert web.log == []
    assert (query(cases_census, "select count(*) from runs"), sorted((cases_census / "raw").rglob("*"))) == before


@pytest.mark.parametrize(
    "asked", ["q=a&limit=0", "q=a&limit=1e9", "q=a&offset=-1", "q=" + "%E6%9D%B1" * 10_001], ids=len
)
def test_the_api_refuses_what_is_out_of_bounds_in_json(small, asked):
    status, body = small.ask(f"/api/search?{asked}")
    assert (status, list(json.loads(body))) == (400, ["error"])


def test_clients_see_each_new_index_and_never_an_error(tmp_path):
    index_pages(tmp_path, [page("http://a.example/0", "owl")])
    with served(tmp_path) as server:
        with server.kept_busy(["/api/search?q=owl", "/search?q=owl"] * 2) as answers:
            for url in (f"http://a.example/{number}" for number in range(1, 6)):
                index_pages(tmp_path, [page(url, "owl")])
                assert server.urls_for("owl") == [url]
        assert {(status, "http://a.example/" in body) for status, body in answers} == {(200, True)}
        drop_index(Census(tmp_path))
        status, body = server.ask("/search?q=owl")
        assert (status, "webcensus build" in body) == (503, True)
