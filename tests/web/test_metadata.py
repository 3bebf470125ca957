import pytest

from webcensus.web.page import read_page

PUBLISHED = "<meta property=article:published_time content=2019-01-02>"


def read(html):
    return read_page(html.encode(), "text/html", "http://a.example/", {})


@pytest.mark.parametrize(
    ("html", "description"),
    [
        ("<meta property=og:description content=Shared><meta NAME=Description content=' A\n &amp; b'>", "A & b"),
        ("<meta name=description content=' '><meta property=og:description content=Shared>", "Shared"),
        ("<meta name=description content=First><meta name=description content=Second>", "First"),
        ("<meta name=description><meta content=x>", None),
    ],
)
def test_a_description_is_the_most_trusted_that_is_not_empty(html, description):
    assert read(html).description == description


@pytest.mark.parametrize(
    ("html", "date"),
    [
        (PUBLISHED, "2019-01-02 00:00"),
        (PUBLISHED + "<meta property=article:modified_time content=2020-03-04T01:30:00+02:00>", "2020-03-03 23:30"),
        (PUBLISHED + '<script type=application/ld+json>{"dateModified": "2021-05-06"}</script>', "2021-05-06 00:00"),
        (PUBLISHED + "<meta name=DCTERMS.modified content=soon>", "2019-01-02 00:00"),
        ("<time itemprop=dateModified datetime=2018-07-08T09:10Z>July</time>", "2018-07-08 09:10"),
        ("<meta http-equiv=Last-Modified content='Sun, 06 Nov 1994 08:49:37 GMT'>", "1994-11-06 08:49"),
        ("<time datetime=2018-07-08>The day of an event</time>", None),
        ("<meta name=date content=03/04/2020>", None),
        ("<meta name=date content=1970-01-01>", None),
        ("<meta name=date content=0001-01-01T00:00+05:00>", None),
    ],
)
def test_a_date_of_change_comes_before_one_of_publication(html, date):
    moment = read(html).modified_at
    assert (moment and f"{moment:%F %R}") == date
