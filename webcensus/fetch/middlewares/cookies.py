"""Cookies last for one chain of redirects: enough to pass a gate, too little to be tracked by."""

from scrapy import Request

from webcensus.fetch.visits import Turn
from webcensus.web.cookies import cookie_header, keep_cookie
from webcensus.web.headers import http_moment


def send_cookies(turn: Turn, request: Request) -> None:
    if turn.visit.chain and turn.visit.chain.cookies:
        turn.cookies = turn.visit.chain.cookies
        if header := cookie_header(turn.cookies, request.url):
            request.headers.setdefault("Cookie", header.encode(errors="surrogateescape"))


def keep_cookies(turn: Turn) -> None:
    capture = turn.capture
    if capture.redirect_to and turn.exchange and "set-cookie" in capture.headers:
        turn.cookies = turn.cookies or {}
        now = http_moment(capture.headers.get("date", "")) or capture.fetched_at  # the server's clock may be wrong
        for name, value in turn.exchange.received:
            if name.lower() == b"set-cookie":
                keep_cookie(turn.cookies, value.decode(errors="surrogateescape"), capture.url, now)
