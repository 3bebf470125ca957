"""The manual's commands, queries and tables are the product's."""

import re

import pytest

from tests.support.commands import ROOT, query
from tests.support.reference import reference
from webcensus.report.wording import REASONS
from webcensus.web.outcomes import Outcome

QUERIES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/queries.md").read_text(), re.S)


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


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([^):#]+)[#)]", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
