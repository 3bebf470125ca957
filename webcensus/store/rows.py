"""The rows of `raw/`, as the program holds them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import IO, Any
from urllib.parse import quote

from webcensus.web import limits
from webcensus.web.headers import content_length
from webcensus.web.media import declared_type
from webcensus.web.outcomes import Outcome, outcome_of
from webcensus.web.page_fields import PageFields
from webcensus.web.sitemaps import may_be_a_sitemap
from webcensus.web.typed import spellings_of
from webcensus.web.url_keys import stateless_key
from webcensus.web.urls import absolute_url, clipped

_ASCII = bytes(range(128))
Bytes = bytes  # inside Capture, `bytes` is the column
NOT_LANDED = ("headers", "stream", "turn", "is_seed", "reads_documents", "keeps_content", "content")
ROW_BYTES = 1000
_LINK_BYTES = 150  # beside its URL
_HEADER_BYTES = 100  # beside its value
# Of these the last one counts. Any other that is repeated has a line for each value.
_SINGLE_HEADERS = frozenset(
    """
    content-language content-length content-range content-type date etag last-modified location refresh retry-after
    server
    """.split()  # noqa: SIM905
)


class Kind(StrEnum):
    """Why a URL was asked for."""

    CONTENT = "content"
    ROBOTS = "robots"
    SITEMAP = "sitemap"
    TIMEMAP = "timemap"
    INDEX = "index"  # a page of a CDX server's answer
    SOFT_404_CHECK = "soft_404_check"
    SITEMAP_GUESS = "sitemap_guess"  # until the answer turns out to be a sitemap
    RESOURCE = "resource"  # what a page embeds, such as an image or a script
    HTTPS_CHECK = "https_check"


GUESSES = frozenset({Kind.SOFT_404_CHECK, Kind.SITEMAP_GUESS, Kind.HTTPS_CHECK})
PROBES = GUESSES | {Kind.RESOURCE}  # a crawl lands these apart from the census, and no budget of pages counts them


class SeedSource(StrEnum):
    TYPED = "typed"
    LIST = "list"
    ARRIVAL = "arrival"  # where another seed turned out to lead


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(slots=True, repr=False)
class Capture(PageFields):
    """One request and its answer, or one decision not to send it."""

    url: str
    outcome: Outcome
    kind: Kind = Kind.CONTENT
    fetched_at: datetime = field(default_factory=now)
    url_key: str | None = None
    onward_key: str | None = None
    detail: str | None = None
    is_requested: bool = False
    seconds: float | None = None
    address: str | None = None
    status: int | None = None
    redirect_to: str | None = None
    media_type: str | None = None
    served_type: str | None = None  # before any sniffing; empty if the server gave none
    bytes: int | None = None
    server: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    response_headers: dict[str, str] | None = None  # less cookies and credentials
    certificate: Bytes | None = None  # the server's own, in DER, if this request began a connection

    is_page: bool = False
    is_truncated: bool = False
    reader_version: int | None = None  # of the code that read its page fields
    body_hash: str | None = None
    body: Bytes | None = None

    # Of a PDF or an Office file, which also has a title, text, words and links.
    document_format: str | None = None
    document_state: str | None = None
    page_count: int | None = None
    is_tagged: bool | None = None

    # With `--render`. The body is then the document that the browser ended with.
    is_rendered: bool = False
    served_body: Bytes | None = None
    missed_requests: int | None = None  # for scripts and their data, that were not sent or failed

    # What a later run needs to go on from here.
    depth: int | None = None
    hops: int = 0
    vouches: bool | None = None  # whether it has the text to clear its links of being a trap's
    next_check: str | None = None  # the soft-404 check that it prompted
    next_sitemap_guess: str | None = None
    is_settled: bool = False
    settles: tuple[str, ...] = ()
    rest_until: datetime | None = None

    # From archives, and from the census's own WARCs.
    imported_from: tuple[str, ...] | None = None  # the SHA-256 of its file, then of each census's part that held it
    archive_file: str | None = None
    archive_offset: int | None = None
    is_indexed: bool = False
    derivation: str | None = None  # `wat` if it has its links without its body, `wet` if its text
    is_revisit: bool = False
    record_id: str | None = None
    payload_digest: str | None = None
    refers_to_id: str | None = None
    refers_to_url: str | None = None
    refers_to_at: datetime | None = None
    pronom_id: str | None = None
    detected_type: str | None = None
    format_name: str | None = None
    format_version: str | None = None

    capture_id: str = ""
    run_id: str = ""
    round: int | None = None

    # Not landed: the answer as it came, for the pipelines to read.
    headers: dict[str, str] = field(default_factory=dict)
    stream: IO[Bytes] | None = None
    turn: Any = None
    is_seed: bool = False
    reads_documents: bool = False
    keeps_content: bool = False
    content: Bytes | None = None  # of a resource, unpacked, if its visit asked for that

    @property
    def counts_as_page(self) -> bool:
        is_other = self.kind is Kind.RESOURCE or self.document_state is not None
        return self.is_page or (self.outcome is Outcome.NOT_MODIFIED and not is_other)

    @property
    def may_be_a_sitemap_seed(self) -> bool:
        return self.is_seed and may_be_a_sitemap(self.media_type, self.url)

    @property
    def most_bytes(self) -> int:
        return limits.BYTES_BY_KIND.get(Kind.SITEMAP if self.may_be_a_sitemap_seed else self.kind, limits.BODY_BYTES)

    @property
    def weight(self) -> int:
        """Roughly the memory that it takes."""
        links = sum(_LINK_BYTES * len(each) + sum(map(len, each.urls)) for each in (self.links, self.relations))
        links += sum(_LINK_BYTES + len(each.url) for each in self.resources)
        headers = self.response_headers or {}
        notes = _HEADER_BYTES * len(headers) + sum(map(len, headers.values())) + len(self.certificate or b"")
        notes += len(self.element_ids or "") + len(self.fragment_links or "") + len(self.served_body or b"")
        return ROW_BYTES + notes + len(self.body or self.content or b"") + len(self.text or "") + links

    def note_head(self, status: int, pairs: "Iterable[tuple[Bytes, Bytes]]") -> None:
        headers = self.headers
        for raw_name, raw_value in pairs:
            name = raw_name.decode("latin-1").lower()
            value = quote(raw_value, _ASCII) if name == "location" else raw_value.decode(errors="replace")
            is_repeated = name in headers and name not in _SINGLE_HEADERS
            headers[name] = f"{headers[name]}\n{value}" if is_repeated else value
        target = absolute_url(headers["location"], self.url) if "location" in headers else None
        self.status, self.outcome = status, outcome_of(status, target is not None)
        if target and self.outcome is Outcome.REDIRECT:
            self.redirect_to = clipped(target)
        self.media_type = declared_type(headers.get("content-type"))
        self.served_type = self.media_type or ""
        if "content-encoding" not in headers:
            self.bytes = content_length(headers.get("content-length"))

    def name(self, capture_id: str, run_id: str, round_number: int | None) -> None:
        """Give it the ids and keys that it is landed under."""
        self.capture_id, self.run_id, self.round = capture_id, run_id, round_number
        self.url_key = stateless_key(self.url)
        self.onward_key = stateless_key(self.redirect_to or self.refresh_to or "")

    def __repr__(self) -> str:
        return f"<Capture {self.outcome} {self.url}>"


@dataclass(slots=True)
class Exchange:
    """An HTTP request and its answer as they crossed the wire, for a WARC."""

    sent: Mapping[str, str]
    status_line: str
    received: Sequence[tuple[bytes, bytes]]
    error_body: bytes | None = None  # of an answer that is no 2xx, if all of it was read
    error_start: bytes = b""  # as much of it as was read, still in its content coding


@dataclass(frozen=True, slots=True)
class Seed:
    url: str
    source: SeedSource
    is_bare: bool = False
    has_credentials: bool = False
    from_url: str | None = None
    labels: dict[str, str] = field(default_factory=dict)
    added_at: datetime = field(default_factory=now)
    round: int | None = None

    @property
    def spellings(self) -> list[str]:
        return spellings_of(self.url) if self.is_bare else [self.url]


@dataclass(frozen=True, slots=True)
class RunEvent:
    """A run lands one as it starts and one as it ends; a killed run has only the first."""

    run_id: str
    kind: str
    round: int | None
    started_at: datetime
    options: str
    version: str
    ended_at: datetime | None = None
    ending: str | None = None
    untried: int | None = None
