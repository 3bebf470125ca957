"""The real nginx, on loopback, with all its files in one folder."""

import socket
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPResponse

from tests.support.commands import program, run, until

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx_with(folder, http_block):
    """Yields a function that gives the status and the Location for a URL. The block listens on port 80, as written."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    paths = "".join(f"{name}_temp_path {name};" for name in _TEMPORARY)
    block = http_block.replace("listen 80;", f"listen 127.0.0.1:{port}; root nothing;")
    main = "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{block}}}")
    command = [program("nginx", "nginx"), "-p", folder, "-e", "error.log", "-c", folder / "nginx.conf"]
    run([*command, "-t"])

    def ask(url):
        host, slash, path = url.partition("//")[2].partition("/")
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(f"GET {slash}{path} HTTP/1.0\r\nHost: {host}\r\n\r\n".encode())
            with HTTPResponse(connection) as answer:
                answer.begin()
                return answer.status, answer.getheader("Location")

    def is_up():
        with suppress(OSError):
            return ask("http://up.example/")
        return False

    with subprocess.Popen(command) as process:
        try:
            until(is_up)
            yield ask
        finally:
            process.terminate()
