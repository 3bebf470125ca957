"""Large inputs: a list of a million URLs, beside the released version; a robots.txt of wildcards; many hosts."""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path
from string import ascii_lowercase

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import Cost, cost_of
from benchmarks.released import released_python
from tests.support.commands import pages
from tests.support.server import Server, links, serving_routes, text

URLS, PAGES, ROBOTS_BYTES, HOSTS = 1_000_000, 2000, 500_000, (300, 1500)
PAGES_A_HOST, RULES_A_HOST = 24, 100  # enough for a host to be watched for traps
MOST_OF_THE_RELEASE, MOST_TIMES_A_PLAIN_CRAWL, MOST_GROWTH = 1 / 3, 2, 1.1
_draws = random.Random(1)
WORDS = ["".join(_draws.choices(ascii_lowercase, k=_draws.randint(3, 9))) for _ in range(20_000)]


def list_reading(folder: Path) -> bool:
    path, draws = folder / "urls.txt", random.Random(2)
    urls = (f"https://www.{a}.example/{b}/{n}.html?id={n}\n" for n in range(URLS) for a, b in [draws.sample(WORDS, 2)])
    path.write_text("".join(urls))

    def read(python: list[str], module: str) -> float:
        code = f"from {module} import read_list; assert len(read_list({str(path)!r}).entries) == {URLS}"
        return cost_of([*python, "-c", code]).cpu_seconds

    ours, released = partial(read, [sys.executable], "webcensus.lists.reader"), released_python()
    runs = in_turn({"ours": ours, "released": partial(read, released, "webcensus.inputs.lists")})
    now, then = map(Figure, runs.values())
    finding = f"a list takes {now:.1f} CPU s against {then:.1f}: {now / then:.2f} of the release's"
    return judged(finding, f"at most {MOST_OF_THE_RELEASE:.2f}", (now / then).median <= MOST_OF_THE_RELEASE)


def crawled(routes: dict[str, object], seed: str, expected: int) -> Cost:
    server: Server
    with tempfile.TemporaryDirectory() as folder, serving_routes(Path(folder)) as server:
        server.routes = routes
        server.write_names()
        options = ["--scope", "web", "--contact", "a@a.example", "--max-pages", str(2 * expected), "--no-build"]
        options += ["--delay", "0", "--allow-network", "127.0.0.0/8", "--census", folder]
        cost = cost_of([sys.executable, "-m", "webcensus", "crawl", seed, *options])
        assert len(pages(Path(folder))) == expected
        return cost


def page_of(draws: random.Random, *targets: str) -> str:
    return f"<title>{draws.choice(WORDS)}</title><p>{' '.join(draws.choices(WORDS, k=300))}" + links(*targets)


def wildcards() -> bool:
    draws = random.Random(3)
    urls = [f"http://a.example/{'/'.join(draws.sample(WORDS, 3))}.html" for _ in range(PAGES)]
    site = {url: page_of(draws, *urls[2 * n + 1 : 2 * n + 3], *draws.sample(urls, 20)) for n, url in enumerate(urls)}
    rules = "User-agent: *\n"
    while len(rules) < ROBOTS_BYTES:
        rules += "Disallow: /*{}*{}*.php$\n".format(*draws.sample(WORDS, 2))
    webs = {"plain": site, "ruled": site | {"http://a.example/robots.txt": text(rules)}}
    runs = in_turn({name: partial(crawled, routes, urls[0], PAGES) for name, routes in webs.items()})
    plain, ruled = (Figure(cost.cpu_seconds for cost in each) for each in runs.values())
    finding = f"a crawl under wildcards takes {ruled:.1f} CPU s against {plain:.1f}: {ruled / plain:.2f} times"
    return judged(finding, f"at most {MOST_TIMES_A_PLAIN_CRAWL}", (ruled / plain).median <= MOST_TIMES_A_PLAIN_CRAWL)


def many_hosts() -> bool:
    def web_of(hosts: int) -> dict[str, object]:
        draws, homes = random.Random(4), [f"http://host-{number}.example/" for number in range(hosts)]
        routes: dict[str, object] = {}
        for number, home in enumerate(homes):
            own = [f"{home}{draws.choice(WORDS)}-{page}.html" for page in range(1, PAGES_A_HOST)]
            routes |= {home: page_of(draws, *own, *homes[4 * number + 1 : 4 * number + 5])}
            routes |= {url: page_of(draws, home) for url in own}
            rules = (f"Disallow: /{word}/\n" for word in draws.sample(WORDS, RULES_A_HOST))
            routes[f"{home}robots.txt"] = text("User-agent: *\n" + "".join(rules))
        return routes

    seed = "http://host-0.example/"
    runs = in_turn({hosts: partial(crawled, web_of(hosts), seed, hosts * PAGES_A_HOST) for hosts in HOSTS})
    few, many = (Figure(cost.peak_megabytes for cost in runs[hosts]) for hosts in HOSTS)
    finding = f"{HOSTS[1]:,} hosts take {many:.0f} MB against {few:.0f} for {HOSTS[0]:,}: {many / few:.2f} times"
    return judged(finding, f"at most {MOST_GROWTH}", (many / few).median <= MOST_GROWTH)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(not all([list_reading(Path(name)), wildcards(), many_hosts()]))
