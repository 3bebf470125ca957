"""Export the site graph as GEXF 1.2, which every release of Gephi opens."""

import re
from pathlib import Path
from typing import Any

from lxml import etree

from webcensus.store.census import Census
from webcensus.store.destination import destination_of
from webcensus.store.files import written_whole
from webcensus.store.publish import open_published
from webcensus.store.sql import records

_TYPES = {"BIGINT": "long", "DOUBLE": "double", "BOOLEAN": "boolean"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def export_graph(census: Census, path: Path) -> int:
    """Sites with their attributes, and edges weighted by links. Returns the number of sites."""
    path = destination_of(census, path, "sites.gexf")
    with open_published(census) as warehouse:
        columns = {name: kind for name, kind, *_ in warehouse.execute("describe sites").fetchall() if name != "site"}
        path.parent.mkdir(parents=True, exist_ok=True)
        sites = 0
        with (
            written_whole(path) as aside,
            aside.open("wb") as file,
            etree.xmlfile(file, encoding="utf-8") as xml,
        ):
            xml.write_declaration()
            root = xml.element("gexf", xmlns="http://www.gexf.net/1.2draft", version="1.2")
            with root, xml.element("graph", defaultedgetype="directed", mode="static"):
                with xml.element("attributes", {"class": "node"}):
                    for name, kind in columns.items():
                        xml.write(_element("attribute", id=name, title=name, type=_TYPES.get(kind, "string")))
                with xml.element("nodes"):
                    for row in records(warehouse, "from sites order by site"):
                        xml.write(_node(row))
                        sites += 1
                with xml.element("edges"):
                    for number, row in enumerate(records(warehouse, "from site_links order by all")):
                        ends = {"source": row["source_site"], "target": row["target_site"]}
                        xml.write(_element("edge", id=number, weight=row["links"], **ends))
    return sites


def _node(row: dict[str, Any]) -> Any:
    site = row.pop("site")
    node, values = _element("node", id=site, label=site), _element("attvalues")
    # An attribute that was not observed is left out, not written as 0.
    values.extend(
        _element("attvalue", **{"for": name}, value=value) for name, value in row.items() if value is not None
    )
    node.append(values)
    return node


def _element(tag: str, **attributes: object) -> Any:
    texts = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in attributes.items()}
    element = etree.Element(tag, {name: _NOT_XML.sub("\ufffd", text) for name, text in texts.items()})
    element.tail = "\n"
    return element
