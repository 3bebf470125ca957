"""The read-only web application. Nothing here can fetch: the live search is for the command line alone."""

import re
from collections.abc import Iterable
from functools import partial
from mimetypes import guess_type
from typing import Any

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from webcensus.errors import CensusError
from webcensus.report.contents import LISTS
from webcensus.report.frame import Frame
from webcensus.report.server.host_check import HostCheck
from webcensus.report.server.published import list_as_csv, list_page, site_page
from webcensus.report_parts import RowList
from webcensus.search import served
from webcensus.search.searching import MOST_RESULTS, SearchIndex
from webcensus.store.census import Census
from webcensus.store.files import UNFINISHED

_MOST_A_REQUEST = 100
_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",  # a result's site must not learn the query
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "X-Frame-Options": "SAMEORIGIN",
}
_POLICY = "form-action 'self'"  # each page holds the rest of its policy


def application(census: Census, listens_on: str, other_names: Iterable[str]) -> ASGIApp:
    census.options()  # refuses a newer format
    if not census.exists:
        raise census.missing()
    views = _Views(census)
    pages = {"/search": views.search, "/trend": views.trend, "/site": views.site} | {
        f"/{name}": partial(views.rows, rows) for name, rows in LISTS.items()
    }
    routes = [
        *(Route(path + ending, view) for path, view in pages.items() for ending in (".html", "")),
        *(Route(f"/{name}.csv", partial(views.csv, rows)) for name, rows in LISTS.items()),
        Route("/", lambda request: (views.search if "q" in request.query_params else views.file)(request)),
        Route("/{path:path}", views.file),
    ]
    # Pages link to one another by relative addresses, so the same site stands at the top and under /report/.
    routes = [
        Route("/api/search", views.search_api),
        Route("/api/trend", views.trend_api),
        Route("/site/{name:path}", views.site),
        Route("/report", lambda _: RedirectResponse("/report/")),
        *(Route(f"/report{route.path}", route.endpoint) for route in routes),
        *routes,
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: views.error, CensusError: views.error})
    app.router.redirect_slashes = False
    return HostCheck(app, listens_on, other_names)


class _Views:
    def __init__(self, census: Census) -> None:
        self._census, self._index = census, SearchIndex(census)

    def search(self, request: Request) -> Response:
        page = _number(request, "page", 1, 1, served.LAST_PAGE)
        return self._page("search", served.search_page(self._index, request.query_params, page))

    def trend(self, request: Request) -> Response:
        return self._page("trend", served.trend_page(self._index, request.query_params))

    def search_api(self, request: Request) -> Response:
        limit = _number(request, "limit", served.A_PAGE, 1, _MOST_A_REQUEST)
        offset = _number(request, "offset", 0, 0, MOST_RESULTS)
        return _json(served.search_answer(self._index, request.query_params, limit, offset))

    def trend_api(self, request: Request) -> Response:
        return _json(served.trend_answer(self._index, request.query_params))

    def rows(self, rows: RowList, request: Request) -> Response:
        return _html(list_page(self._census, rows, _filters(request), _number(request, "page", 1, 1, 10_000_000)))

    def csv(self, rows: RowList, request: Request) -> Response:
        headers = _HEADERS | {"Content-Disposition": f'attachment; filename="{rows.name}.csv"'}
        file = list_as_csv(self._census, rows, _filters(request))
        chunks = iter(partial(file.read, 1 << 20), b"")
        return StreamingResponse(chunks, 200, headers, "text/csv", BackgroundTask(file.close))

    def site(self, request: Request) -> Response:
        # Links use the query, because a browser would resolve the dots and slashes of a name in the path.
        name = request.path_params.get("name") or request.query_params.get("name", "")
        if not (page := site_page(self._census, name)):
            raise HTTPException(404, "The census knows no such site.")
        return _html(page)

    def file(self, request: Request) -> Response:
        name = request.path_params.get("path", "")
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
        response = _html(Frame.of_last_build(self._census).page("problem.html", "", base="/", message=message))
        response.status_code = status
        response.headers.update(headers)
        return response

    def _page(self, name: str, shown: dict[str, Any]) -> Response:
        response = _html(Frame.of_last_build(self._census).page(f"{name}.html", name, **shown))
        response.status_code = 400 if "error" in shown else 200
        return response


def _json(answer: dict[str, Any]) -> Response:
    return JSONResponse(answer, 400 if "error" in answer else 200, _HEADERS)


def _html(page: str) -> Response:
    return HTMLResponse(page.encode(errors="replace"), headers=_HEADERS | {"Content-Security-Policy": _POLICY})


def _filters(request: Request) -> dict[str, str]:
    if any("\0" in value for value in request.query_params.values()):
        raise HTTPException(400, "A filter cannot hold a null character.")
    return dict(request.query_params)


def _number(request: Request, name: str, default: int, least: int, most: int) -> int:
    text = request.query_params.get(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise HTTPException(400, f"{name} takes a whole number from {least} to {most:,}, not '{text[:40]}'.")
    return int(text)
