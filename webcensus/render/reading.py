"""From a rendering to the fields of its page's capture."""

from dataclasses import replace
from io import BytesIO

from webcensus.pipelines.contents import note_wall
from webcensus.pipelines.read import ReadPipeline
from webcensus.render.browser import Rendering
from webcensus.render.requests import DATA
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import Outcome, is_passing
from webcensus.web.page_fields import PAGE_FIELDS
from webcensus.web.resources import SCRIPT
from webcensus.web.sites import site_of
from webcensus.web.urls import absolute_url, host_of

_READ = (*PAGE_FIELDS, "outcome", "is_page", "is_truncated", "is_rendered", "body", "body_hash", "served_body")
# The page got what any visitor would get.
_ANSWERED = {Outcome.OK, Outcome.REDIRECT, Outcome.ERROR_STATUS, Outcome.NO_SUCH_HOST}


async def rendered_capture(served: Capture, rendering: Rendering, reader: ReadPipeline) -> Capture:
    """A copy of `served`, read from the document that the browser ended with. It has no body if it cannot be read."""
    assert rendering.html is not None
    # In the page's own encoding, on which the queries of its links depend.
    charset = served.charset or "utf-8"
    body = BytesIO()
    body.write(rendering.html.encode(charset, "xmlcharrefreplace"))
    headers = {name: value for name, value in served.headers.items() if name != "content-encoding"}
    headers["content-type"] = f"{served.media_type}; charset={charset}"
    if moves_to := _moves_to(served, rendering):
        headers["refresh"] = f"0; url={moves_to}"
    # A script cannot take back what the server told robots.
    told = "nofollow\n" * served.is_nofollow + "noindex\n" * served.is_noindex
    headers["x-robots-tag"] = told + headers.get("x-robots-tag", "")
    drawn = replace(served, headers=headers, body=None, is_page=False, is_seed=False)
    drawn.is_rendered, drawn.served_body = True, served.body
    await reader.read(drawn, body)
    note_wall(drawn)
    return drawn


def _moves_to(served: Capture, rendering: Rendering) -> str | None:
    """A made-up URL that a router sends on has shown another page, as it has after a redirect."""
    is_sent_on = served.kind is Kind.SOFT_404_CHECK and rendering.url != served.url
    target = rendering.moves_to or (rendering.url if is_sent_on else "")
    return absolute_url(target) if target.startswith(("http:", "https:")) else None


async def take_in(capture: Capture, rendering: Rendering, reader: ReadPipeline, *, is_first_try: bool) -> None:
    """Make the served page's capture that of the rendered one, or note why it cannot be."""
    is_empty = bool(capture.is_shell) or "#" in capture.url
    drawn = None if rendering.html is None else await rendered_capture(capture, rendering, reader)
    if drawn is None or drawn.body is None:
        capture.outcome, capture.is_truncated = Outcome.RENDER_CAP, True
        capture.detail = rendering.fault or "the rendered document is too large to read"
        capture.is_page &= not is_empty  # or a shell would take the place of what an earlier round rendered
        return
    for name in _READ:
        setattr(capture, name, getattr(drawn, name))
    missed = [answer for request, answer in rendering.loads if request.kind in (SCRIPT, DATA) and _is_missed(answer)]
    capture.missed_requests = len(missed)
    site = site_of(host_of(capture.url))
    own = [each for each in missed if site_of(host_of(each.url)) == site and each.outcome != Outcome.NOT_REQUESTABLE]
    vital = (missed if capture.is_shell else own) if is_empty and capture.outcome is Outcome.OK else []
    passing = [each for each in vital if is_passing(each.outcome, each.status)]
    if example := next(iter(passing or vital or missed), None):
        capture.detail = f"drawn without {example.url[:150]}: {example.detail or example.status or example.outcome}"
    if passing and (capture.is_shell or is_first_try):
        capture.outcome, capture.is_page = Outcome.SCRIPT_FAILURE, False
    capture.is_truncated |= bool(vital)


def _is_missed(answer: Capture) -> bool:
    return answer.outcome not in _ANSWERED or answer.is_truncated or is_passing(answer.outcome, answer.status)
