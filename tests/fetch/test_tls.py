import asyncio
import random
import select
import socket
import socketserver
from collections import Counter
from contextlib import ExitStack
from threading import Thread
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7

from tests.support.certificates import by_name, issue, server_context
from tests.support.commands import captures, crawl, latest, outcomes
from tests.support.server import Answer, links, redirect, serving_routes
from webcensus.cli.steps.advice import advice_on
from webcensus.fetch.handlers.client import Client, host_header
from webcensus.fetch.handlers.connections import connect
from webcensus.fetch.handlers.messages import request_head
from webcensus.fetch.handlers.tls import new_context
from webcensus.fetch.proxies import Proxies
from webcensus.fetch.requests import FetchError
from webcensus.web.outcomes import Outcome

CA, DELAY = "http://ca.example", 0.1
CIPHERS = ["AES128-GCM-SHA256", "ECDHE-RSA-AES128-SHA", "AES256-SHA"]
MENDED = ["leaf-only", "same-issuer", "pem", "pkcs7", "redirected", "two-missing"]
CAUSES = {
    "expired": "has expired",
    "self-signed": "self-signed",
    "wrong-name": "not valid for",
    "expired-leaf-only": "has expired",
    "wrong-name-leaf-only": "not valid for",
    "own-root": "unable to get local issuer",
    "own-root-in-other-case": "unable to get local issuer",
    "no-url": "unable to get local issuer",
    "loop": "unable to get local issuer",
    "not-found": "status 404",
    "junk": "holds no certificate",
    "huge": "too large",
    "guarded": "address guard",
    "redirected-inside": "address guard",
    "mail-port": "address guard",
}


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    folder, root = tmp_path_factory.mktemp("tls"), issue("root")
    middle, rogue, disguised = issue("middle", root), issue("rogue"), issue("other", issuer_name="OTHER")
    lower = issue("lower", middle, f"{CA}/middle")
    (folder / "root.pem").write_bytes(root.pem)

    def leaf(name, url, by=middle, **more):
        return {name: [issue(f"{name}.example", by, url, **more)]}

    with ExitStack() as stack:
        authority = stack.enter_context(serving_routes())
        inner = stack.enter_context(socket.create_server(("127.0.0.2", 0)))
        chains = {
            "whole": [issue("whole.example", middle, f"{CA}/unneeded"), middle],
            "expired": [issue("expired.example", middle, days=-1), middle],
            "self-signed": [issue("self-signed.example")],
            "wrong-name": [issue("another.example", middle), middle],
            "wrong-name-leaf-only": [issue("another.example", middle, f"{CA}/middle")],
            **leaf("expired-leaf-only", f"{CA}/middle", days=-1),
            **leaf("leaf-only", f"{CA}/middle"),
            **leaf("same-issuer", f"{CA}/middle"),
            **leaf("two-missing", f"{CA}/lower", lower),
            **leaf("own-root", f"{CA}/rogue", rogue),
            **leaf("own-root-in-other-case", f"{CA}/disguised", disguised),
            **leaf("no-url", None),
            **leaf("guarded", "http://inner.example/"),
            **leaf("mail-port", f"{CA}:25/"),
        }
        for name in ("pem", "pkcs7", "redirected", "loop", "not-found", "junk", "huge", "redirected-inside"):
            chains |= leaf(name, f"{CA}/{name}")
        files = {
            "middle": middle.der,
            "lower": lower.der,
            "rogue": rogue.der,
            "disguised": disguised.der,
            "pem": middle.pem,
            "pkcs7": pkcs7.serialize_certificates([middle.certificate], Encoding.DER),
            "redirected": redirect("/middle"),
            "redirected-inside": redirect("http://inner.example/"),
            "loop": redirect("/loop"),
            "junk": "<p>Not here",
            "huge": Answer(middle.pem + bytes(70_000)),
        }
        authority.routes = {f"{CA}/{name}": answer for name, answer in files.items()}
        contexts = {f"{name}.example": server_context(folder, *chain) for name, chain in chains.items()}
        web = stack.enter_context(serving_routes(folder / "census", by_name(contexts)))
        ports, key = dict.fromkeys(chains, web.server_port), rsa.generate_private_key(65537, 2048)
        for name in map(str.lower, CIPHERS):
            context = server_context(folder, issue(f"{name}.example", root, key=key), cipher=name.upper())
            old = stack.enter_context(serving_routes(tls=context))
            old.routes, ports[name] = web.routes, old.server_port
        web.routes.update({f"https://{name}.example/*": links("/next") for name in ports})
        lines = [f"{name}.example 127.0.0.1 {port}" for name, port in (ports | {"ca": authority.server_port}).items()]
        web.census.mkdir()
        (web.census / "names.txt").write_text("\n".join([*lines, f"inner.example 127.0.0.2 {inner.getsockname()[1]}"]))
        seeds, env = [f"https://{name}.example/" for name in ports], {"SSL_CERT_FILE": str(folder / "root.pem")}
        done = crawl(web, *seeds, names=False, env=env, delay=DELAY, allow_network="127.0.0.1/32")
        assert select.select([inner], [], [], 0)[0] == []  # nobody has knocked
    rows = {url.split("/")[2].removesuffix(".example"): row for url, row in latest(web.census).items()}
    return SimpleNamespace(rows=rows, web=web, authority=authority, said=done.stderr, chains=chains)


def test_the_older_ciphers_that_chromium_offers_will_do(crawled):
    assert [crawled.rows[name.lower()]["is_page"] for name in CIPHERS] == [True] * 3


def test_a_missing_intermediate_is_fetched_and_that_is_a_finding(crawled):
    found = {name: (row["outcome"], row["detail"]) for name, row in crawled.rows.items() if row["is_page"]}
    assert {name for name, (_, detail) in found.items() if detail} == set(MENDED)
    assert found["whole"] == ("ok", None)
    assert found["leaf-only"][1].endswith(f"intermediate certificate, which was fetched from {CA}/middle")
    assert f"{len(MENDED)} servers, such as https://" in crawled.said


def test_the_certificate_is_landed_whether_or_not_it_passed(crawled):
    landed = {
        row["url"].split("/")[2]: row["certificate"] for row in captures(crawled.web.census) if row["certificate"]
    }
    assert {name: landed[f"{name}.example"] for name in crawled.chains} == {
        name: chain[0].der for name, chain in crawled.chains.items()
    }


def test_plain_http_is_tried_once_on_each_host_that_gave_a_page(crawled):
    checks = [row["url"] for row in captures(crawled.web.census, "probes") if row["kind"] == "https_check"]
    read = [name for name, row in crawled.rows.items() if row["is_page"]]
    assert sorted(checks) == sorted(f"http://{name}.example/robots.txt" for name in read)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("expired", "renew"),
        ("expired-leaf-only", "renew"),
        ("self-signed", "SSL_CERT_FILE"),
        ("no-url", "SSL_CERT_FILE"),
        ("wrong-name", "another name"),
        ("not-found", "whole chain"),
    ],
)
def test_the_advice_fits_the_fault(crawled, name, words):
    assert words in advice_on(Outcome.TLS_FAILURE, crawled.rows[name]["detail"])


def test_no_other_fault_is_forgiven_and_nothing_fetched_becomes_a_root(crawled):
    found = {name: (crawled.rows[name]["outcome"], crawled.rows[name]["detail"]) for name in CAUSES}
    assert {name: row for name, row in found.items() if row[0] != "tls_failure" or CAUSES[name] not in row[1]} == {}
    assert not {hit.host for hit in crawled.web.log} & {f"{name}.example" for name in CAUSES}


def test_the_authority_is_asked_once_for_each_file_and_at_its_pace(crawled):
    asked = Counter(crawled.authority.asked)
    assert (set(asked.values()), asked[f"{CA}/unneeded"]) == ({1}, 0)
    assert min(crawled.authority.gaps("ca.example")) >= DELAY


class Tunnel(socketserver.BaseRequestHandler):
    def handle(self):
        head = self.request.recv(9999)
        self.server.heads.append(head)
        if f":{self.server.allowed} ".encode() not in head:
            self.request.sendall(b"HTTP/1.1 403 Forbidden\r\n\r\n")
            return
        with socket.create_connection(("127.0.0.1", self.server.allowed)) as onward:
            self.request.sendall(b"HTTP/1.0 200 Connection established\r\n\r\n")
            other = {onward: self.request, self.request: onward}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


def test_https_goes_through_a_proxys_tunnel_and_its_password_stays_there(tmp_path):
    root = issue("root")
    (tmp_path / "root.pem").write_bytes(root.pem)
    with (
        serving_routes(tmp_path / "census", server_context(tmp_path, issue("localhost", root, is_host=True))) as web,
        serving_routes() as other,
        socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy,
    ):
        proxy.heads, proxy.allowed = [], web.server_port
        Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        url, denied = (f"https://localhost:{each.server_port}/" for each in (web, other))
        web.routes[url] = "page"
        env = {"https_proxy": f"a:b@127.0.0.1:{proxy.server_address[1]}", "SSL_CERT_FILE": str(tmp_path / "root.pem")}
        crawl(web, url, denied, names=False, env=env, status=3)
        proxy.shutdown()
    assert outcomes(web.census) == {url: "ok", denied: "proxy_failure"}
    assert all(head.startswith(b"CONNECT localhost:") and b"Basic YTpi" in head for head in proxy.heads)
    assert not any("Proxy-Authorization" in hit.headers for hit in web.log)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_body_comes_whole_to_a_slow_reader(tmp_path, is_chunked):
    root, rng, context = issue("root"), random.Random(1), new_context()
    context.load_verify_locations(cadata=root.der)
    pieces = [rng.randbytes(rng.choice([1, 100, 50_000])) for _ in range(150)]
    framed = [b"%x\r\n%s\r\n" % (len(piece), piece) for piece in [*pieces, b""]] if is_chunked else pieces

    async def body_of(url, endpoint):
        client, body = Client(Proxies(is_off=True)), b""
        async with client.get(url, host_header(url), [endpoint], context) as (answer, _):
            async for piece in answer.body():
                body += piece
                await asyncio.sleep(0.01)
        return body

    with serving_routes(tls=server_context(tmp_path, issue("a.example", root))) as web:
        headers = {"Transfer-Encoding": "chunked"} if is_chunked else {}
        web.routes["https://a.example/"] = Answer(lambda: framed, headers=headers)
        assert asyncio.run(body_of("https://a.example/", web.server_address)) == b"".join(pieces)


def test_the_next_approved_address_is_tried_when_one_refuses():
    async def reached(*endpoints):
        connection = await connect(endpoints)
        connection.close()
        return connection.endpoint

    with socket.create_server(("127.0.0.1", 0)) as listening, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert asyncio.run(reached(closed.getsockname(), listening.getsockname())) == listening.getsockname()
        with pytest.raises(ConnectionRefusedError):
            asyncio.run(reached(closed.getsockname(), closed.getsockname()))


@pytest.mark.parametrize(
    ("target", "headers"), [("/a b", {}), ("/\r\n", {}), ("/", {"X": "1\r\nY: 2"}), ("/", {"X: 1\r\nY": "2"})]
)
def test_no_url_or_header_can_add_a_line_to_a_request(target, headers):
    with pytest.raises(FetchError):
        request_head("GET", target, headers)
