"""warcio, lxml and w3lib, taking the same title, visible text, counts and links from each HTML page.

Unlike `webcensus import`, it keeps no body and writes no Parquet.

python -m benchmarks.peers.warcio_reader OUTPUT WARC...
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin

import lxml.html
from lxml import etree
from w3lib.encoding import html_to_unicode
from w3lib.url import canonicalize_url
from warcio.archiveiterator import ArchiveIterator

BLOCKS = """
    address article aside blockquote br button caption dd details div dl dt fieldset figure footer form h1 h2 h3 h4 h5
    h6 header hr img input li main nav ol option p pre section select summary table td th ul
""".split()  # noqa: SIM905
PARSER = lxml.html.HTMLParser(encoding="utf-8")


def extracted(url, content_type, body):
    tree = lxml.html.document_fromstring(html_to_unicode(content_type, body)[1].encode(), PARSER)
    links = []
    for node in tree.iter("a", "area", "frame", "iframe"):
        if (reference := node.get("href", node.get("src"))) is not None:
            with suppress(ValueError):
                links.append((canonicalize_url(urljoin(url, reference.strip())), " ".join(node.text_content().split())))
    page = {name: sum(1 for _ in tree.iter(name)) for name in ("img", "script", "form")}
    page |= {"url": url, "title": tree.findtext(".//title"), "language": tree.get("lang"), "links": links}
    page["robots"] = [node.get("content") for node in tree.iter("meta") if node.get("name") == "robots"]
    for node in tree.iter(*BLOCKS):  # or the last word of one would run into the first of the next
        node.text, node.tail = " " + (node.text or ""), " " + (node.tail or "")
    for node in tree.xpath("//body//*[@hidden]"):
        node.drop_tree()
    etree.strip_elements(tree, "script", "style", "title", with_tail=False)
    tokens = tree.text_content().split()
    return page | {"text": " ".join(tokens), "words": sum(token[0].isalpha() for token in tokens)}


def main(output, *warcs):
    with Path(output).open("w") as pages:
        for path in warcs:
            with Path(path).open("rb") as file:
                for record in ArchiveIterator(file):
                    head = record.http_headers
                    if record.rec_type == "response" and head.get_statuscode() == "200":
                        content_type = head.get_header("Content-Type", "")
                        if content_type.startswith("text/html") and (body := record.content_stream().read()):
                            url = record.rec_headers.get_header("WARC-Target-URI")
                            print(json.dumps(extracted(url, content_type, body)), file=pages)


if __name__ == "__main__":
    main(*sys.argv[1:])
