"""The read-only web application. Nothing here can fetch: the live search is for the command line alone."""

import re
from collections.abc import Iterable
from mimetypes import guess_type
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from webcensus.errors import CensusError, Refused
from webcensus.report.server.host_check import HostCheck
from webcensus.report.server.site_pages import site_page, sites_named
from webcensus.search.queries import Question
from webcensus.search.searching import MOST_RESULTS, SearchIndex, checked_question
from webcensus.search.snippets import line_for, snippet_of
from webcensus.store.census import Census
from webcensus.store.files import UNFINISHED
from webcensus.templating import page_templates
from webcensus.web.urls import is_fetchable

_A_PAGE, _MOST_A_REQUEST = 10, 100
_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",  # a result's site must not learn the query
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "X-Frame-Options": "SAMEORIGIN",
}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; base-uri 'none'"


def application(census: Census, listens_on: str, other_names: Iterable[str]) -> ASGIApp:
    census.options()  # refuses a newer format
    if not census.exists:
        raise Refused(f"There is no census in {census.shown}. Run `{census.command('crawl')}`.")
    views = _Views(census)
    routes = [
        Route("/", views.search),
        Route("/search", views.search),
        Route("/api/search", views.search_api),
        Route("/sites", views.sites),
        Route("/site/{name:path}", views.site),
        Route("/site", views.site),
        Route("/report", lambda _: RedirectResponse("/report/")),
        Route("/report/{path:path}", views.report),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: views.error, CensusError: views.error})
    app.router.redirect_slashes = False
    return HostCheck(app, listens_on, other_names)


class _Views:
    def __init__(self, census: Census) -> None:
        self._census, self._index = census, SearchIndex(census)
        self._templates = page_templates()
        self._templates.globals |= {"snippet_of": snippet_of, "line_for": line_for, "is_fetchable": is_fetchable}

    def search(self, request: Request) -> Response:
        text, question = _asked(request)
        page = _number(request, "page", 1, 1, MOST_RESULTS // _A_PAGE)
        hits = self._index.search(question, _A_PAGE + 1, (page - 1) * _A_PAGE)
        has_more = bool(hits[_A_PAGE:]) and page < MOST_RESULTS // _A_PAGE
        shown = {"hits": hits[:_A_PAGE], "first": (page - 1) * _A_PAGE + 1, "page": page, "has_more": has_more}
        return self._page("search", query=text, question=question, size=self._index.searcher().num_docs, **shown)

    def search_api(self, request: Request) -> Response:
        text, question = _asked(request)
        limit = _number(request, "limit", _A_PAGE, 1, _MOST_A_REQUEST)
        hits = self._index.search(question, limit, _number(request, "offset", 0, 0, MOST_RESULTS))
        return JSONResponse({"query": text, "results": [hit.as_record(question) for hit in hits]}, headers=_HEADERS)

    def sites(self, request: Request) -> Response:
        part, page = request.query_params.get("name", "").strip(), _number(request, "page", 1, 1, 1_000_000)
        return self._page("sites", part=part, page=page, **sites_named(self._census, part, page))

    def site(self, request: Request) -> Response:
        # Links use the query, because a browser would resolve the dots and slashes of a name in the path.
        name = request.path_params.get("name") or request.query_params.get("name", "")
        page = _number(request, "page", 1, 1, 1_000_000)
        if not (shown := site_page(self._census, name, page)):
            raise HTTPException(404, "The census knows no such site.")
        return self._page("site", page=page, **shown)

    def report(self, request: Request) -> Response:
        name = request.path_params["path"]
        try:
            folder = self._census.report.resolve()
            file = (folder / (name + "index.html" * (name[-1:] in ("", "/")))).resolve()
            is_hidden = file.name.endswith(UNFINISHED) or any(part[0] == "." for part in file.relative_to(folder).parts)
            if not is_hidden and file.is_file():
                # Read in one go, so that a build cannot replace it between its length and its bytes.
                return Response(file.read_bytes(), headers=_HEADERS, media_type=guess_type(file.name)[0])
        except (OSError, ValueError, RuntimeError):  # ValueError: it lies outside the folder
            pass
        raise HTTPException(404, "The report has no such file.")

    def error(self, request: Request, error: Exception) -> Response:
        status, message, headers = 503, str(error), {}
        if isinstance(error, HTTPException):
            status, message, headers = error.status_code, error.detail, dict(error.headers or {})
        if request.scope["path"].startswith("/api/"):
            return JSONResponse({"error": message}, status, _HEADERS | headers)
        response = self._page("problem", message=message)
        response.status_code = status
        response.headers.update(headers)
        return response

    def _page(self, template: str, /, **shown: Any) -> Response:
        frame = {"census": self._census.path.name, "has_atlas": (self._census.report / "atlas.html").exists()}
        page = self._templates.get_template(f"served_{template}.html").render({"query": ""} | frame | shown)
        return HTMLResponse(page.encode(errors="replace"), headers=_HEADERS | {"Content-Security-Policy": _POLICY})


def _asked(request: Request) -> tuple[str, Question]:
    text = request.query_params.get("q", "")
    try:
        return text, checked_question(text)
    except Refused as error:
        raise HTTPException(400, str(error)) from None


def _number(request: Request, name: str, default: int, least: int, most: int) -> int:
    text = request.query_params.get(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise HTTPException(400, f"{name} takes a whole number from {least} to {most:,}, not '{text[:40]}'.")
    return int(text)
