"""Only an answer to GET or HEAD says what is at a URL. A WARC gives the method in a request record beside it."""

import re
from collections.abc import Iterator

from webcensus.archives.readers.records import Item, Record, Skip, Skipped

METHOD_BYTES = 16
_OTHER_METHOD = re.compile(rb"(?!GET |HEAD )[A-Z]+ ")


def without_requests(items: Iterator[Item]) -> Iterator[Item]:
    """Skips each request, and the answer to one of another method. Writers differ on which of the two comes first."""
    held = next(items, None)
    if held is None:
        return
    try:
        for item in items:
            following = Skipped(Skip.OTHER_METHOD) if _answers_other_method(item, held) else item
            yield Skipped(Skip.OTHER_METHOD) if _answers_other_method(held, item) else _unless_request(held)
            held = following
    except Exception:
        yield _unless_request(held)  # a fault further on must not cost a whole record
        raise
    yield _unless_request(held)


def _is_request(record: Record) -> bool:
    return record.fields["warc-type"].lower() == "request"


def _unless_request(item: Item) -> Item:
    return Skipped(Skip.BOOKKEEPING) if isinstance(item, Record) and _is_request(item) else item


def _answers_other_method(answer: Item, request: Item) -> bool:
    return (
        isinstance(request, Record)
        and isinstance(answer, Record)
        and _is_request(request)
        and not _is_request(answer)
        and _OTHER_METHOD.match(request.block) is not None
        and (_names(request, answer) or _names(answer, request))
    )


def _names(record: Record, other: Record) -> bool:
    return record.fields.get("warc-concurrent-to", "") == other.fields.get("warc-record-id")
