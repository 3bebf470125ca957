"""Sites whose URLs and pages differ in number, for the shared census of cases. Each path says whether it counts."""

from itertools import count

from tests.support.server import Answer, links, text

SPELT, WIKI, KEPT, SOFT, BLOG = (f"http://{name}.example" for name in ("spelt", "wiki", "kept", "soft", "blog"))
NOINDEX = "<meta name=robots content=noindex>"
SHELL = '<title>App</title><div id="root"></div><script src="/app.js"></script>'
MISSING = "<title>Museum</title>Sorry, that page was not found."
PROSE = "Egrets stand in the shallows at dawn and wait for fish that never seem to learn, while the mist lifts slowly."
POSTS = ("otters", "voles", "stoats", "badgers", "martens", "shrews")


def _page(title, body="", canonical=None, head=""):
    return f"<title>{title}</title>{head}" + f'<link rel=canonical href="{canonical}">' * bool(canonical) + body


def _ticking(page):
    seconds = count(10)
    return lambda _: f"{page}<p>Served at 10:15:{next(seconds)}"


def _site(origin, pages, head="", more=()):
    return {origin + path: page for path, page in pages.items()} | {
        f"{origin}/": _page(origin, links(*pages, *more), head=head)
    }


def _blog(comment, **edits):
    box = f"<div>Latest remark: {comment}</div>"
    posts = {f"/{name}": _page(name, f"<p>All about {name}. {PROSE} {edits.get(name, '')}</p>{box}") for name in POSTS}
    return {BLOG + path: page for path, page in posts.items()} | {f"{BLOG}/": _page("Blog", links(*posts))}


def first_round():
    clock, shop = _ticking(_page("Clock", PROSE)), "Showing {} red blue hats and scarves"
    spelt = {
        "/a/": _page("A", PROSE, "/a/index.html"),
        "/a/index.html": _page("A", PROSE, "/a/index.html"),
        "/a/?utm_source=x": _page("A", PROSE, "/a/index.html"),
        "/clock": clock,
        "/clock/": clock,
        "/shop": _page("Shop", shop.format(""), "/shop"),
        "/shop?colour=red": _page("Shop", shop.format("red"), "/shop"),
        "/two": _page("Two", "One thing"),
        "/two/": _page("Two", "Quite another matter"),
        "/photo1": _page("Photo", "<img src='1.jpg'>"),
        "/photo2": _page("Photo", "<img src='2.jpg'>"),
        "/photo2-again": _page("Photo", "<img alt='' src='2.jpg'>"),
        "/blank1": "<hr>",
        "/blank2": "<hr>",
        "/cited?from=home": _page("Cited", PROSE),
    }
    wiki = {
        "/index.php?title=Egret": _page("Egret", PROSE),
        "/index.php?title=Egret&action=history": _page("History of Egret"),
        "/index.php?title=Egret&oldid=3": _page("Egret", "An older text"),
        "/cart": _page("Basket"),
        "/members": _page("Members", "<input type=password>", head=NOINDEX),
        "/draft": _page("A draft", head=NOINDEX),
        "/docs/sql-delete.html": _page("DELETE"),
        "/help/how-to-log-out": _page("Logging out"),
    }
    kept = {f"/?id={n}": _page(KEPT, f"link {n}", "/", NOINDEX) for n in (2, 3)}
    kept |= {f"/list?page={n}": _page("List", f"{PROSE} Story {n}", "/list?page=1", NOINDEX) for n in (1, 2)}
    kept["/staff"] = _page("Staff", "<input type=password>", "/", NOINDEX)
    soft = {"/show": _page("Museum", PROSE), "/on-404": _page("Mending a 404 Not Found", PROSE)}
    return (
        _site(SPELT, spelt)
        | {f"{SPELT}/cited": _page("Cited", PROSE), f"{SPELT}/robots.txt": text("Sitemap: /map.xml")}
        | {f"{SPELT}/map.xml": f"<urlset><url><loc>{SPELT}/cited</loc></url></urlset>"}
        | _site(WIKI, wiki, more=["/fails"])
        | {f"{WIKI}/cart": _page("Basket", links("http://pay.example/")), f"{WIKI}/fails": Answer("oops", 500)}
        | _site(KEPT, kept, NOINDEX)
        | _site(SOFT, soft, more=["/closed"])
        | {f"{SOFT}/robots.txt": text(""), f"{SOFT}/*": MISSING}
        | {"http://shell.example/robots.txt": text(""), "http://shell.example/*": SHELL}
        | _blog("Ann liked the pictures")
    )


def second_round():
    return _blog("Bob wants more on weasels", voles="They also swim.") | {
        f"{BLOG}/": _page("Blog", links(*POSTS, "weasels")),
        f"{BLOG}/weasels": _page("weasels", PROSE),
        f"{SOFT}/show": MISSING,
    }
