"""What a census needs beyond `web/soft_errors.py`, since it lacks an answer to a made-up URL beside each page."""

import re

from webcensus.web.soft_errors import BAD_NEWS, WORD

_MOST_MAIN_WORDS = 50
_SEPARATOR = re.compile(r"\s[-–—·»/]\s|\||::")
# Model-labelled: what else the title of an error page says.
_PADDING = re.compile(
    r"\b(?:error|errore|erro|erreur|fehler|fout|http|sorry|w?h?oops|we|the|that|this|was|is|it|ca|can|could|does|did"
    r"|couldn|doesn|requested|page|file|document|article|product|content|url|seite|die|wurde|la|p[aá]gina|sidan?|siden"
    r"|strony|stránka|sayfa|halaman|trang|страница|сторінку|ошибка|\w)\b|ページが?|页面|頁面|페이지를?|없?습니다"
)


def is_error_title(title: str, text: str) -> bool:
    """Whether a part of the title is bad news and nothing else. "How to mend a 404" is not, nor is a bare number."""
    parts = _SEPARATOR.split(title.lower())
    is_plain = any(
        BAD_NEWS.search(part) and not WORD.search(_PADDING.sub("", BAD_NEWS.sub(" ", part))) for part in parts
    )
    return is_plain and bool(set(BAD_NEWS.findall(f"{title} {text}".lower())) - {"404"} or "error" in title.lower())


def is_brief(main_text: str) -> bool:
    return len(WORD.findall(main_text)) <= _MOST_MAIN_WORDS
