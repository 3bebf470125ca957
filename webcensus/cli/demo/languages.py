"""The languages, descriptions and dates that the demo found, beside those that the model web wrote."""

from webcensus.cli.terminal import show
from webcensus.demo.survey import Survey
from webcensus.store.census import Census
from webcensus.store.publish import open_published

_PAGES = """
    select url, detected_language, is_language_misdeclared, description, modified_at::date::varchar
    from pages where is_in_scope and is_counted
"""


def show_languages(census: Census, web: Survey) -> None:
    with open_published(census) as warehouse:
        found = [(web.pages[url], *row) for url, *row in warehouse.execute(_PAGES).fetchall() if url in web.pages]
    right = sum(page.written_in == language for page, language, *_ in found)
    unsure = sum(language is None for _, language, *_ in found)
    flagged = [bool(flag) for page, _, flag, *_ in found if page.is_misdeclared]
    stated = [(page.description, page.modified_on) == tuple(row[2:]) for page, *row in found if page.description]
    show(
        f"Languages of the {len(found)} pages: {right} right, {len(found) - right - unsure} wrong, {unsure} unsure. "
        f"Found {sum(flagged)} of the {len(flagged)} that declare another, "
        f"and {sum(stated)} of {len(stated)} descriptions and dates."
    )
