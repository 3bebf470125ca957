import csv

import networkx as nx
import pyarrow.parquet as pq

from tests.support.censuses import HOSTILE_SITE, HOSTILE_TITLES
from tests.support.commands import query, webcensus


def export(census, kind, path, *more, status=0):
    return webcensus("export", "--census", census, "--format", kind, "--to", path, *more, status=status)


def test_parquet_holds_every_table_as_it_is(cases_census, tmp_path):
    export(cases_census, "parquet", tmp_path / "it's")
    assert {path.stem for path in (tmp_path / "it's").iterdir()} == {
        name for (name,) in query(cases_census, "show tables")
    }
    pages = pq.read_table(tmp_path / "it's/pages.parquet")
    assert [tuple(row.values()) for row in pages.to_pylist()] == query(cases_census, "from pages")
    assert set(HOSTILE_TITLES) < set(pages["title"].to_pylist())


def test_no_cell_of_a_csv_is_a_formula(cases_census, tmp_path):
    export(cases_census, "csv", tmp_path, "--no-text")
    tables = {}
    for path in tmp_path.iterdir():
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        with path.open(encoding="utf-8-sig", newline="") as file:
            tables[path.stem] = list(csv.DictReader(file))
    cells = {cell for rows in tables.values() for row in rows for cell in row.values()}
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert {"'" + HOSTILE_TITLES[1], HOSTILE_TITLES[2], "'@owner", "http://a.example/"} < cells
    assert list(tables["pages"][0])[:2] == ["url", "host"]
    assert "text" not in tables["pages"][0]


def test_gexf_opens_in_another_reader_with_attributes_and_weights(model_census, cases_census, tmp_path):
    export(model_census, "gexf", tmp_path / "model.gexf")
    graph = nx.read_gexf(tmp_path / "model.gexf")
    assert set(graph.edges(data="weight")) == set(query(model_census, "from site_links"))
    assert {
        (site, node.get("pages"), node["sector"], node["is_in_scope"]) for site, node in graph.nodes.items()
    } == set(query(model_census, "select site, pages, sector, is_in_scope from sites"))
    export(cases_census, "gexf", tmp_path / "cases.gexf")
    assert HOSTILE_SITE.replace("\x1b", "\ufffd") in nx.read_gexf(tmp_path / "cases.gexf")


def test_an_export_cannot_overwrite_the_users_sites_csv(cases_census, tmp_path):
    assert "another folder" in export(cases_census, "csv", cases_census, status=2).stderr
    assert "holds no warehouse" in export(tmp_path / "none", "csv", tmp_path, status=2).stderr
