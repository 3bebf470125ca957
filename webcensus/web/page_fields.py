"""The one declaration of a page's fields. `page.py` reads them."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from zlib import crc32

from webcensus.web.links import Links
from webcensus.web.resources import Resource


@dataclass(slots=True, kw_only=True)
class PageFields:
    """What follows from a page's body. Each is a column of `raw/`, and builds fill it in for older pages."""

    charset: str | None = None
    title: str | None = None
    text: str | None = None
    words: int | None = None
    language: str | None = None
    detected_language: str | None = None
    description: str | None = None
    modified_at: datetime | None = None
    has_doctype: bool | None = None
    images: int | None = None
    scripts: int | None = None
    forms: int | None = None
    has_password_field: bool | None = None
    is_shell: bool | None = None
    has_fragment_routes: bool | None = None
    is_nofollow: bool = False
    is_noindex: bool = False
    canonical_url: str | None = None
    generator: str | None = None  # a line for each meta tag of that name
    element_ids: str | None = None  # see fragments.py
    fragment_links: str | None = None
    refresh_to: str | None = None
    stand_in: str | None = None  # what a short page may be in place of content; see walls.py
    short_text_hash: str | None = None
    links: Links = field(default_factory=Links)
    relations: Links = field(default_factory=Links)
    resources: tuple[Resource, ...] = ()


PAGE_FIELDS = tuple(each.name for each in fields(PageFields))
_REVISION = 4  # raise it when a field is read in another way
READER_VERSION = crc32(repr((_REVISION, PAGE_FIELDS)).encode()) >> 1
