"""CPU a page of `crawl --render`, beside a bare Playwright script, and whether its memory grows.

python -m benchmarks.render_cost [PAGES]
"""

import ctypes
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from string import ascii_lowercase

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import megabytes_of
from tests.support.commands import captures
from tests.support.server import Answer, Server, serving_routes
from webcensus.render.chromium import chromium_path

PAGES = 1000
MOST_TIMES_THE_CPU, MOST_GROWTH = 1.5, 1.1
SAMPLED_EVERY = 5
PR_SET_CHILD_SUBREAPER = 36
SHELL = "<!DOCTYPE html><link rel=stylesheet href=/app.css><div id=root></div><script src=/app.js></script>"
DRAW = """
fetch("/data" + location.pathname).then((answer) => answer.json()).then((page) => {
  const add = (tag, values) => root.append(Object.assign(document.createElement(tag), values), " ");
  add("h1", { textContent: (document.title = page.title) });
  for (const href of page.links) add("a", { href, textContent: href });
  for (const textContent of page.paragraphs) add("p", { textContent });
});
"""


def application(origin: str, pages: int) -> dict[str, object]:
    """Each page is a shell, a shared script of 150 kB and a style sheet, and data of its own: 500 words, 30 links."""
    draws = random.Random(1)
    words = ["".join(draws.choices(ascii_lowercase, k=draws.randint(2, 9))) for _ in range(20_000)]
    library = "".join(f"function f{n}(a, b) {{ return a.map((x) => x * {n} + b); }}\n" for n in range(2700))
    cached = {"Cache-Control": "max-age=86400"}
    routes: dict[str, object] = {
        f"{origin}/app.js": Answer(library + DRAW, media_type="text/javascript", headers=cached),
        f"{origin}/app.css": Answer("body { max-width: 50em }", media_type="text/css", headers=cached),
    }
    for number in range(pages):
        page = {
            "title": " ".join(draws.choices(words, k=4)),
            "links": [f"/{each % pages}" for each in (number + 1, *draws.choices(range(pages), k=29))],
            "paragraphs": [" ".join(draws.choices(words, k=50)) for _ in range(10)],
        }
        routes[f"{origin}/{number}"] = SHELL
        routes[f"{origin}/data/{number}"] = Answer(json.dumps(page), media_type="application/json")
    return routes


def measured(server: Server, pages: int, command: list[str]) -> tuple[float, list[float]]:
    """CPU milliseconds a page in all its processes, and their memory as they ask for every few pages' data."""
    routes, samples, drawn = application(server.origin, pages), list[float](), set[str]()

    def data(hit):
        drawn.add(hit.url)
        if len(drawn) % SAMPLED_EVERY == 0:
            samples.append(megabytes_of(process.pid))
        return routes[hit.url]

    server.routes = {url: data if "/data/" in url else answer for url, answer in routes.items()}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        pass
    with suppress(ChildProcessError):  # Chromium leaves orphans, whose CPU counts once we have waited for them
        while True:
            os.wait()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if process.returncode or len(drawn) != pages:
        sys.exit(f"{command} drew {len(drawn)} of {pages} pages, and ended with status {process.returncode}.")
    return 1000 * (sum(after[:2]) - sum(before[:2])) / pages, samples


def ours(server: Server, pages: int) -> tuple[float, list[float]]:
    with tempfile.TemporaryDirectory() as census:
        options = ["--render", "shells", "--delay", "0", "--no-build", "--census", census]
        result = measured(server, pages, [sys.executable, "-m", "webcensus", "crawl", f"{server.origin}/0", *options])
        if sum(row["is_rendered"] and row["words"] > 500 for row in captures(Path(census))) != pages:
            sys.exit("Some pages were landed without their text.")
        return result


def growth(samples: list[float]) -> float:
    quarter = max(len(samples) // 4, 1)
    return max(samples[-quarter:]) / max(samples[:quarter])


def main(pages: int) -> bool:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with serving_routes() as server, tempfile.NamedTemporaryFile("w") as urls:
        print(*(f"{server.origin}/{number}" for number in range(pages)), file=urls, flush=True)
        peer = [sys.executable, "-m", "benchmarks.peers.playwright_script", chromium_path(), urls.name]
        runs = in_turn(
            {"webcensus": partial(ours, server, pages), "Playwright": partial(measured, server, pages, peer)}
        )
    cpu = {name: Figure(each for each, _ in runs[name]) for name in runs}
    for name in runs:
        peak = Figure(max(samples) for _, samples in runs[name])
        print(f"{name:11} {pages:,} pages, {cpu[name]:.0f} CPU ms a page, {peak:.0f} MB")
    times, grown = cpu["webcensus"] / cpu["Playwright"], Figure(growth(samples) for _, samples in runs["webcensus"])
    is_cheap = judged(
        f"{times:.2f} times the script's CPU", f"{MOST_TIMES_THE_CPU}", times.median <= MOST_TIMES_THE_CPU
    )
    finding = f"the peak of memory in the last quarter is {grown:.2f} times that in the first"
    return is_cheap & judged(finding, f"{MOST_GROWTH}", grown.median <= MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else PAGES))
