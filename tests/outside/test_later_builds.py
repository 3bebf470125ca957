"""A later build, which makes only what has changed, equals a build from nothing."""

import random
import shutil

import pytest

from tests.support import archives
from tests.support.commands import crawl, query, rows_of, webcensus
from tests.support.server import links
from webcensus.search.index_folder import current_folder
from webcensus.store.census import Census

PAGES = [f"http://{host}.example/{number}" for host in "ab" for number in range(6)]


@pytest.fixture(scope="module", autouse=True)
def _real_interpreters():
    """Takes the place of the folder's own: forks will do here, and cost less."""


def write_web(web, chance):
    pages = chance.sample(PAGES, 9)
    web.routes = {
        url: f"<title>{url}</title><p>Word{chance.randrange(2)} " + links(*chance.sample(PAGES, 3)) for url in pages
    }
    web.routes |= {f"http://{host}.example/": links(*PAGES, "http://far.example/") for host in "ab"}
    web.routes["http://far.example/"] = "<title>Far</title>"


def refresh(web, chance):
    write_web(web, chance)
    crawl(web, spider="refresh")


def import_(web, chance):
    path = web.census.parent / "old.warc"
    date = f"{chance.randrange(2005, 2012)}-06-01T12:00:00Z"
    path.write_bytes(
        b"".join(archives.page(url, f"<title>Old {date}</title>", date) for url in chance.sample(PAGES, 4))
    )
    webcensus("import", path, "--census", web.census, "--no-build")


def estimate(web, chance):
    lists = [web.census.parent / name for name in ("one.txt", "two.txt")]
    for path in lists:
        path.write_text("\n".join(chance.sample(PAGES, 8)))
    webcensus("estimate", *lists, "--census", web.census, "--no-build")


def rot(web, chance):
    write_web(web, chance)
    webcensus("rot", *chance.choice([[], ["--links"]]), "--census", web.census, "--no-build")


def name_a_site(web, chance):
    (web.census / "sites.csv").write_text(f"prefix,site,owner\na.example,A,Team {chance.randrange(100)}\n")


def count_by_month(web, chance):
    webcensus("build", "--census", web.census, "--period", "month")


def ask_a_field(web, chance):
    (web.census / "fields.csv").write_text(f"field,css\nasked,{chance.choice(['p', 'title', 'a'])}\n")


def contents(census):
    tables = {table: rows_of(census, table) for (table,) in query(census, "show tables")}
    comments = query(census, "select table_name, column_name, comment from duckdb_columns() order by all")
    return tables | {
        "comments": comments,
        "found": webcensus("search", "word1 OR old", "--json", "--census", census).stdout,
    }


@pytest.mark.parametrize("seed", [1, 2])
def test_after_any_commands_it_equals_a_build_from_nothing(web, tmp_path, seed):
    chance = random.Random(seed)
    write_web(web, chance)
    crawl(web, "http://a.example/", "http://b.example/")
    webcensus("build", "--census", web.census)
    commands = [refresh, import_, estimate, rot, name_a_site, count_by_month, ask_a_field]
    for number, command in enumerate(chance.sample(commands, len(commands))):
        index = current_folder(Census(web.census))
        command(web, chance)
        webcensus("build", "--census", web.census)
        ran = (web.census / "logs/dbt.log").read_text()
        assert (" table int_captures\n" in ran) == (command in (refresh, import_, count_by_month)), command
        if command in (estimate, rot, ask_a_field):
            assert current_folder(Census(web.census)) == index, command
        made = shutil.ignore_patterns(".cache", "census.duckdb", "search", "report")
        afresh = shutil.copytree(web.census, tmp_path / str(number), ignore=made)
        webcensus("build", "--census", afresh)
        later = contents(web.census)
        for name, rows in contents(afresh).items():
            assert repr(later[name]) == repr(rows), (command, name)
