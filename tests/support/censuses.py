"""The built censuses that several test modules share."""

from tests.support import counting_web, mending_web
from tests.support.commands import crawl, webcensus
from tests.support.server import Answer, links, redirect, serving_routes, text
from webcensus.store.census import Census
from webcensus.store.options import Options

HOSTILE_TITLES = (
    "<script>document.title='owned'</script>",
    "=cmd()|'/C calc'!A0",
    "'); drop table pages; --",
    "\x1b]0;owned\x07\x1b[31mred",
)
HOSTILE_SITE = "=<img src=x onerror=alert(1)>\x1b[2J & co"
HOSTILE_OWNER = "@</td></template><script>alert(1)</script>"

SITES_CSV = f"""Sites that we look after

Prefix;Site;Owner;Sector
gov.example/tax;Tax office;Treasury;Government
twin-one.example;Twins;;
twin-two.example;Twins;;
hostile.example;"{HOSTILE_SITE}";@owner;
"""

_LONG_AGO = "Sun, 06 Nov 1994 08:49:37 GMT"

OWN_MODEL = "select site, count(*) as pages from {{ ref('pages') }} group by site"
OWN_YAML = """
models:
  - name: my_pages
    description: One row per site of mine.
    columns:
      - {name: site, description: The site., data_tests: [unique]}
"""


def build_model_web(census):
    (census.parent / "demo.txt").write_text(webcensus("demo", "--census", census).stdout)


def build_empty(folder):
    (folder / "census").mkdir(parents=True)
    Census(folder / "census").save(Options())
    webcensus("build", cwd=folder)
    (folder / "again.txt").write_text(webcensus("build", cwd=folder).stderr)


def build_unfinished(census):
    """Stopped with a link of each of four pages still to fetch."""
    with serving_routes(census) as web:
        web.routes = {"http://hostile.example/": links(*range(4))} | {
            f"http://hostile.example/{number}": f"<title>{title}</title>Page {number}" + links(f"/{number}/more")
            for number, title in enumerate(HOSTILE_TITLES)
        }
        crawl(web, "http://hostile.example/", max_pages=5)
    (census / "sites.csv").write_text(f'prefix,site,owner\nhostile.example,"{HOSTILE_SITE}",{HOSTILE_OWNER}\n')
    webcensus("build", "--census", census)


def _cases():
    return {
        "http://a.example/": "<title>A</title>"
        + links("/old", "/partner", "/loop", "/twenty", "/hidden", "/locked", "/flaky", "/edited", "/nonce")
        + links("/p;jsessionid=AB12.node3?x=1", "http://uncrawled.example/", "http://gone.a.example/"),
        "http://a.example/robots.txt": text("User-agent: *\nDisallow: /hidden\nSitemap: /sitemap.xml"),
        "http://a.example/sitemap.xml": "<urlset><url><loc>http://a.example/orphan</loc></url></urlset>",
        "http://a.example/orphan": Answer("<title>Orphan</title>", headers={"Last-Modified": _LONG_AGO}),
        "http://a.example/old": redirect("/older"),
        "http://a.example/older": redirect("/missing"),
        "http://a.example/partner": redirect("http://b.example/"),
        "http://a.example/loop": redirect("/loop"),
        "http://a.example/twenty": links(*["/"] * 20, "http://[your-host/"),
        "http://a.example/locked": Answer("no", 403),
        "http://a.example/flaky": "<title>Flaky</title>",
        "http://a.example/edited": "<p>before",
        "http://a.example/nonce": "<p data-nonce=1>same",
        "http://a.example/p;jsessionid=*": links("/p;jsessionid=ZZ99.node1?x=1"),
        "http://www.moved.example/*": redirect("http://a.example/"),
        "http://closed.example/robots.txt": text("User-agent: *\nDisallow: /"),
        "http://busy.example/": Answer("slow down", 429),
        "http://parked.example/": "<h1>This domain is for sale!</h1>",
        "http://endless.example/*": links("x/"),
        "http://www.bare.example/": Answer(
            "<title>Only with www</title><meta name=date content=2005-06-07>", headers={"Last-Modified": _LONG_AGO}
        ),
        "http://www.gov.example/": links("/tax/", "/taxi"),
        "http://www.gov.example/tax/": links("/"),
        "http://www.gov.example/taxi": "taxi",
        "http://www.twin-one.example/": links("http://twin-two.example/"),
        "http://twin-two.example/": links("http://a.example/"),
        "http://ann.github.io/": links("http://bob.github.io/"),
        "http://bob.github.io/": links("http://ann.github.io/"),
        "http://listed.example/": "<title>First</title><link rel=next href=/2><link rel=license href=//far.example/>",
        "http://listed.example/2": "<title>Second</title><link rel=alternate href=//bob.github.io/>",
        "http://listed.example/map.xml": "<urlset><url><loc>/3</loc></url><url><loc>/4</loc></url></urlset>",
        "http://listed.example/3": Answer(
            "<title>Third</title><meta name=date content=2999-01-01>",
            headers={"Last-Modified": "Tue, 01 Jan 2999 00:00:00 GMT"},
        ),
        "http://hostile.example/": links(*range(4), "http://[<script>alert(1)</script>"),
    } | {f"http://hostile.example/{n}": f"<title>{title}</title>" for n, title in enumerate(HOSTILE_TITLES)}


def build_cases(census):
    with serving_routes(census) as web:
        web.routes = _cases() | counting_web.first_round() | mending_web.first_round()
        hosts = {url.split("/")[2] for url in web.routes} - {"www.bare.example", "a.example"}
        seeds = census.parent / "seeds.csv"
        rows = ["url,Agency", "http://a.example/,Archives", "bare.example,Weather", "http://nowhere.example/,"]
        rows.append("http://listed.example/map.xml,")
        seeds.write_text("\n".join(rows + [f"http://{host}/," for host in sorted(hosts)]))
        crawl(web, seeds=seeds)
        web.routes |= counting_web.second_round() | mending_web.second_round()
        web.routes["http://a.example/flaky"] = Answer("oops", 500)
        web.routes["http://a.example/edited"] = "<p>after"
        web.routes["http://a.example/nonce"] = "<p data-nonce=2>same"
        web.routes["http://busy.example/"] = Answer("go away", 403)
        crawl(web, spider="refresh", settings={"CENSUS_PATIENCE": 60})  # the busy host is owed a rest
    (census / "sites.csv").write_text(SITES_CSV)
    (census / "platforms.csv").write_text(mending_web.PLATFORMS_CSV)
    (census / "models").mkdir()
    (census / "models/my_pages.sql").write_text(OWN_MODEL)
    (census / "models/my_pages.yml").write_text(OWN_YAML)
    built = webcensus("build", "--census", census)
    (census.parent / "cases.txt").write_text(built.stdout + built.stderr)
