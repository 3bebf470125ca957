"""The memory of `webcensus import`, on a 4 GB WARC and on one that holds a 1 GB record."""

import gzip
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random
from typing import IO

from benchmarks.measuring import cost_of
from webcensus.demo.resources import Page
from webcensus.demo.world import World

GIGABYTE = 10**9
MOST_MEGABYTES = 500


def write_record(file: IO[bytes], url: str, media_type: str, chunk: bytes, repeats: int = 1) -> None:
    head = f"HTTP/1.1 200 OK\r\nContent-Type: {media_type}\r\n\r\n".encode()
    fields = f"WARC-Type: response\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2020-01-01T00:00:00Z"
    file.write(f"WARC/1.1\r\n{fields}\r\nContent-Length: {len(head) + len(chunk) * repeats}\r\n\r\n".encode() + head)
    for _ in range(repeats):
        file.write(chunk)
    file.write(b"\r\n\r\n")


def write_large_archive(path: Path) -> None:
    """Pages of the model web, each with an image of 30 kB."""
    world, image = World(size=200), Random(1).randbytes(30_000)
    homes = [world.resource(site.home_host, "/") for site in world.sites]
    bodies = [page.body for page in homes if isinstance(page, Page)]
    with path.open("wb") as file:
        for number in count():
            if file.tell() >= 4 * GIGABYTE:
                break
            write_record(
                file, f"http://site-{number % 999}.example/{number}", "text/html", bodies[number % len(bodies)]
            )
            write_record(file, f"http://site-{number % 999}.example/{number}.png", "image/png", image)


def write_huge_record(path: Path) -> None:
    """As HTML, the costly kind, since its first 16 MiB are parsed."""
    paragraph = b"<p>" + b"Some words of running text. " * 35 + b'<a href="/next">n</a>'
    with gzip.open(path, "wb", compresslevel=1) as file:
        write_record(file, "http://a.example/", "text/html", paragraph * 1000, GIGABYTE // (len(paragraph) * 1000) + 1)


def main() -> bool:
    peaks = []
    for label, write in (("4 GB archive", write_large_archive), ("1 GB record", write_huge_record)):
        with tempfile.TemporaryDirectory() as folder:
            write(path := Path(folder) / "archive")
            cost = cost_of(
                [sys.executable, "-m", "webcensus", "import", str(path), "--no-build", "--census", f"{folder}/census"]
            )
        peaks.append(cost.largest_process_megabytes)
        print(
            f"{label}: {peaks[-1]:.0f} MB in the largest process (target: {MOST_MEGABYTES}), {cost.wall_seconds:.0f} s"
        )
    return max(peaks) < MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(not main())
