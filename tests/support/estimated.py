"""One census that holds every kind of estimate, built once."""

import json
import signal
import subprocess
import time
from ipaddress import IPv4Network

from tests.support.commands import ROOT, run, spider_command, webcensus
from tests.support.comparisons import comparison
from tests.support.network import DEFAULT, PARKED, Planted, planted
from webcensus.demo.server import serving
from webcensus.demo.survey import survey
from webcensus.demo.world import World
from webcensus.estimate.addresses.frame import Frame
from webcensus.store.census import Census

HOSTILE_NAME = "<img src=x onerror=alert(1)>'\x1b[2J.txt"
NET = "127.88.0"
EXCLUDED = [f"{NET}.{last}" for last in (2, 200, 201, 202, 203)]
OUTSIDE = "127.88.1.1"


def servers():
    return [
        Planted([f"{NET}.1"], {"plain.example": 7}),
        # In the order of text, .10 would be the lowest.
        Planted([f"{NET}.{last}" for last in (100, 9, 10)], {"three.example": 4}),
        Planted([f"{NET}.2", f"{NET}.20"], {"lowest-excluded.example": 2}),
        Planted([f"{NET}.30"], {"one.example": 3, "two.example": 5, "www.giant.example": 40}),
        Planted([f"{NET}.31"], {"named.example": 6}, moves={"/": "named.example"}),
        Planted([f"{NET}.32"], {"large.example": 25}),
        Planted([f"{NET}.40"], home=PARKED),
        Planted([f"{NET}.41"], home=DEFAULT),
        Planted([f"{NET}.42"], robots="User-agent: *\nDisallow: /"),
        Planted([f"{NET}.43"], is_on_other_port=True),
        Planted([f"{NET}.50"], status=403),
        Planted([f"{NET}.51"], moves={"/": OUTSIDE}),
        Planted([f"{NET}.52"], moves={"/robots.txt": EXCLUDED[1]}),
        Planted([f"{NET}.53"], moves={"/robots.txt": "outside.example"}),
        Planted([f"{NET}.60"], hangs_once=True),
        Planted([OUTSIDE], {"outside.example": 1}),
        Planted(EXCLUDED[1:]),
    ]


def build_estimated(folder):
    """The census is `folder / "census"`. `runs.json` names its runs, and `requests.json` has the servers' log."""
    census, runs = folder / "census", {}
    census.mkdir(parents=True)

    def note(name):
        [runs[name]] = {part.name[:22] for part in (census / "raw/runs").glob("2*")} - set(runs.values())

    def crawl(name, *seeds, **options):
        run(spider_command(census, *seeds, **options), cwd=ROOT, env={"http_proxy": "http://127.0.0.1:1"})
        note(name)

    _sample_addresses(folder, census, crawl)
    _stop_a_sample(census)
    note("stopped")
    _walk(folder, census, crawl)
    for name, (lists, options) in _comparisons(folder).items():
        comparison([str(folder / each) for each in lists], **options).land_in(Census(census))
        note(name)
    done = webcensus("estimate", "first.txt", HOSTILE_NAME, "--census", census, cwd=folder, status=3)
    note("typed")
    (folder / "printed.txt").write_text(done.stdout + done.stderr)
    (folder / "runs.json").write_text(json.dumps(runs))


def _sample_addresses(folder, census, crawl):
    (folder / "exclude.txt").write_text(f"# Asked to be left alone\n{NET}.2\n{NET}.200/30\n")
    with planted(servers()) as network:
        (census / "names.txt").write_text("".join(f"{name} {address}\n" for name, address in network.names()))
        crawl("crawl", *map(network.url_of, ("one.example", "two.example", "www.giant.example")))
        network.log.clear()
        shared = {"spider": "ipsample", "seed": None, "range": f"{NET}.0/24", "exclude": folder / "exclude.txt"}
        ports = f"{network.port},{network.other_port}"
        crawl("whole", size=1000, ports=ports, second_try=1, pages_per_site=20, timeout=4, **shared)
        crawl("half", size=125, ports=network.port, second_try=0, sites_per_address=2.5, random_seed=3, **shared)
        (folder / "requests.json").write_text(json.dumps(network.log))


def _stop_a_sample(census):
    """Its tenth address is still being asked when later ones have long refused."""
    tenth = Frame.of([IPv4Network("127.88.3.0/24")]).draw(50, 1)[9]
    landed = set(census.glob("raw/draws/*.parquet"))
    with planted([Planted([tenth], hangs_once=True)]) as network:
        options = {"range": "127.88.3.0/24", "size": 50, "random_seed": 1, "ports": network.port, "timeout": 100}
        with subprocess.Popen(spider_command(census, spider="ipsample", seed=None, **options), cwd=ROOT) as process:
            while process.poll() is None and set(census.glob("raw/draws/*.parquet")) == landed:
                time.sleep(0.1)
            process.send_signal(signal.SIGINT)
    assert process.returncode == 3


def _walk(folder, census, crawl):
    world = World(size=30)
    (folder / "base.txt").write_text("\n".join(sorted(survey(world).pages)[::3]))
    with serving(world) as server:
        (census / "names.txt").write_text(server.names())
        crawl("no index", *world.seeds(), spider="walk", steps=600, random_seed=1, base=folder / "base.txt")
        (folder / "walked.json").write_text(json.dumps([(hit.host, hit.path) for hit in server.log]))


def _comparisons(folder):
    def urls(numbers, form="http://a.example/{}"):
        return list(map(form.format, numbers))

    # Rcapture's four lists; the cells run from 1111 down to 0001.
    cells = [0, 3, 1, 33, 0, 20, 6, 403, 3, 35, 10, 545, 11, 621, 205]
    patterns = [f"{15 - place:04b}" for place, count in enumerate(cells) for _ in range(count)]
    files = {
        f"{n}.txt": urls((i for i, held in enumerate(patterns) if held[n] == "1"), "h{}.example") for n in range(4)
    }
    files |= {
        "first.txt": urls(range(948)),
        "second.txt": urls(range(781, 1202), "https://www.a.example/{}/"),
        HOSTILE_NAME: [*urls(range(781, 1202)), "Total"],
        "sized.csv": ["url,Size (bytes)", *(f'http://a.example/{n},"7,920"' for n in range(781, 1202))],
        "apart.txt": urls(range(2000, 2100)),
        "part.txt": urls(range(100)),
        "mixed.txt": [*urls(range(781, 1202)), *urls(range(500), "http://b.test/{}"), "http://nota.example/"],
        "dynamic.txt": [
            *urls(range(781, 1202)),
            *urls(range(30), "http://a.example/find?q={}"),
            "http://a.example/(S(abc123))/page",
            "http://a.example" + "/x" * 9,
        ],
        "within.csv": ["Domain;Owner", "www.a.example;Us"],
        "hosts-a.txt": ["www.gov.uk", "x.one.gov.uk", "two.gov.uk", "ann.github.io"],
        "hosts-b.txt": ["http://y.one.gov.uk/page", "https://www.three.gov.uk/", "http://bob.github.io/"],
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines))
    return {
        "krebs": (["first.txt", "second.txt"], {}),
        "uniform": (["first.txt", "sized.csv"], {"uniform": [str(folder / "sized.csv")]}),
        "four": ([f"{n}.txt" for n in range(4)], {}),
        "apart": (["first.txt", "apart.txt"], {}),
        "contained": (["first.txt", "part.txt"], {}),
        "one contained": (["first.txt", "part.txt", "second.txt"], {}),
        "different": (["first.txt", "mixed.txt"], {}),
        "within": (["first.txt", "mixed.txt"], {"within": [str(folder / "within.csv")]}),
        "nothing within": (["first.txt", "mixed.txt"], {"within": ["gov"]}),
        "lycos": (["first.txt", "dynamic.txt"], {"lycos": True}),
        "sites": (["hosts-a.txt", "hosts-b.txt"], {"unit": "site"}),
        "own site": (["hosts-a.txt", "hosts-b.txt"], {"within": ["www.gov.uk", "one.gov.uk"]}),
    }
