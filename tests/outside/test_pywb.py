"""Memento, against a real archive server."""

import socket
import subprocess
import time
from contextlib import suppress

from tests.support.archives import page
from tests.support.commands import crawl, environment_with, query, run, webcensus

LOST = "http://a.example/lost?id=7"


def test_pywb_says_which_urls_it_holds_and_the_nearest_copy(web, tmp_path):
    programs = environment_with(tmp_path / "venv", "pywb", "setuptools<80")
    copies = [page(LOST, f"<p>As of {year}", f"{year}-06-01T00:00:00Z") for year in (2005, 2011, 2019)]
    (tmp_path / "old.warc").write_bytes(b"".join(copies))
    run([programs / "wb-manager", "init", "old"], cwd=tmp_path)
    run([programs / "wb-manager", "add", "old", "old.warc"], cwd=tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "list.csv").write_text(f"url,year\n{LOST},2012\nhttp://a.example/never-archived,2012\n")
    web.routes["http://a.example/"] = "home"
    with subprocess.Popen([programs / "wayback", "--bind", "127.0.0.1", "--port", str(port)], cwd=tmp_path) as pywb:
        try:
            while pywb.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.2)
            crawl(web, spider="rot", file=tmp_path / "list.csv", memento=f"http://127.0.0.1:{port}/old/timemap/link/")
        finally:
            pywb.kill()
    webcensus("build", "--census", web.census)
    assert dict(query(web.census, "select url, copies from mementos")) == {
        LOST: 3,
        "http://a.example/never-archived": 0,
    }
    [(nearest,)] = query(web.census, "select memento_url from rot_checks where url = ?", LOST)
    assert nearest.startswith(f"http://127.0.0.1:{port}/old/20110601000000")
