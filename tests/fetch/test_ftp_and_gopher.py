import os
import socketserver
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import pytest
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

from tests.support.commands import crawl, latest, outcomes, pages, program
from tests.support.server import links


@pytest.fixture
def files():
    with tempfile.TemporaryDirectory() as name:  # not tmp_path, which the Gopher server's user cannot enter
        root = Path(name)
        root.chmod(0o755)
        for path, content in {
            "robots.txt": b"User-agent: *\nDisallow: /private\n",
            "pub/read me.txt": b"three plain words\n",
            "pub/README": b"no extension\n",
            "pub/page.html": b"<title>HTML</title><a href='missing.txt'>x</a><a href='../pub'>x</a>",
            "pub/film.mpg": bytes(5000),
            "private/secret.txt": b"secret\n",
        }.items():
            (root / path).parent.mkdir(exist_ok=True)
            (root / path).write_bytes(content)
        yield root


@contextmanager
def ftp_server(root, *, without=(), user=None, **attributes):
    authorizer, sent = DummyAuthorizer(), []
    authorizer.add_user(*user, str(root)) if user else authorizer.add_anonymous(str(root))
    attributes |= {
        "authorizer": authorizer,
        "proto_cmds": {name: spec for name, spec in FTPHandler.proto_cmds.items() if name not in without},
        "on_file_sent": lambda _, path: sent.append(Path(path).name),
    }
    server = FTPServer(("127.0.0.1", 0), type("Handler", (FTPHandler,), attributes), ioloop=IOLoop())
    thread = Thread(target=server.serve_forever, kwargs={"timeout": 0.05, "handle_exit": False}, daemon=True)
    thread.start()
    try:
        yield f"ftp://127.0.0.1:{server.address[1]}", sent
    finally:
        server.ioloop.call_later(0, server.close_all)
        thread.join(5)


@pytest.mark.parametrize("without", [(), ("EPSV", "MLSD", "MLST", "OPTS")])
def test_ftp_listings_give_links_and_text_files_are_pages(web, files, without):
    with ftp_server(files, without=without) as (origin, sent):
        crawl(web, origin, allow_network=None, names=False)
    rows = {url.removeprefix(origin): row for url, row in latest(web.census).items()}
    assert {path: row["status"] or row["outcome"] for path, row in rows.items()} == {
        **dict.fromkeys(["/", "/pub/", "/pub/README", "/pub/film.mpg", "/pub/page.html", "/pub/read%20me.txt"], 200),
        "/pub": 301,
        "/pub/missing.txt": 404,
        "/private/": "robots_disallowed",
    }
    assert {path: row["words"] for path, row in rows.items() if row["is_page"]} == {
        "/pub/README": 2,
        "/pub/page.html": 2,
        "/pub/read%20me.txt": 3,
    }
    assert (rows["/pub/film.mpg"]["media_type"], rows["/pub/film.mpg"]["bytes"]) == ("video/mpeg", 5000)
    assert "film.mpg" not in sent


def test_ftp_logs_in_with_the_seeds_password_and_sends_data_nowhere_else(web, files):
    with ftp_server(files, without=["EPSV"], user=("ann", "p@ss"), masquerade_address="127.0.0.2") as (origin, _):
        seed = origin.replace("//", "//ann:p%40ss@") + "/pub/README"
        crawl(web, seed, f"{origin}/x%0D%0ADELE%20robots.txt", allow_network=None, names=False)
    assert pages(web.census) == {f"{origin}/pub/README"}  # the server listens on 127.0.0.1 only
    assert outcomes(web.census)[f"{origin}/x%0D%0ADELE%20robots.txt"] == "not_requestable"


def test_gopher_menus_give_links_and_text_files_are_pages(web, files):
    gophernicus = program("gophernicus", "gophernicus")

    class Inetd(socketserver.BaseRequestHandler):
        def handle(self):
            command = [gophernicus, "-h", "hole.example", "-r", files, "-nv", "-ns", "-nm", "-nu", "-nf", "-na"]
            user = "nobody" if os.geteuid() == 0 else None
            subprocess.run(command, stdin=self.request.fileno(), stdout=self.request.fileno(), user=user, cwd="/")

    (files / "pub/page.html").write_text("<title>HTML</title>")
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Inetd) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        web.other_names["hole.example"] = server.server_address[1]
        web.routes["http://www.hole.example/"] = links("gopher://hole.example/", "gopher://hole.example/0/missing")
        crawl(web, "http://www.hole.example/")
        server.shutdown()
    rows = {
        url.removeprefix("gopher://hole.example"): row for url, row in latest(web.census).items() if "gopher:" in url
    }
    assert {path: row["text"] for path, row in rows.items() if row["is_page"]} == {
        "/0/pub/README": "no extension",
        "/0/pub/read%23040me.txt": "three plain words",  # the server's own escape for a space
        "/h/pub/page.html": "",
    }
    assert (rows["/0/missing"]["status"], rows["/1/private/"]["outcome"]) == (404, "robots_disallowed")
    assert not any(row["is_requested"] for path, row in rows.items() if "film" in path)


FILM_SPIDER = """
from pathlib import Path
from scrapy import Request
from webcensus.spiders.census import CensusSpider

class Film(CensusSpider):
    name = "film"

    async def start(self):
        yield Request("%s/pub/film.mpg", self.keep)

    def keep(self, response):
        Path("film.mpg").write_bytes(response.body)
"""


def test_a_users_own_ftp_request_gets_its_file_whatever_the_media_type(files, tmp_path):
    command = [Path(sys.executable).with_name("scrapy"), "crawl", "film", "-adelay=0", "-aallow_network=127.0.0.0/8"]
    with ftp_server(files) as (origin, _):
        (tmp_path / "film.py").write_text(FILM_SPIDER % origin)
        (tmp_path / "mine.py").write_text("from webcensus.settings import *\nSPIDER_MODULES = ['film']")
        (tmp_path / "scrapy.cfg").write_text("[settings]\ndefault = mine")
        subprocess.run([*command, "-acensus=census"], cwd=tmp_path, check=True, capture_output=True, timeout=60)
    assert (tmp_path / "film.mpg").read_bytes() == bytes(5000)


def test_an_ftp_server_that_demands_tls_blocks_us_and_is_not_dead(web, files):
    with ftp_server(files, ftp_USER=lambda self, _: self.respond("534 Policy requires SSL.")) as (origin, _):
        crawl(web, origin, allow_network=None, names=False)
    assert latest(web.census)[origin + "/"]["status"] == 401
