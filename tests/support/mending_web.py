"""A site with things to mend, some of them only from the second round, for the shared census of cases."""

from tests.support.counting_web import SHELL
from tests.support.server import Answer, links, redirect, text

MEND = "http://mend.example"
PLATFORMS_CSV = "platform;place;pattern\nCampus CMS;generator;^campus \\d\n"
_ANCHORS = (
    "/guide#kept",
    "/guide#dropped",
    "/guide#never",
    "/moved#kept",
    "/app#drawn",
    "/notes.txt#line",
    "#nowhere-here",
)


def _page(title, *hrefs, body="", **headers):
    html = f"<title>{title}</title><meta name=generator content='Campus 3'>{body}{links('/footer', *hrefs)}"
    return Answer(html, headers=headers)


def first_round():
    return {
        f"{MEND}/": lambda hit: (
            Answer(status=304, headers={"X-Content-Type-Options": "nosniff"})
            if "If-None-Match" in hit.headers
            else _page("Home", *_ANCHORS, "/news", "/lost", "/first", ETag='"1"', **{"X-Frame-Options": "DENY"})
        ),
        f"{MEND}/guide": _page("Guide", body="<h2 id=kept>Kept</h2><a name=dropped>Dropped</a>"),
        f"{MEND}/news": _page("News", body="What is new"),
        f"{MEND}/moved": redirect("/guide"),
        f"{MEND}/first": redirect("/moved"),
        f"{MEND}/app": SHELL,
        f"{MEND}/notes.txt": text("Some notes"),
        f"{MEND}/robots.txt": text("Sitemap: /map.xml"),
        f"{MEND}/map.xml": f"<urlset><url><loc>{MEND}/alone</loc></url><url><loc>{MEND}/stale</loc></url></urlset>",
        f"{MEND}/alone": _page("Alone", body="Nothing links here"),
    }


def second_round():
    return {
        f"{MEND}/guide": _page("Guide", body="<h2 id=kept>Kept</h2>"),
        f"{MEND}/news": _page("", "/lost", body="What is new"),
    }
