import socket
import socketserver
import struct
from threading import Thread

from tests.support.certificates import issue, server_context
from tests.support.commands import crawl, pages
from tests.support.server import DROP, Answer, Handler, text


def test_the_spellings_are_tried_until_one_gives_a_page_or_turns_us_away(web, tmp_path):
    root = issue("root")
    (tmp_path / "root.pem").write_bytes(root.pem)
    at_https = {
        "missing": ("/", Answer(status=404)),
        "failing": ("/", Answer(status=502)),
        "dropping": ("/", DROP),
        "no-robots": ("/robots.txt", Answer(status=500)),
        "disallowing": ("/robots.txt", text("User-agent: *\nDisallow: /")),
        "forbidding": ("/", Answer(status=403)),
    }
    contexts = {name: server_context(tmp_path, issue(f"{name}.example", root)) for name in at_https}

    class EitherScheme(socketserver.BaseRequestHandler):
        """A table of names gives each host one port, so the first bytes choose the scheme."""

        def handle(self):
            hello = self.request.recv(9999, socket.MSG_PEEK)
            if hello.startswith(b"GET"):
                Handler(self.request, self.client_address, web)
            elif name := next((name for name in contexts if f"{name}.example".encode() in hello), None):
                with contexts[name].wrap_socket(self.request, server_side=True) as secured:
                    Handler(secured, self.client_address, self.server)
            else:
                self.request.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                self.request.close()

    hosts = [f"{name}.example" for name in [*at_https, "resetting"]]
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), EitherScheme) as server:
        server.scheme, server.log = "https", []
        server.routes = {f"https://{name}.example{path}": answer for name, (path, answer) in at_https.items()}
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        web.routes = {f"http://{host}/": "page" for host in hosts}
        web.other_names = dict.fromkeys(hosts, server.server_address[1])
        try:
            crawl(web, *hosts, env={"SSL_CERT_FILE": str(tmp_path / "root.pem")})
        finally:
            server.shutdown()
    assert pages(web.census) == set(web.routes) - {"http://disallowing.example/", "http://forbidding.example/"}
