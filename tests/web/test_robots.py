import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.commands import ROOT
from webcensus.web.headers import retry_after_seconds
from webcensus.web.robots import directives_in, rules_from
from webcensus.web.robots_rules import Matcher


def rules(text):
    return rules_from(text.encode(), "http://a.example/robots.txt")


@pytest.mark.parametrize(
    ("text", "is_allowed"),
    [
        ("\ufeffUser-agent: *\nDisallow: /", False),
        ("User-agent: census\nDisallow: /\n\nUser-agent: *\nAllow: /", True),
        ("User-agent: web\nDisallow: /", True),
        ("User-agent: webcensus-news\nDisallow: /", True),
        ("User-agent: WebCensus/2.0\nDisallow: /\nUser-agent: *\nAllow: /", False),
        ("User-agent: *\nDisallow: /\nUser-agent: webcensus\nDisallow:", True),
        ("User-agent: webcensus\nDisallow: /a\nUser-agent: x\nAllow: /\nUser-agent: webcensus\nDisallow: /p", False),
        ("User-agent: *\nDisallow: /\nAllow: /page$", True),
        ("User-agent: *\nDisalow /page", False),
        ("Disallow: /", True),
    ],
)
def test_the_group_for_our_whole_token_applies_or_else_the_one_for_all(text, is_allowed):
    assert rules(text).allows("http://a.example/page") is is_allowed


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("User-agent: *\nCrawl-delay: 10", 10),
        ("User-agent: *\nCrawl-delay: 0.5", 0.5),
        ("User-agent: *\nCrawl-delay: nan", 0),
        ("User-agent: otherbot\nCrawl-delay: 60\nDisallow: /x\nUser-agent: *\nDisallow: /y", 0),
        ("User-agent: otherbot\nCrawl-delay: 60\n\nUser-agent: *\nDisallow: /y", 0),
    ],
)
def test_only_our_groups_crawl_delay_counts(text, seconds):
    assert rules(text).crawl_delay == seconds


@pytest.mark.parametrize(
    ("disallow", "allow", "path", "is_allowed"),
    [
        ("/checkout/", "/*?page=", "/checkout/?page=2", False),
        ("/checkout/", "/*?page=2&", "/checkout/?page=2&x", True),
        ("/*?a&b", "/shop/x", "/shop/x?a&b", True),
        ("/shop/", "/*,:;", "/shop/,:;", False),
        ("/a/bc", "/*.p$", "/a/bc.p", True),
        ("/a/bcd", "/*.p$", "/a/bcd.p", False),
        ("/*.p$", "/x", "/a.p?q", True),
        ("/a*ab$", "/x", "/ab", True),
        ("/~a/", "/%7Ea", "/~a/b", False),
        ("/é", "/*/abc", "/%c3%a9/abc", False),
        ("/a%2fb", "/x", "/a%2Fb", False),
        ("/a%2Fb", "/x", "/a/b", True),
        ("/a%2A", "/x", "/ab", True),
        ("/a b", "/x", "/a%20b", False),
        ("//a", "/x", "//a/b", False),
        ("/" + "*a" * 500 + "b", "/x", "/" + "a" * 4000, True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_of_the_rules_that_match_the_one_with_most_octets_decides(disallow, allow, path, is_allowed):
    assert rules(f"User-agent: *\nDisallow: {disallow}\nAllow: {allow}").allows(f"http://a.example{path}") is is_allowed


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_byte_order_mark_names_the_encoding(encoding):
    found = rules_from("\ufeffUser-agent: *\r\nDisallow: /é\r\n".encode(encoding), "http://a.example/robots.txt")
    assert (found.allows("http://a.example/%C3%A9"), found.allows("http://a.example/e")) == (False, True)


def test_a_byte_that_is_not_utf_8_stands_for_itself():
    found = rules_from(b"User-agent: *\nDisallow: /caf\xe9\nSitemap: /\xe9", "http://a.example/robots.txt")
    assert (found.allows("http://a.example/caf%E9"), len(found.sitemaps)) == (False, 1)


def test_the_advice_to_webmasters_keeps_their_rules():
    keep_out, slow_down = map(rules, re.findall(r"```text\n(.*?)```", (ROOT / "docs/webmasters.md").read_text(), re.S))
    assert not keep_out.allows("http://a.example/")
    assert slow_down.crawl_delay == 10
    assert (slow_down.allows("http://a.example/"), slow_down.allows("http://a.example/private/")) == (True, False)


def test_a_crawl_delay_does_not_end_a_group_as_rfc_9309_2_2_4_says():
    assert not rules("User-agent: *\nCrawl-delay: 5\n\nUser-agent: badbot\nDisallow: /").allows("http://a.example/")


@pytest.mark.parametrize(
    ("values", "found"),
    [
        (["NoIndex, nofollow"], {"noindex", "nofollow"}),
        (["none"], {"noindex", "nofollow"}),
        (["otherbot: noindex, nofollow"], set()),
        (["otherbot: noindex", "webcensus: nofollow"], {"nofollow"}),
        (["unavailable_after: Friday, 25-Jun-10 15:00:00 GMT, noindex"], {"noindex"}),
        (["unavailable_after: Fri, Jun 25 15:00:00 2010 +01:00, otherbot: noindex"], set()),
        (["webcensus: unavailable_after: 2010-06-25T15:00:00+01:00, nofollow"], {"nofollow"}),
        (["noindex max-snippet:-1; nofollow"], {"noindex", "nofollow"}),
        (["otherbot: max-snippet: 20, noindex"], set()),
        (["max-image-preview: none, noindex"], {"noindex"}),
        (["unavailable_after: 25 Jun 2010 15:00:00 PST, nofollow"], {"nofollow"}),
    ],
)
def test_directives_for_other_crawlers_are_not_ours(values, found):
    assert directives_in(values) == found


@pytest.mark.parametrize(
    ("value", "date", "seconds"),
    [
        ("120", None, 120),
        ("Thu, 01 Jan 2026 00:01:00 GMT", None, 60),
        ("Fri, 31 Dec 1999 23:59:59 GMT", "Fri, 31 Dec 1999 23:59:00 GMT", 59),
        ("Fri, 31 Dec 1999 23:59:59 GMT", None, 0),
        ("soon", None, None),
    ],
)
def test_retry_after_is_seconds_or_a_date_on_the_servers_clock(value, date, seconds):
    assert retry_after_seconds(value, date, datetime(2026, 1, 1, tzinfo=UTC)) == seconds


_PATTERNS = st.text("ab/*", max_size=8).map("/".__add__).flatmap(lambda text: st.sampled_from([text, text + "$"]))


@given(st.lists(st.tuples(st.booleans(), _PATTERNS), max_size=12), st.text("ab/", max_size=10).map("/".__add__))
def test_among_many_rules_it_finds_the_one_that_regular_expressions_do(rules, path):
    matching = [(len(pattern), allows) for allows, pattern in rules if re.match(pattern.replace("*", ".*"), path)]
    lines = "\n".join(f"{'allow' if allows else 'disallow'}: {pattern}" for allows, pattern in rules)
    assert Matcher(lines).allows(path) == max(matching, default=(0, True))[1]


def test_a_repeated_rule_is_kept_once():
    rules = rules_from(b"User-agent: *\n" + b"Disallow: /a\nAllow: /a/b\n" * 1000, "http://a.example/robots.txt")
    assert rules.lines == "disallow: /a\nallow: /a/b"
    assert [rules.allows(f"http://a.example/a/{name}") for name in "bc"] == [True, False]
