"""Answers that break HTTP's rules, and a server that sends them byte for byte."""

import gzip
import random
import socketserver
import time
import zlib
from contextlib import contextmanager, suppress
from threading import Thread

BODY = b"<title>shown</title><p>All of it"
OK, HTML, LENGTH = b"HTTP/1.1 200 OK\r\n", b"Content-Type: text/html\r\n", b"Content-Length: %d\r\n" % len(BODY)
CHUNKED, SIZE = OK + HTML + b"Transfer-Encoding: chunked\r\n", b"%x" % len(BODY)
CHUNKS = SIZE + b"\r\n" + BODY + b"\r\n0\r\n\r\n"
CLOSE = None  # in a list of pieces; without it the server waits for the next request


def with_header(lines):
    return [OK + HTML + lines + b"\r\n" + LENGTH + b"\r\n" + BODY]


def with_status(line):
    return [line + b"\r\n" + HTML + LENGTH + b"\r\n" + BODY]


def with_length(value):
    return [OK + HTML + b"Content-Length: " + value + b"\r\n\r\n" + BODY, CLOSE]


def coded(coding, body):
    return [OK + HTML + b"Content-Encoding: %s\r\nContent-Length: %d\r\n\r\n" % (coding, len(body)) + body]


def moved(lines):
    """To a page that is shown only with the cookie `gate`, if the redirect set one."""
    target = b"/gated" if b"gate=" in lines else b"/plain"
    return [b"HTTP/1.1 302 Found\r\nLocation: " + target + b"\r\n" + lines + b"\r\nContent-Length: 0\r\n\r\n"]


PLAIN = with_header(b"Server: plain")
SHOWN = {
    "plain": PLAIN,
    "space-in-name": with_header(b"Cache Control: none"),
    "space-before-colon": [OK + b"Content-Type : text/html\r\nContent-Length : %d\r\n\r\n" % len(BODY) + BODY],
    "no-colon": with_header(b"this is no header"),
    "no-name": with_header(b": value"),
    "name-not-ascii": with_header(b"X-Caf\xe9: 1"),
    "control-in-value": with_header(b"X-Odd: a\x01b\x7f"),
    "return-in-value": with_header(b"X-Odd: a\rb"),
    "folded": with_header(b"X-Long: a\r\n b"),
    "space-first": [OK + b" X-Odd: a\r\n" + HTML + LENGTH + b"\r\n" + BODY],
    "second-status-line": with_header(b"HTTP/1.1 200 OK"),
    "long-header": with_header(b"X-Long: " + b"x" * 60_000),
    "many-headers": with_header(b"\r\n".join(b"X-%d: 1" % number for number in range(490))),
    "line-feeds": [PLAIN[0].replace(b"\r\n", b"\n")],
    "in-pieces": [PLAIN[0][:3], PLAIN[0][3 : -len(BODY) - 1], b"\n" + BODY[:5], BODY[5:]],
    "no-reason": with_status(b"HTTP/1.1 200"),
    "no-status": with_status(b"HTTP/1.1"),
    "no-version": with_status(b"HTTP 200 OK"),
    "lower-case": with_status(b"http/1.1 200 ok"),
    "version-2": with_status(b"HTTP/2.0 200 OK"),
    "version-1-2": with_status(b"HTTP/1.2 200 OK"),
    "spaces-in-status": with_status(b"HTTP/1.1   200   OK"),
    "status-joined": with_status(b"HTTP/1.1 200OK"),
    "reason-not-ascii": with_status(b"HTTP/1.1 200 Tr\xe8s bien"),
    "blank-line-first": with_status(b"\r\nHTTP/1.1 200 OK"),
    "mark-first": with_status(b"\xef\xbb\xbfHTTP/1.1 200 OK"),
    "no-head": [BODY, CLOSE],
    "continue": [b"HTTP/1.1 100 Continue\r\n\r\n", *PLAIN],
    "early-hints": [b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" + PLAIN[0]],
    "length-twice": with_header(LENGTH.strip()),
    "length-listed": with_length(b"%d, %d" % (len(BODY), len(BODY))),
    "length-a-word": with_length(b"many"),
    "length-negative": with_length(b"-1"),
    "length-empty": with_length(b""),
    "length-huge": with_length(b"9" * 30),
    "no-length": [OK + HTML + b"\r\n" + BODY, CLOSE],
    "stray-bytes": [PLAIN[0] + b"\r\n<!-- cached -->"],
    "chunks": [CHUNKED + b"\r\n" + CHUNKS],
    "chunks-in-pieces": [CHUNKED + b"\r\n" + SIZE, b"\r", b"\n" + BODY[:3], BODY[3:] + b"\r", b"\n0\r\n", b"\r\n"],
    "chunks-and-length": [CHUNKED + b"Content-Length: 3\r\n\r\n" + CHUNKS],
    "chunks-and-two-lengths": [CHUNKED + b"Content-Length: 3\r\nContent-Length: 4\r\n\r\n" + CHUNKS],
    "chunked-twice": [CHUNKED + b"Transfer-Encoding: Chunked\r\n\r\n" + CHUNKS],
    "chunk-size-padded": [CHUNKED + b"\r\n" + CHUNKS.replace(SIZE, b"00" + SIZE + b"  ", 1)],
    "chunk-extension": [CHUNKED + b"\r\n" + CHUNKS.replace(SIZE, SIZE + b" ; a=b", 1)],
    "chunk-line-feeds": [CHUNKED + b"\r\n" + CHUNKS.replace(b"\r\n", b"\n")],
    "chunk-trailer": [CHUNKED + b"\r\n" + CHUNKS[:-2] + b"no header\r\n\r\n"],
    "chunks-then-stray-bytes": [CHUNKED + b"\r\n" + CHUNKS + b"stray"],
    "chunked-in-1-0": [CHUNKED.replace(b"1.1", b"1.0") + b"\r\n" + BODY, CLOSE],
    "transfer-unknown": with_header(b"Transfer-Encoding: 8bit"),
    "coding-unknown": coded(b"utf-8", BODY),
    "gzip-then-stray-bytes": coded(b"gzip", gzip.compress(BODY) + b"\n<!-- cached -->"),
    "gzip-without-trailer": coded(b"gzip", gzip.compress(BODY)[:-8]),
    "gzip-wrong-checksum": coded(b"gzip", gzip.compress(BODY)[:-8] + bytes(8)),
    "deflate-bare": coded(b"deflate", zlib.compress(BODY)[2:-4]),
    "deflate-without-trailer": coded(b"deflate", zlib.compress(BODY)[:-4]),
    "redirect-without-end": [b"HTTP/1.1 302 Found\r\nLocation: /plain\r\n", CLOSE],
    "location-twice": moved(b"Location: /plain"),
    "redirect-with-bad-chunks": [moved(b"Transfer-Encoding: chunked")[0] + b"moved\r\n"],
    "cookie-control": moved(b"Set-Cookie: odd=a\x01b\r\nSet-Cookie: gate=1"),
    "cookie-not-utf-8": moved(b"Set-Cookie: gate=caf\xe9"),
    "cookie-no-name": moved(b"Set-Cookie: odd\r\nSet-Cookie: =x\r\nSet-Cookie: gate=1"),
    "cookie-json": moved(b'Set-Cookie: gate={"a": [1, 2]}'),
    "cookie-bad-attributes": moved(b"Set-Cookie: gate=1; Expires=never; Max-Age=soon; Version=x; Port=1; Domain="),
    "cookie-far-off": moved(b"Set-Cookie: gate=1; Max-Age=" + b"9" * 400),
    "cookie-too-long": moved(b"Set-Cookie: odd=" + b"x" * 20_000 + b"\r\nSet-Cookie: gate=1"),
}
CUT = {
    "length-too-great": with_length(b"999"),
    "no-last-chunk": [CHUNKED + b"\r\n" + CHUNKS[:-5], CLOSE],
    "gzip-halved": coded(b"gzip", gzip.compress(BODY + random.Random(1).randbytes(4000).hex().encode())[:2000]),
    "a-range": [PLAIN[0].replace(b"200 OK", b"206 Part\r\nContent-Range: bytes 0-%d/999" % (len(BODY) - 1))],
}
REFUSED = {
    "two-lengths": with_header(b"Content-Length: 3"),
    "null-in-header": with_header(b"X-Odd: a\0b"),
    "endless-head": with_header(b"X-Long: " + b"x" * 400_000),
    "another-protocol": [b"SSH-2.0-OpenSSH_9.2\r\n", b"\0", CLOSE],
    "nothing": [CLOSE],
    "not-chunks": [CHUNKED + b"\r\n" + BODY + b"\r\n"],
    "not-gzip": coded(b"gzip", BODY),
}
_MISSING = [b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"]


class _Handler(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            while head := b"".join(iter(lambda: self.rfile.readline().removeprefix(b"\r\n"), b"")):
                self.server.log.append((self.client_address, head))
                for number, piece in enumerate(self._answer(head)):
                    if piece is CLOSE:
                        return
                    time.sleep(0.02 * bool(number))
                    self.wfile.write(piece)

    def _answer(self, head):
        path, host = head.split()[1], head.lower().partition(b"host: ")[2].partition(b".")[0].decode()
        answer = self.server.answers[host]
        if path == b"/gated":
            cookie = b"gate=" + answer[0].partition(b"gate=")[2].partition(b"\r")[0].partition(b";")[0]
            return PLAIN if cookie in head and len(head) < 8000 else _MISSING
        return {b"/": answer, b"/plain": PLAIN}.get(path, _MISSING)


@contextmanager
def serving_bytes(answers):
    """`http://NAME.example/` gives the pieces `answers[NAME]`."""
    server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
    server.answers, server.log, server.daemon_threads, server.request_queue_size = answers, [], True, 128
    server.server_bind()
    server.server_activate()
    server.port = server.server_address[1]
    Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()
