import csv
import io
import os
import re

import networkx as nx
import pyarrow.parquet as pq
import pytest

from tests.support.censuses import HOSTILE_SITE, HOSTILE_TITLES
from tests.support.commands import query, webcensus
from tests.support.indexes import index_pages, page


def export(census, kind, path, *more, status=0):
    return webcensus("export", "--census", census, "--format", kind, "--to", path, *more, status=status)


def test_parquet_holds_every_table_as_it_is(cases_census, tmp_path):
    export(cases_census, "parquet", tmp_path / "it's")
    assert {path.stem for path in (tmp_path / "it's").iterdir()} == {
        name for (name,) in query(cases_census, "show tables")
    } - {"stored_versions"}
    versions = pq.read_table(tmp_path / "it's/page_versions.parquet").to_pylist()
    assert {(row["url"], row["text"]) for row in versions if row["is_current"]} == set(
        query(cases_census, "select url, text from pages")
    )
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


def test_a_csv_keeps_its_cells_whether_commas_semicolons_or_tabs_part_them(tmp_path):
    rows = [page("http://a.example/p;v=1", "a\t=1+1", "b;=1+1"), page("http://a.example/", "plain")]
    index_pages(tmp_path / "census", rows)
    export(tmp_path / "census", "csv", tmp_path / "tables")
    text = (tmp_path / "tables/pages.csv").read_text(encoding="utf-8-sig")
    any_separator = csv.DictReader(io.StringIO(re.sub("[;\t]", ",", text)))
    assert [(row["url"], row["title"], row["text"], row["words"]) for row in any_separator] == [
        ("http://a.example/p,v=1", "b,=1+1", "a,=1+1", "2"),
        ("http://a.example/", "", "plain", "1"),
    ]
    assert (tmp_path / "tables/urls.csv").read_bytes() == b"\xef\xbb\xbfurl,final_url\n"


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
    assert "There is no census" in export(tmp_path / "none", "csv", tmp_path, status=2).stderr


@pytest.mark.parametrize("kind", ["gexf", "gltf"])
def test_an_export_replaces_neither_a_pipe_nor_a_link(cases_census, tmp_path, kind):
    os.mkfifo(tmp_path / "pipe")
    assert "not an ordinary file" in export(cases_census, kind, tmp_path / "pipe", status=2).stderr
    assert (tmp_path / "pipe").is_fifo()
    (tmp_path / "link").symlink_to("target")
    export(cases_census, kind, tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "target").stat().st_size
