"""A query through `webcensus serve`, beside a bare tantivy query with snippets plus an empty request.

Then the index is made again, with clients searching all the while.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from multiprocessing import get_context
from random import Random
from socket import socket
from urllib.parse import urlencode

from starlette.responses import Response
from tantivy import Document, SnippetGenerator

from benchmarks.made_up_pages import index_apart, word, write_warehouse
from tests.support.serving import served
from webcensus.report.server.listening import listening, run
from webcensus.search.index_folder import TEXT_FIELDS, current_folder, open_index
from webcensus.store.census import Census

MOST_RATIO = 3
_QUERIES = 200


def queries() -> dict[str, list[str]]:
    """Words are drawn as the pages' are, but for the 50 commonest, which stand for stop words."""
    random = Random(1)

    def words(count: int) -> str:
        return " ".join(word(int(50 * 2000 ** random.random())) for _ in range(count))

    kinds = {
        "one word": lambda: words(1),
        "three words": lambda: words(3),
        "a phrase": lambda: f'"{word(random.randrange(50))} {word(random.randrange(50, 500))}"',
    }
    return {kind: [make() for _ in range(_QUERIES)] for kind, make in kinds.items()}


def bare_search(census: Census) -> Callable[[str], object]:
    index = open_index(current_folder(census))
    searcher = index.searcher()

    def search(text: str) -> list[str]:
        query = index.parse_query(text, list(TEXT_FIELDS))
        snippets = SnippetGenerator.create(searcher, query, index.schema, "body")
        texts = (searcher.doc(address)["text"][0].decode() for _, address in searcher.search(query, 10, False).hits)
        return [snippets.snippet_from_doc(Document(body=text)).to_html() for text in texts]

    return search


def client(port: int, path: str) -> Callable[[str], object]:
    connection = HTTPConnection("127.0.0.1", port)

    def ask(text: str) -> bytes:
        connection.request("GET", f"{path}?{urlencode({'q': text})}")
        response = connection.getresponse()
        assert response.status == 200
        return response.read()

    return ask


def answer_nothing(listener: socket) -> None:
    run(Response(), listener)


@contextmanager
def empty_server() -> Iterator[int]:
    with listening("127.0.0.1", 0) as listener:
        process = get_context("spawn").Process(target=answer_nothing, args=[listener])
        process.start()
        try:
            yield listener.getsockname()[1]
        finally:
            process.terminate()


def milliseconds(ways: list[Callable[[str], object]], texts: list[str]) -> list[float]:
    """The mean for each way. They take turns, after a pass that warms the caches."""
    for _ in range(2):
        totals = [0.0] * len(ways)
        for text in texts:
            for number, way in enumerate(ways):
                began = time.perf_counter()
                way(text)
                totals[number] += time.perf_counter() - began
    return [1000 * total / len(texts) for total in totals]


def main(pages: int = 500_000) -> bool:
    ratios, asked = [], queries()
    with tempfile.TemporaryDirectory() as folder, empty_server() as empty_port:
        write_warehouse(census := Census(folder), pages)
        seconds, megabytes = index_apart(census)
        print(f"{pages:,} pages indexed in {seconds:.0f} CPU s and {megabytes:,.0f} MB")
        with served(folder) as server:
            ways = [client(empty_port, "/"), bare_search(census)]
            ways += [client(server.port, path) for path in ("/api/search", "/search")]
            for kind, texts in asked.items():
                empty, bare, api, page = milliseconds(ways, texts)
                ratios += [api / (bare + empty), page / (bare + empty)]
                print(
                    f"{kind:12} tantivy {bare:.2f} ms + empty request {empty:.2f}; API {api:.2f} ({ratios[-2]:.2f} "
                    f"times), page {page:.2f} ({ratios[-1]:.2f} times; target: at most {MOST_RATIO})"
                )
            with server.kept_busy([f"/api/search?q={text}" for text in asked["one word"][:4]], 0.02) as answers:
                index_apart(census)
                time.sleep(1)
    errors = sum(status != 200 or '"url"' not in body for status, body in answers)
    print(f"Through a rebuild of the index: {len(answers):,} queries from 4 clients, {errors} errors")
    return max(ratios) <= MOST_RATIO and not errors


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
