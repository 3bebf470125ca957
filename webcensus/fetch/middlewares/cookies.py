"""Cookies last for one chain of redirects: enough to pass a gate, too little to be tracked by."""

from scrapy import Request
from scrapy.http import Response
from scrapy.http.cookies import CookieJar

from webcensus.fetch.requests import turn_of


class ChainCookies:
    def process_request(self, request: Request) -> None:
        turn = turn_of(request)
        if turn.visit.chain and turn.visit.chain.cookies:
            turn.cookies = turn.visit.chain.cookies
            turn.cookies.add_cookie_header(request)

    def process_response(self, request: Request, response: Response) -> Response:
        turn = turn_of(request)
        if turn.capture.redirect_to and b"Set-Cookie" in response.headers:
            turn.cookies = turn.cookies or CookieJar()
            turn.cookies.extract_cookies(response, request)
        return response
