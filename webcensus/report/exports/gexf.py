"""Export the graph of sites or of hosts as GEXF 1.2, which every release of Gephi opens."""

import re
from pathlib import Path
from typing import Any

from lxml import etree

from webcensus.errors import Refused
from webcensus.report.exports.selection import period_meant
from webcensus.report.options import ExportOptions
from webcensus.store.census import Census
from webcensus.store.destination import destination_of
from webcensus.store.files import written_whole
from webcensus.store.publish import open_published
from webcensus.store.sql import literal, records

_TYPES = {"BIGINT": "long", "DOUBLE": "double", "BOOLEAN": "boolean"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LASTING = "site, suffix, sector, country"  # what does not change with the period
# The nodes, whose first column is their name, and the edges: as things stand, and in one period.
_LATEST = {
    "sites": ("from sites", "from site_links"),
    "hosts": (
        "from hosts",
        """
        select pages.host, urls.host, count(*)
        from links inner join pages on source_url = pages.url inner join urls on target_url = urls.url
        where pages.is_counted and not pages.is_from_live_search and pages.host != urls.host
        group by all
        """,
    ),
}
_OF_A_PERIOD = {
    "sites": (
        f"""
        select * exclude (period, period_number)
        from (select {_LASTING} from sites) inner join sites_by_period using (site) where period = {{0}}
        """,
        "select source_site, target_site, links from site_links_by_period where period = {0}",
    ),
    "hosts": (
        f"""
        select host, {_LASTING} from hosts
        where host in (select unnest([source_host, target_host]) from host_links_by_period where period = {{0}})
            or host in (select host from pages_by_period inner join urls using (url) where period = {{0}})
        """,
        """
        select source_host, target_host, links from host_links_by_period
        where period = {0} and source_host != target_host
        """,
    ),
}


def export_graph(census: Census, options: ExportOptions) -> int:
    """Nodes with their attributes, and edges weighted by links. Returns the number of nodes."""
    path = destination_of(census, Path(options.to), f"{options.nodes}.gexf")
    if options.period[1:]:
        raise Refused("A graph is of one period. Give --period once.")
    with open_published(census) as warehouse:
        nodes, edges = _LATEST[options.nodes]
        if options.period:
            period = literal(period_meant(warehouse, options.period[0]))
            nodes, edges = (query.format(period) for query in _OF_A_PERIOD[options.nodes])
        columns = {name: kind for name, kind, *_ in warehouse.execute(f"describe {nodes}").fetchall()[1:]}
        path.parent.mkdir(parents=True, exist_ok=True)
        written = 0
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
                    for row in records(warehouse, f"from ({nodes}) order by 1"):
                        xml.write(_node(row))
                        written += 1
                with xml.element("edges"):
                    rows = records(warehouse, f"from ({edges}) as edges (source, target, weight) order by all")
                    for number, row in enumerate(rows):
                        xml.write(_element("edge", id=number, **row))
    return written


def _node(row: dict[str, Any]) -> Any:
    label = row.pop(next(iter(row)))
    node = _element("node", id=label, label=label)
    values = etree.SubElement(node, "attvalues")
    for name, value in row.items():
        if value is not None:  # an attribute that was not observed is left out, not written as 0
            etree.SubElement(values, "attvalue", {"for": name, "value": _text(value)})
    return node


def _element(tag: str, **attributes: object) -> Any:
    element = etree.Element(tag, {name: _text(value) for name, value in attributes.items()})
    element.tail = "\n"
    return element


def _text(value: object) -> str:
    if isinstance(value, str):
        return _NOT_XML.sub("\ufffd", value)
    return str(value).lower() if isinstance(value, bool) else str(value)
