import pytest

from webcensus.web.soft_errors import is_same_answer, sibling_of

SITE = "http://a.example:8080"
FRAME = (
    " ".join(f"menu{letter}{other}" for letter in "abcdefghij" for other in "abcdefghij") + " {} All rights reserved"
)


@pytest.mark.parametrize(
    ("path", "sibling"),
    [
        ("/", "/zq7"),
        ("/index.html", "/zq7.html"),
        ("/post/7", "/post/zq7"),
        ("/a/b.c.php", "/a/zq7.php"),
        ("/releases/1.2", "/releases/zq7"),
        ("/a/b/", "/a/zq7/"),
        ("/a/b/index.html", "/a/zq7/index.html"),
        ("/2014/05/harbour.html", "/2014/zq7/zq7.html"),
        ("/questions/1234/why-knots", "/questions/zq7/zq7"),
        ("/dp/B00X4WHP5E/knots", "/dp/zq7/zq7"),
        ("/index.php?id=7", "/index.php?id=zq7"),
        ("/?p=42&lang=en", "/?p=zq7&lang=en"),
        ("/w/index.php?title=Knots&sid=9f", "/w/index.php?title=zq7&sid=9f"),
        ("/watch?v=abc", "/watch?v=zq7"),
        # The server may ignore all of these queries.
        ("/about.php?utm_source=mail&fbclid=9f&PHPSESSID=9f", "/zq7.php"),
        ("/about.html?id=7", "/zq7.html"),
        ("/news/harbour-reopens?id=7", "/news/zq7"),
        ("/list.php?page=1", "/zq7.php"),
        ("/index.php?page=home", "/zq7.php"),
        ("/a?next=/b/c.html", "/zq7"),
    ],
)
def test_the_token_replaces_what_picks_the_page(path, sibling):
    assert sibling_of(SITE + path, "zq7") == SITE + sibling


def judged(text, sibling_text, path="/news/old-story", titles=("Gazette", "Gazette"), frame=FRAME, main=None):
    url = SITE + path
    return is_same_answer(
        url, titles[0], frame.format(text), sibling_of(url, "zqx"), titles[1], frame.format(sibling_text), main
    )


@pytest.mark.parametrize(
    ("text", "sibling_text"),
    [
        ("Whatever any path gives", "Whatever any path gives"),
        ("Nothing at /news/old-story, alas", "Nothing at /news/zqx, alas"),
        ("No results for old story", "No results for zqx"),
        ("/news/old-storyはありません", "/news/zqxはありません"),
        ("Oops at 10:15:59, request 9f3a", "Oops at 10:16:01, request 77c0"),
        ("Not found. Read about our new boats", "Not found. Why tides matter to anglers"),
    ],
)
def test_echoes_clocks_and_teasers_do_not_hide_an_error(text, sibling_text):
    assert judged(text, sibling_text) is True


@pytest.mark.parametrize(
    ("text", "sibling_text"),
    [
        ("Closed today", "Not found"),
        ("Closed today", "Oops"),
        ("Closed today", ""),
        ("", "Oops"),
        ("The wreck was not found. " + "Divers searched the bay. " * 30, "Not found"),
        ("Tides " + " ".join(map(str, range(40))), "Tides"),
    ],
    ids=lambda text: text[:20],
)
def test_a_real_page_in_the_same_frame_is_not_an_error(text, sibling_text):
    assert judged(text, sibling_text) is False


def test_bad_news_in_the_frame_does_not_condemn_a_page():
    assert judged("Closed today", "Not found", frame=FRAME + " Report a link that is not found") is False


def test_a_title_of_its_own_saves_a_page():
    assert judged("", "", titles=("Photo of the harbour", "Gazette")) is False
    assert judged("Oops", "Oops", titles=("old-story | Gazette", "zqx | Gazette")) is True


@pytest.mark.parametrize("path", ["/", "/index.php", "/?utm_source=mail", "/en/", "/pt-BR/index.html"])
def test_a_home_page_is_never_one(path):
    assert judged("Welcome", "Welcome", path) is False


def test_a_page_picked_by_the_home_pages_query_can_be_one():
    assert judged("Welcome", "Welcome", "/index.php?id=7") is True


@pytest.mark.parametrize("text", ["", "Loading…", "You need to enable JavaScript to run this app."])
def test_a_shell_cannot_be_judged(text):
    assert judged(text, text, titles=(None, None), frame="{}") is None


def test_a_shell_with_a_frame_is_known_by_its_main_text():
    assert judged("Loading…", "Loading…", main="Loading…") is None


@pytest.mark.parametrize("text", ["Page not found", "This domain is for sale", "ページが見つかりません"])
def test_a_bare_page_that_says_it_is_gone_is_no_shell(text):
    assert judged(text, text, frame="{}", main=text) is True
