from datetime import UTC, datetime

import pytest

from webcensus.web.headers import retry_after_seconds
from webcensus.web.robots import directives_in, rules_from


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


def test_a_crawl_delay_does_not_end_a_group_as_rfc_9309_2_2_4_says():
    assert not rules("User-agent: *\nCrawl-delay: 5\n\nUser-agent: badbot\nDisallow: /").allows("http://a.example/")


@pytest.mark.parametrize(
    ("values", "found"),
    [
        (["NoIndex, nofollow"], {"noindex", "nofollow"}),
        (["none"], {"noindex", "nofollow"}),
        (["otherbot: noindex, nofollow"], set()),
        (["otherbot: noindex", "webcensus: nofollow"], {"nofollow"}),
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
