"""A script written for the job: FastWARC, selectolax and ada write each HTML page's title, text and links as JSON.

python -m benchmarks.peers.fastwarc_script OUTPUT WARC...
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

from ada_url import join_url
from fastwarc.warc import ArchiveIterator, WarcRecordType
from selectolax.lexbor import LexborHTMLParser


def extracted(url, html):
    tree, links = LexborHTMLParser(html), []
    for node in tree.css("a[href]"):
        with suppress(ValueError):
            links.append((join_url(url, node.attributes["href"] or ""), node.text(strip=True)))
    title = tree.css_first("title")
    tree.strip_tags(["script", "style"])
    text = " ".join(tree.body.text(separator=" ").split()) if tree.body else ""
    return {"url": url, "title": title and title.text(), "text": text, "links": links}


def main(output, *warcs):
    with Path(output).open("w") as pages:
        for path in warcs:
            with Path(path).open("rb") as file:
                for record in ArchiveIterator(file, WarcRecordType.response, auto_decode="all"):
                    if record.http_headers.status_code == 200 and record.http_content_type == "text/html":
                        html = record.reader.read().decode(record.http_charset or "utf-8", "replace")
                        print(json.dumps(extracted(record.headers["WARC-Target-URI"], html)), file=pages)


if __name__ == "__main__":
    main(*sys.argv[1:])
