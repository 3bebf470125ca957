import pytest

from webcensus.web.page import read_html

APP = "<title>A long title says nothing of what the body of the page holds</title><script src=app.js></script><body>"
ANALYTICS = '<script async src="https://stats.example/a.js"></script><body>'


def read(html):
    return read_html(html.encode(), None, "http://a.example/")


@pytest.mark.parametrize(
    "html",
    [
        APP,
        APP + "<div id=root></div>",
        APP + "<div id=app><p>Loading…</p></div>",
        APP + "<app-root><img src=spinner.gif></app-root>",
        APP + '<a href="/">Course finder</a><div id="__next"></div>',
        APP + "<noscript>You need to enable JavaScript to run this app.</noscript><div id=x></div>",
        APP + "<noscript>Diese Seite geht leider nur, wenn Ihr Browser auch <a href=/h>Skripte</a> ausführt.</noscript>"
        "<div id=app></div>",
        APP + "<p>We're sorry, but this site doesn't work properly without JavaScript. Please enable it to continue.",
        APP + "<noscript><iframe src=//tags.example></iframe></noscript><div id=root></div>",
    ],
)
def test_a_page_with_scripts_and_next_to_nothing_else_is_a_shell(html):
    assert read(html).is_shell is True


@pytest.mark.parametrize(
    "html",
    [
        "<div id=root></div>",
        ANALYTICS + "<h1>Coming soon</h1>",
        ANALYTICS + "<div id=fb-root></div><p>Closed on Mondays.",
        ANALYTICS + "<div id=app><h1>Thank you</h1></div>",
        ANALYTICS + "<img src=photo.jpg>",
        ANALYTICS + "<form><input name=q></form>",
        ANALYTICS + "<a href=a><img></a><a href=b><img></a><a href=c><img></a><div id=app></div>",
        ANALYTICS + "<p>A short post.<noscript>Please enable JavaScript to view the comments.</noscript>",
        ANALYTICS + "<p>How to enable JavaScript. " + "Open the settings. " * 20,
        ANALYTICS + '<meta http-equiv=refresh content="0; url=/new">',
        "<script></script><frameset><frame src=a></frameset>",
    ],
)
def test_a_short_static_page_is_no_shell(html):
    assert read(html).is_shell is False


@pytest.mark.parametrize(
    ("href", "is_route"),
    [
        *((each, True) for each in ("#/people", "/#/people/3", "#!/about", "#!about", "http://a.example/app#/x")),
        *((each, False) for each in ("#people", "#/", "#!", "#!/", "#/2/1", "http://b.example/#!/ann", "/a/b")),
    ],
)
def test_fragment_routes_are_those_of_the_pages_own_host(href, is_route):
    assert read(f'<a href="{href}">x</a><script>"#/other"</script>').has_fragment_routes is is_route
