"""The ways in which a troubled site of the model web misbehaves."""

import asyncio
from itertools import count

from aiohttp import web

SLOW_SECONDS = 1.2


async def troubled_answer(trouble: str, request: web.BaseRequest) -> web.StreamResponse | None:
    """None where the site answers as a healthy one would."""
    if trouble == "slow":
        await asyncio.sleep(SLOW_SECONDS)
    if request.path == "/robots.txt":
        return web.Response(status=500) if trouble == "robots_failing" else None
    match trouble:
        case "silent":
            await asyncio.Event().wait()
        case "endless_paths":
            return web.Response(text='<a href="x/">deeper</a>', content_type="text/html")
        case "endless_calendar":
            month = int(request.query.get("month", 0))
            return web.Response(text=f'<a href="/?month={month + 1}">next</a>', content_type="text/html")
        case "endless_body":
            response = web.StreamResponse(headers={"Content-Type": "text/html"})
            await response.prepare(request)
            for line in count():
                await response.write(f"<p>line {line}".encode())
                await asyncio.sleep(0.1)
        case "looping":
            return web.Response(status=302, headers={"Location": "/ping" if request.path == "/pong" else "/pong"})
        case "failing":
            return web.Response(status=500)
        case "throttling":
            return web.Response(status=429, headers={"Retry-After": "3"})
        case "dropping" if request.transport:
            request.transport.abort()
            return web.Response()
    return None
