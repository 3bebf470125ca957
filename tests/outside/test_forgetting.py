"""`forget` on built censuses: the files hold no trace, and the tables are those of a census that never had the site."""

from collections import Counter

from tests.support import archives
from tests.support.commands import crawl, query, webcensus
from tests.support.forgetting import KEPT, SECRET, WORD, files_holding, routes
from tests.support.server import serving_routes

RECORDS_OF_RUNS = {"runs", "provenance", "imports", "import_skips"}


def figures(census):
    """Less the times and ids, in which any two runs differ."""
    columns = query(
        census,
        "select table_name, string_agg('\"' || column_name || '\"', ', ') from duckdb_columns() where not internal"
        " and data_type != 'TIMESTAMP' and not regexp_matches(column_name, '_id$|^seconds$|^archive_|^address$')"
        " group by table_name",
    )
    tables = {table: query(census, f"select {names} from {table}") for table, names in columns}
    return {table: Counter(map(repr, rows)) for table, rows in tables.items() if table not in RECORDS_OF_RUNS}


def gathered(census, seeds, records):
    with serving_routes(census) as web:
        web.routes = routes()
        web.routes[SECRET] += f"<img src=http://cdn.example/{WORD}.png>"
        web.routes["http://cdn.example/*"] = "an image"
        crawl(web, *seeds, warc=True, assets=True)
    archive = census.with_suffix(".warc")
    archive.write_bytes(b"".join([archives.page("http://old.example/", "<title>Old</title>An old page"), *records]))
    (census / "fields.csv").write_text("field,css\nheading,title\n")
    webcensus("import", archive, "--census", census)
    return census


def test_a_forgotten_site_leaves_no_word_and_no_figure(tmp_path):
    never = gathered(tmp_path / "never", KEPT, [])
    census = gathered(tmp_path / "census", (*KEPT, SECRET), [archives.page(SECRET, f"<title>{WORD}</title>Then")])
    (census / "report/my-notes.txt").write_text("mine")
    assert {path.split("/")[0] for path in files_holding(census)} >= {
        "raw",
        "warc",
        "census.duckdb",
        "search",
        "report",
    }
    webcensus("forget", "secret.example", "--yes", "--census", census)
    assert files_holding(census) == []
    assert (census / "report/my-notes.txt").read_text() == "mine"
    ours, theirs = figures(census), figures(never)
    assert {
        table: (rows - theirs[table], theirs[table] - rows) for table, rows in ours.items() if rows != theirs[table]
    } == {}
