import pytest

from webcensus.counting.changes import edits_between, shared_edits, touches
from webcensus.counting.copies import Page, adds_nothing, is_respelling
from webcensus.counting.soft_404s import is_error_title
from webcensus.store.sql import connect, define_judgements
from webcensus.web.soft_errors import may_stand_in

A = "http://a.example"
MENU = "Home About Contact Shop Help Jobs News Events Press Legal " * 10


@pytest.fixture(scope="module")
def judge():
    with connect() as connection:
        define_judgements(connection)
        yield lambda macro, url: connection.execute(f"select {macro}(?)", [url]).fetchone()[0]


@pytest.mark.parametrize(
    "path",
    [
        "/index.php?title=A&action=history",
        "/index.php?action=info&title=A",
        "/wiki/A?action=diff",
        "/doku.php?id=a&do=revisions",
        "/index.php?title=A&oldid=3",
        "/w?diff=prev",
        "/a?printable=yes",
        "/post/?replytocom=7",
        "/wiki/Special:Random",
        "/index.php?title=Spezial%3ASuche",
        "/login",
        "/de/user/login?next=/",
        "/wp-login.php",
        "/cart",
        "/checkout/cart/",
        "/search?q=heron",
    ],
)
def test_machinery_is_known_by_its_url(judge, path):
    assert judge("is_machinery", A + path)


@pytest.mark.parametrize(
    "url",
    [
        *(
            A + path
            for path in [
                "/docs/sql-delete.html",
                "/help/how-to-log-out",
                "/?id=7",
                "/list?page=2",
                "/git/checkout",
                "/products/basket",
                "/wiki/Basket",
                "/index.php?action=history",
                "/?action=info",
                "/history",
                "/?q=node/7",
                "/search",
                "/research?q=1",
                "/cartography",
                "/special/",
                "/man.cgi?query=ls",
                "/course?diff=easy",
                "/help/login",
            ]
        ),
        "http://login/",
        "http://search/?q=node/7",
    ],
)
def test_what_only_sounds_like_machinery_is_none(judge, url):
    assert not judge("is_machinery", url)


def test_spellings_of_a_url_share_a_key_that_other_urls_do_not(judge):
    same = ["https://www.a.example/a/", f"{A}/a/index.html", f"{A}/a?utm_source=x&fbclid=y", f"{A}/a/Default.aspx"]
    other = [f"{A}/a?id=1", f"{A}/a/index2.html", f"{A}/a/reindex.html", f"{A}/A", "http://b.example/a"]
    assert {judge("spelling_key", url) for url in same} == {judge("spelling_key", f"{A}/a")}
    assert len({judge("spelling_key", url) for url in [*other, f"{A}/a"]}) == 6
    assert judge("spelling_key", f"{A}/a?utm_term=x&id=1") == judge("spelling_key", f"{A}/a?id=1")


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("News", f"{MENU} visitor 18, token 0badc0de", True),
        ("News", f"{MENU} Read about herons", True),
        ("Jobs", MENU, False),
        ("News", "It works!", False),
        ("News", "", False),
    ],
)
def test_a_respelling_may_differ_a_little(title, text, expected):
    assert is_respelling(Page(f"{A}/a/", title, text), Page(f"{A}/a", "News", f"{MENU} visitor 17")) is expected


@pytest.mark.parametrize(
    ("path", "text", "canonical_path", "canonical_text", "expected"),
    [
        ("/x", "Hats at 10:15:11, 3f2a9c1b77", "/hats", "Hats at 10:15:09, 77aa01bc3d", True),
        ("/hats?ref=top", "Hats, visitor 18", "/hats", "Hats, visitor 17", True),
        ("/?colour=teal", "Showing teal: cap", "/", "Showing: cap hat scarf glove sock boot", True),
        ("/hats/print", "Hats", "/hats", "Hats Comments Share Related Next Previous", True),
        ("/?id=5", "Item 5", "/", "Item 4 Item 5 Item 6 Item 7", False),
        ("/?show=5", "Item 5", "/?show=4", "Item 4", False),
        ("/?page=otters", "Otters", "/", "Otters Voles Stoats Badgers Shrews", False),
        ("/list?p=2", "Story 3 Story 4", "/list", "Story 1 Story 2", False),
        ("/hours", "Closed", "/", "Welcome", False),
        ("/post", "Otters swim", "/", "Otters swim. Voles dig. Stoats hunt. Shrews eat.", False),
    ],
)
def test_a_canonical_link_folds_only_a_page_that_adds_nothing(path, text, canonical_path, canonical_text, expected):
    page, canonical = Page(A + path, "Site", MENU + text), Page(A + canonical_path, "Site", MENU + canonical_text)
    assert adds_nothing(page, canonical) is expected


@pytest.mark.parametrize(
    "title",
    [
        "Page not found",
        "404 Not Found",
        "Error 404",
        "Page Not Found | Museum",
        "Oops! That page can’t be found.",
        "Seite nicht gefunden – Museum",
        "Página no encontrada",
        "Страница не найдена",
        "ページが見つかりません",
    ],
)
def test_an_error_page_says_so_in_its_title(title):
    assert is_error_title(title, "Home")


@pytest.mark.parametrize(
    "title",
    ["How to mend a 404", "Room 404", "404 - Numbers", "404 Not Found: what it means", "Body not found in lake"],
)
def test_a_title_may_mention_bad_news(title):
    assert not is_error_title(title, "Home")


@pytest.mark.parametrize(
    ("path", "made_up_path", "expected"),
    [
        ("/docs/", "/docs/x1y2.html", True),
        ("/docs/index.html", "/docs/a/x1y2", True),
        ("/list?page=1", "/list?page=x1y2", True),
        ("/list", "/list?page=x1y2", True),
        ("/page/1", "/page/x1y2", True),
        ("/print/0/", "/print/x1y2/", True),
        ("/page/11", "/page/x1y2", False),
        ("/list?page=99", "/list?page=x1y2", False),
        ("/docs/old.html", "/docs/x1y2.html", False),
        ("/doc", "/docs/x1y2.html", False),
    ],
)
def test_the_page_that_a_server_falls_back_on_is_a_real_one(path, made_up_path, expected):
    assert may_stand_in(A + path, "News", "The latest", A + made_up_path) is expected
    assert not may_stand_in(A + path, "News", "Nothing was found", A + made_up_path)


def own_edits(versions):
    edits = [edits_between(*each) for each in versions]
    shared = shared_edits(edits, len(edits))
    return [bool(each.less(shared)) for each in edits]


@pytest.mark.parametrize(
    "boxes",
    [
        lambda _: ("Ann on otters, Bob on voles", "Cy on stoats, Ann on otters"),
        lambda _: ("Ann on otters, Bob on voles", "Bob on voles, Ann on otters"),
        lambda n: (f"Served at 10:15:1{n}", f"Served at 11:40:2{n}"),
        lambda n: ("a b c d e f g h i", " ".join("bcdefghi"[n] + "abcdefghi".replace("bcdefghi"[n], ""))),
    ],
    ids=["new entry", "new order", "clock", "shuffled"],
)
def test_what_changes_alike_on_many_pages_is_not_their_own_change(boxes):
    versions = [[f"Post {n} is on otters. {box}" for box in boxes(n)] for n in range(8)]
    versions[0][1] += " otters"
    assert own_edits(versions) == [True] + [False] * 7


def test_the_same_edit_on_a_few_pages_and_other_prices_on_many_are_their_own():
    assert all(own_edits([("Open on Monday", "Open on Friday")] * 3))
    assert all(own_edits([(f"Price £{n}0", f"Price £{n}5") for n in range(1, 9)]))


def test_a_word_put_into_the_own_text_of_many_pages_is_their_own_change():
    texts = [f"All about {tree}" for tree in ("oak", "ash", "elm", "yew", "fir", "box")]
    assert all(own_edits([(text, f"{text} withdrawn") for text in texts]))


def test_an_edit_counts_only_in_the_main_text():
    edits = edits_between("Teaser otters. Fees are low", "Teaser voles. Fees are low").words
    assert not touches(edits, "Fees are low", "Fees are low")
    assert touches(edits, "Teaser otters", "Teaser voles")
