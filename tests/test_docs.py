"""The manual's commands, queries and tables are the product's."""

import re

import pytest

from tests.support.commands import ROOT, query
from tests.support.reference import reference
from webcensus.web.outcome_words import REASONS
from webcensus.web.outcomes import Outcome

QUERIES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/queries.md").read_text(), re.S)
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in re.findall(r"(?m)^#+ (.*)", prose)}


def test_the_reference_is_the_commands_own_help():
    assert (ROOT / "docs/commands.md").read_text() == reference()


@pytest.mark.parametrize("number", range(10))
def test_each_of_the_ten_queries_finds_something(model_census, number):
    assert query(model_census, QUERIES[number])


def test_every_table_and_outcome_is_in_the_manual(model_census):
    tables, crawling = (ROOT / "docs/tables.md").read_text(), (ROOT / "docs/crawling.md").read_text()
    assert [name for (name,) in query(model_census, "show tables") if f"`{name}`" not in tables] == []
    limits = (ROOT / "docs/limits.md").read_text()
    assert [outcome for outcome in Outcome if f"`{outcome}`" not in crawling + limits or outcome not in REASONS] == []


@pytest.mark.parametrize("name", ["guide-researchers.md", "history.md"])
def test_the_queries_of_other_pages_run(model_census, name):
    queries = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / name).read_text(), re.S)
    assert any([query(model_census, each) for each in queries])  # noqa: C419 - every one must run


def test_examples_use_only_commands_and_options_that_exist():
    helps = dict(re.findall(r"## (\S+)\n\n```text\n(.*?)```", (ROOT / "docs/commands.md").read_text(), re.S))
    for page in set(PAGES) - {ROOT / "docs/architecture.md"}:  # it makes up an option, to show how to add one
        for command, rest in re.findall(r"(?m)(?:^|`|[$|] )webcensus ([a-z-]+)\b([^`#\n]*)", _code_of(page)):
            assert command in helps, f"{page.name}: {command}"
            options = set(re.findall(r"(?m)(?:^  |/ |-h, )(--[a-z-]+)", helps[command]))
            assert set(re.findall(r" (--[a-z-]+)", rest)) <= options, f"{page.name}: {command}{rest}"


def _code_of(page):
    return "\n".join(re.findall(r"```.*?```|`[^`]+`", page.read_text(), re.S))


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]+))?\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"](docs/{page.name}) |" not in readme] == []
