"""Cookies last for one chain of redirects: enough to pass a gate, too little to be tracked by."""

from scrapy import Request
from scrapy.http import Response
from scrapy.http.cookies import CookieJar

from webcensus.fetch.visits import Turn


def send_cookies(turn: Turn, request: Request) -> None:
    if turn.visit.chain and turn.visit.chain.cookies:
        turn.cookies = turn.visit.chain.cookies
        turn.cookies.add_cookie_header(request)


def keep_cookies(turn: Turn, request: Request, response: Response) -> None:
    if turn.capture.redirect_to and b"Set-Cookie" in response.headers:
        turn.cookies = turn.cookies or CookieJar()
        turn.cookies.extract_cookies(response, request)
