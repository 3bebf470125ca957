from colorsys import rgb_to_hsv

import duckdb
import pytest
import trimesh

from tests.support.censuses import HOSTILE_SITE
from tests.support.commands import webcensus
from tests.support.encodings import assert_encodes, centred_positions


def export(census, path, status=0):
    return webcensus("export", "--census", census, "--format", "gltf", "--to", path, status=status)


def solids_in(path):
    scene = trimesh.load_scene(path)
    placed = {node: scene.graph[node] for node in scene.graph.nodes_geometry}
    return {node: scene.geometry[name].copy().apply_transform(matrix) for node, (matrix, name) in placed.items()}


@pytest.mark.parametrize(("name", "start"), [("atlas.glb", b"glTF"), ("atlas.gltf", b"{")])
def test_another_reader_finds_each_encoding_monotone_in_its_measure(model_census, tmp_path, name, start):
    export(model_census, tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    solids, drawn = solids_in(tmp_path / name), {}
    for site, x, y in centred_positions(model_census):
        ziggurat, globe = solids[f"{site} ziggurat"], solids.get(f"{site} globe")
        assert ziggurat.bounds.mean(axis=0)[[0, 2]] == pytest.approx([x, -y], abs=1e-3)
        assert ziggurat.face_normals[:, 1].min() > -1e-6  # treads face up, so the faces are wound the right way
        assert globe is None or globe.bounds[0, 1] > ziggurat.bounds[1, 1]
        *colour, alpha = ziggurat.visual.material.baseColorFactor / 255
        drawn[site] = {
            "diameter": ziggurat.extents[0],
            "height": ziggurat.extents[1],
            "globe": None if globe is None else globe.extents[1],
            "hue": 360 * rgb_to_hsv(*(channel ** (1 / 2.2) for channel in colour))[0],
            "is_faint": alpha < 1,
        }
    assert_encodes(model_census, drawn)


def test_any_name_survives(cases_census, tmp_path):
    export(cases_census, tmp_path / "new folder/ATLAS.GLB")
    assert f"{HOSTILE_SITE} ziggurat" in solids_in(tmp_path / "new folder/ATLAS.GLB")


def test_a_folder_the_census_itself_and_a_warehouse_without_a_map_are_refused(cases_census, tmp_path):
    assert "atlas.glb" in export(cases_census, tmp_path, status=2).stderr
    assert "own files" in export(cases_census, cases_census / "census.duckdb", status=2).stderr
    duckdb.connect(tmp_path / "census.duckdb").close()
    assert "webcensus build" in export(tmp_path, tmp_path / "atlas.glb", status=2).stderr
