"""Three questions for the model web, one in each language, and what each page would answer."""

from collections.abc import Mapping

from webcensus.demo.resources import Page

FIELDS_CSV = """field,css,xpath,regex
declared language,html::attr(lang),,
search form,,//form[input/@name='q']/@action,
title's first word,,,<title>([^ <]+)
"""


def page_fields(pages: Mapping[str, Page]) -> set[tuple[str, str, str]]:
    """Each is a URL, a field and its value."""
    return {
        (url, field, value)
        for url, page in pages.items()
        for field, value in (
            ("declared language", page.language),
            ("search form", "/search" * page.has_form),
            ("title's first word", " ".join(page.title).partition(" ")[0]),
        )
        if value and page.is_html
    }
