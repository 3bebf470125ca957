import pytest

from webcensus.lists.site_names import Sites
from webcensus.store.rows import Seed, SeedSource
from webcensus.web.urls import host_of, path_of


def sites_from(names, arrivals=(), header="Name", file=None):
    sites = Sites(file)
    sites.add_seeds(
        Seed(f"https://{url}", SeedSource.LIST, labels={header: name} if name else {}) for url, name in names.items()
    )
    sites.add_seeds(
        Seed(f"https://{end}", SeedSource.ARRIVAL, from_url=f"https://{url}") for url, end in dict(arrivals).items()
    )
    return sites


def site_at(sites, place):
    url = f"http://{place}"
    lines = [line for line in sites.lines_on(host_of(url)) if (path_of(url) + "/").startswith(line.prefix)]
    return max(lines, key=lambda line: line.precedence).site if lines else sites.site_of(host_of(url))


MAIN = {"www.u.example/": "Main"}
CASES = {
    "siblings": (
        MAIN | {"news.u.example/": "News"},
        {},
        {
            "u.example/": "Main",
            "www.news.u.example/": "News",
            "a.news.u.example/": "News",
            "cdn.u.example/": "u.example",
        },
    ),
    "a public suffix": ({"gov.uk/": "Portal"}, {}, {"www.gov.uk/": "Portal", "leeds.gov.uk/": "leeds.gov.uk"}),
    "a lone deep start": ({"u.example/en/start.html": "U"}, {}, {"u.example/de/": "U"}),
    "folders": (
        {"u.example/law": "Law", "www.u.example/arts/index.html": "Arts"},
        {},
        {"www.u.example/law/a": "Law", "u.example/arts/": "Arts", "u.example/lawn": "u.example"},
    ),
    "a blank name": (
        {"u.example/": None, "u.example/law/": "Law"},
        {},
        {"u.example/": "u.example", "u.example/law": "Law"},
    ),
    "a move": (
        {"old.example/": "Lab"},
        {"old.example/": "new.example/en/"},
        {"old.example/": "Lab", "new.example/": "Lab"},
    ),
    "www to bare": (MAIN, {"www.u.example/": "u.example/"}, {"u.example/": "Main", "cdn.u.example/": "u.example"}),
    "arrivals at another's host": (
        MAIN | {"a.example/": "A", "b.example/": "B", "c.example/": "C"},
        {"a.example/": "www.u.example/", "b.example/": "www.u.example/b/", "c.example/": "www.u.example/news/c.html"},
        {"www.u.example/": "Main", "www.u.example/b/1": "B", "www.u.example/news/": "Main", "a.example/": "A"},
    ),
    "one login for two": (
        {"a.example/": "A", "b.example/": "B"},
        {"a.example/": "sso.example/in?a", "b.example/": "sso.example/in?b"},
        {"sso.example/in": "sso.example"},
    ),
    "titles in a folder": ({"u.example/a.html": "A", "u.example/b.html": "B"}, {}, {"u.example/a.html": "u.example"}),
    "many titles": ({f"u.example/{n}/": f"Post {n}" for n in range(300)}, {}, {"u.example/7/": "u.example"}),
}


@pytest.mark.parametrize(("names", "arrivals", "expected"), CASES.values(), ids=CASES)
def test_seeds_name_their_sites(names, arrivals, expected):
    sites = sites_from(names, arrivals)
    assert {place: site_at(sites, place) for place in expected} == expected


def test_a_column_headed_site_may_name_any_number_on_a_host():
    names = {f"u.example/{n}/": f"Office {n}" for n in range(300)}
    assert site_at(sites_from(names, header="SITE"), "u.example/7/a") == "Office 7"
    assert sites_from(names).hosts_with_titles() == ["u.example"]


def test_the_file_wins_even_with_a_shorter_match(tmp_path):
    (file := tmp_path / "sites.csv").write_text("url,site\nu.example,All\n")
    sites = sites_from({"news.u.example/": "News", "b.example/": "B"}, file=file)
    assert [sites.site_of(host) for host in ("news.u.example", "b.example")] == ["All", "B"]


def test_only_hosts_that_the_rule_puts_together_count_as_merged():
    names = dict.fromkeys(["a.u.example/", "b.u.example/", "v.example/", "www.v.example/"])
    sites = sites_from(names | {"c.u.example/": "C", "d.u.example/": "C"}, {"v.example/": "en.v.example/"})
    assert sites.merged_seed_hosts() == {"u.example": ["a.u.example", "b.u.example"]}
