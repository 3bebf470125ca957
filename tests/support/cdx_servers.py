"""Stand-ins for CDX servers, as routes of `tests.support.server`."""

import gzip
import json
from urllib.parse import parse_qsl, quote_plus, urlsplit

from tests.support.server import Answer, text

NAMES = ["urlkey", "timestamp", "original", "mimetype", "statuscode", "digest", "length"]


def row(url, date="20100601120000", status="200", media_type="text/html"):
    return [url.partition("//")[2], date, url, media_type, status, "-", "9"]


def _asked(hit, rows):
    asked = dict(parse_qsl(urlsplit(hit.url).query))
    assert asked["matchType"] == "domain"
    first, last = asked.get("from", ""), asked.get("to", "9")
    under = [each for each in rows if f".{urlsplit(each[2]).hostname}".endswith("." + asked["url"])]
    return asked, sorted(each for each in under if first <= each[1] <= last)


def wayback(rows, most=3, *, has_numbered_pages=True):
    """As "Resumption Key" and "Pagination API" in the README of wayback-cdx-server say. `most` is its own limit."""

    def answer(hit):
        asked, found = _asked(hit, rows)
        if "showNumPages" in asked:
            return text("1\n") if has_numbered_pages else text("not supported", 400)
        left = [each for each in found if " ".join(each[:2]) >= asked.get("resumeKey", "")]
        page = left[: min(most, int(asked.get("limit", most)))]
        is_cut = len(page) < len(left) and asked.get("showResumeKey") == "true"
        ending = [[], [quote_plus(" ".join(page[-1][:2]) + "!")]] if is_cut else []
        body = json.dumps([NAMES, *page, *ending] if page else []).replace("], [", "],\n[")
        return Answer(gzip.compress(body.encode()), headers={"Content-Encoding": "gzip"}, media_type="application/json")

    return answer


def common_crawl(rows, most=3):
    def answer(hit):
        asked, found = _asked(hit, rows)
        if "showNumPages" in asked:
            return text(json.dumps({"pages": -(-len(found) // most) + 1, "pageSize": 5, "blocks": 9}))
        page = found[most * int(asked["page"]) :][:most]
        names = ["urlkey", "timestamp", "url", "mime", "status"]
        lines = "".join(json.dumps(dict(zip(names, each, strict=False))) + "\n" for each in page)
        return text(lines) if page else Answer('{"message": "No Captures found"}', 404, media_type="application/json")

    return answer
