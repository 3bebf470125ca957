"""What a URL of the model web answers. A page knows its own measures, because it is built from them."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Literal

from webcensus.demo.documents import Pdf
from webcensus.demo.words import NUMERALS

# Why a faultless crawler need not follow a link. Beyond an endless one lies only more of a trap.
Unfollowed = Literal["action", "nofollow", "endless"]


@dataclass(frozen=True)
class Anchor:
    href: str  # as written
    url: str  # where it leads
    word: str
    unfollowed: Unfollowed | None = None

    @property
    def markup(self) -> str:
        rel = ' rel="nofollow"' * (self.unfollowed == "nofollow")
        return f'<a href="{escape(self.href)}"{rel}>{self.word}</a>'


@dataclass(frozen=True)
class Embed:
    url: str
    kind: str
    markup: str = ""  # none if a style sheet, or the markup of another, names it
    is_loaded: bool = True


@dataclass(frozen=True)
class Page:
    tokens: tuple[str, ...]
    title: tuple[str, ...] = ()
    anchors: tuple[Anchor, ...] = ()
    is_html: bool = True
    images: int = 0
    has_doctype: bool = False
    has_form: bool = False
    language: str = "en"  # as declared
    charset: str = "utf-8"
    canonical: str | None = None
    aside: tuple[str, ...] = ()  # shown, but no part of the main text
    has_script: bool = False
    is_noindex: bool = False
    uncounted: Literal["trap", "soft_404", "utility"] | None = None  # a copy is known only beside its original
    written_in: str = "en"
    description: str | None = None
    modified_on: str | None = None
    embeds: tuple[Embed, ...] = ()  # beside its images and its script

    @property
    def is_misdeclared(self) -> bool:
        return self.is_html and not self.language.startswith(self.written_in)

    @property
    def media_type(self) -> str:
        return "text/html" if self.is_html else "text/plain"

    @property
    def shown(self) -> tuple[str, ...]:
        return (*self.tokens, *(anchor.word for anchor in self.anchors), *self.aside)

    @property
    def words(self) -> int:
        return sum(token not in NUMERALS for token in (*self.title, *self.shown))

    @cached_property
    def body(self) -> bytes:
        text = " ".join(self.tokens)
        if not self.is_html:
            return text.encode(self.charset)
        pieces = (
            "<!DOCTYPE html>\n" * self.has_doctype,
            f'<html lang="{self.language}"><head>',
            f"<title>{' '.join(self.title)}</title>" * bool(self.title),
            f'<link rel="canonical" href="{self.canonical}">' * bool(self.canonical),
            '<meta name="robots" content="noindex">' * self.is_noindex,
            f'<meta name="description" content="{self.description}">' * bool(self.description),
            f'<meta property="article:modified_time" content="{self.modified_on}">' * bool(self.modified_on),
            "<style>p { margin: 1em }</style></head>\n<body>",
            f"<p>{escape(text)}</p>",
            '<img src="/picture.png" alt="">' * self.images,
            '<form action="/search"><input name="q"></form>' * self.has_form,
            "<ul>",
            *(f"<li>{anchor.markup}</li>" for anchor in self.anchors),
            "</ul>",
            f"<aside>{' '.join(self.aside)}</aside>" * bool(self.aside),
            '<div id="root"></div><script src="/app.js"></script>' * self.has_script,
            *(each.markup for each in self.embeds),
            "</body></html>\n",
        )
        return "".join(pieces).encode(self.charset)


@dataclass(frozen=True)
class Redirect:
    url: str
    status: int = 301


@dataclass(frozen=True)
class Document:
    """Anything else: robots.txt, a sitemap or an error."""

    status: int = 200
    media_type: str = "text/html"
    body: bytes = b""


Resource = Page | Redirect | Pdf | Document

MISSING = Document(404, body=b"<title>Not found</title>")
FORBIDDEN = Document(403, body=b"<title>Members only</title>")
