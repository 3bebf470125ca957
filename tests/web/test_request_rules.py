import pytest

from webcensus.crawl.options import CrawlOptions
from webcensus.errors import Refused
from webcensus.store.options import Options
from webcensus.store.sql import connect, define_judgements
from webcensus.web.actions import is_action
from webcensus.web.patterns import Patterns, checked_pattern
from webcensus.web.url_keys import without_parameters

ACTIONS = [
    "/?add-to-cart=3", "/wishlist/delete?id=3", "/logout", "/user/log-out/", "/wp-login.php?action=logout&_wpnonce=1",
    "/Abmelden.aspx", "/index.php?title=A&action=edit", "/cart/add/17", "/node/17/delete",
    "/shop?a=1&add_to_wishlist=3", "/doku.php?id=a&do=revert", "/checkout/cart/add?product=3",
    "/index.php?option=com_users&task=user.logout", "/signout?next=/",
]  # fmt: skip
PAGES = [
    "/docs/sql-delete.html", "/help/how-to-log-out", "/docs/15/delete", "/help/logout", "/logout.html", "/?id=3",
    "/?page=2", "/add", "/watch", "/commands/delete/", "/watch?v=abc", "/search?q=logout", "/?action=view",
    "/news/2020/vote-results", "/?mode=editorial", "/edit/",
]  # fmt: skip


@pytest.fixture(scope="module")
def sql():
    with connect() as connection:
        define_judgements(connection)
        yield lambda expression, *values: connection.execute(f"select {expression}", values).fetchall()[0][0]


@pytest.mark.parametrize("path", ACTIONS + PAGES)
def test_links_that_act_are_told_from_pages_about_acting(sql, path):
    url = "https://logout.example" + path
    assert is_action(url) is sql("is_action(?)", url) is (path in ACTIONS)


@pytest.mark.parametrize(
    ("pattern", "matched", "spared"),
    [
        ("A.example", "https://docs.a.example/x", "https://data.example/"),
        ("https://www.a.example/tax", "http://a.example/tax/2?x", "http://a.example/taxi"),
        ("a.example/", "http://www.a.example:8080/x", "http://b.example/a.example/"),
        ("a.example/*?sort=*", "https://www.a.example/shop/?sort=1", "https://a.example/shop/"),
        ("*.pdf", "https://a.example/a.pdf", "https://a.example/a.pdf.html"),
        ("/café/", "https://a.example/caf%C3%A9/menu", "https://a.example/cafe/"),
        ("*a*a*a*a*a*a*a*a*b", "https://a.example/aaaaaaab", "https://a.example/" + "a" * 4000),
    ],
)
def test_a_pattern_is_a_domain_a_prefix_or_has_stars(pattern, matched, spared):
    patterns = Patterns([checked_pattern(pattern)])
    assert (matched in patterns, spared in patterns) == (True, False)


@pytest.mark.parametrize(("query", "kept"), [("?s=1", ""), ("?a=1&s=2&sort=3", "?a=1&sort=3"), ("", ""), ("?s", "")])
def test_an_ignored_parameter_leaves_the_others(sql, query, kept):
    url = "http://a.example/p"
    assert without_parameters(url + query, {"s"}) == sql("without_parameters(?, ['s'])", url + query) == url + kept


def test_rules_add_up_until_they_are_undone():
    stored = Options()
    for given in ({"exclude": "a.example/x"}, {"exclude": "https://b.example", "follow": "*?y", "ignore_param": "s,t"}):
        stored = stored.updated(CrawlOptions.given(given).over(stored).undone())
    assert (stored.exclude, stored.follow, stored.ignore_param) == (("a.example/x", "b.example"), ("*?y",), ("s", "t"))
    stored = stored.updated(CrawlOptions.given({"undo": ["https://b.example/", "*?y", "s"]}).over(stored).undone())
    assert (stored.exclude, stored.follow, stored.ignore_param) == (("a.example/x",), (), ("t",))
    with pytest.raises(Refused, match=r"no 'z' to undo.*--exclude a\.example/x"):
        CrawlOptions.given({"undo": "z"}).over(stored).undone()
