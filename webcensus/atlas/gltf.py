"""Export the atlas as glTF 2.0: a node a site, holding its ziggurat and its globe."""

import json
import math
import struct
from base64 import b64encode
from pathlib import Path
from typing import Any

import numpy as np

from webcensus.atlas import shapes
from webcensus.atlas.colours import Shade, colourings
from webcensus.atlas.scene import drawn_sites, left_out
from webcensus.store.census import Census
from webcensus.store.destination import destination_of
from webcensus.store.files import written_whole
from webcensus.store.publish import open_published
from webcensus.store.sql import Row
from webcensus.web.graphs import Floats

_FLOAT, _VERTICES = 5126, 34962
_FIGURES = ("sector", "subject", "community", "pages", "in_sites", "in_links", "out_sites", "out_links")
_GROUND = Shade("ground", "#1b2540")


def export_scene(census: Census, path: Path) -> tuple[int, str]:
    """Binary if the name ends in `.glb`. Returns the number of sites, and a sentence if some were left out."""
    encoded = _binary if path.suffix.lower() == ".glb" else _text
    path = destination_of(census, path, "atlas.glb")
    with open_published(census) as warehouse:
        sites = drawn_sites(warehouse)
        note = left_out(warehouse, len(sites))
    document, buffer = _document(sites, note)
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as aside:
        aside.write_bytes(encoded(document, buffer))
    return len(sites), note


def _document(sites: list[Row], note: str) -> tuple[Row, bytes]:
    meshes: dict[tuple[str, Shade, bool], int] = {}

    def solid(name: str, shape: str, shade: Shade, is_faint: bool, **placing: list[float]) -> Row:
        return {"name": name, "mesh": meshes.setdefault((shape, shade, is_faint), len(meshes)), **placing}

    reach = 1.1 * max((math.hypot(site["x"], site["y"]) + site["radius"] for site in sites), default=1)
    nodes, roots = [solid("ground", "disc", _GROUND, False, scale=[reach, 1, reach])], [0]
    for site, shade in zip(sites, colourings(sites)["sector"], strict=True):
        name, radius, first = site["site"], site["radius"], len(nodes)
        size = [radius, site["height"], radius]
        nodes.append(solid(f"{name} ziggurat", "ziggurat", shade, site["pages"] is None, scale=size))
        if site["globe_radius"] is not None:
            size, above = [site["globe_radius"]] * 3, [0, site["globe_height"], 0]
            nodes.append(solid(f"{name} globe", "globe", shade, False, scale=size, translation=above))
        roots.append(len(nodes))
        figures = {column: site[column] for column in _FIGURES if site[column] is not None}
        parts, place = list(range(first, len(nodes))), [site["x"], 0, -site["y"]]
        nodes.append({"name": name, "translation": place, "children": parts, "extras": figures})

    geometry, attributes, buffer = _geometry()
    return geometry | {
        "asset": {"version": "2.0", "generator": "webcensus"} | ({"extras": {"note": note}} if note else {}),
        "scene": 0,
        "scenes": [{"name": "atlas", "nodes": roots}],
        "nodes": nodes,
        "meshes": [
            {"name": f"{shade.name} {shape}", "primitives": [{"attributes": attributes[shape], "material": number}]}
            for (shape, shade, _), number in meshes.items()
        ],
        "materials": [_material(*mesh) for mesh in meshes],
    }, buffer


def _geometry() -> tuple[Row, dict[str, Row], bytes]:
    """The accessors and their views, each shape's attributes, and the bytes. All sites share them."""
    solids = {"ziggurat": shapes.ziggurat(), "globe": shapes.globe(), "disc": shapes.disc()}
    accessors: list[Row] = []
    views: list[Row] = []
    buffer = bytearray()

    def stored(vectors: Floats) -> int:
        rows = vectors.reshape(-1, 3).astype("<f4")
        views.append({"buffer": 0, "byteOffset": len(buffer), "byteLength": rows.nbytes, "target": _VERTICES})
        bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        accessors.append({"bufferView": len(accessors), "componentType": _FLOAT, "type": "VEC3", "count": len(rows)})
        accessors[-1] |= bounds
        buffer.extend(rows.tobytes())
        return len(accessors) - 1

    attributes = {}
    for shape, triangles in solids.items():
        normals = triangles if shape == "globe" else np.repeat(shapes.face_normals(triangles), 3, axis=0)
        normals = normals / np.linalg.norm(normals, axis=-1, keepdims=True)
        attributes[shape] = {"POSITION": stored(triangles), "NORMAL": stored(normals)}
    return {"accessors": accessors, "bufferViews": views}, attributes, bytes(buffer)


def _material(shape: str, shade: Shade, is_faint: bool) -> Row:
    # glTF's colours are linear, and ours are sRGB.
    channels = [byte / 255 for byte in bytes.fromhex(shade.colour[1:])]
    colour = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return {
        "name": f"{shade.name}{', uncharted' * is_faint}",
        "pbrMetallicRoughness": {"baseColorFactor": [*colour, 0.3 if is_faint else 1], "metallicFactor": 0},
        "emissiveFactor": [0.6 * value * (shape == "globe") for value in colour],
        "alphaMode": "BLEND" if is_faint else "OPAQUE",
    }


def _json(document: Row, buffer: dict[str, Any]) -> bytes:
    return json.dumps(document | {"buffers": [buffer]}, separators=(",", ":")).encode()


def _text(document: Row, buffer: bytes) -> bytes:
    uri = f"data:application/octet-stream;base64,{b64encode(buffer).decode()}"
    return _json(document, {"byteLength": len(buffer), "uri": uri})


def _binary(document: Row, buffer: bytes) -> bytes:
    text = _json(document, {"byteLength": len(buffer)})
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer), b"BIN") + buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
