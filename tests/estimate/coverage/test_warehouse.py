from tests.support.commands import query


def test_the_demos_census_holds_all_of_its_random_sample_and_other_populations_stand_apart(model_census):
    [(pages,)] = query(model_census, "select value from statistics where name = 'pages'")
    rows = {name: rest for name, *rest in query(model_census, "select population, held, low, basis from coverage")}
    assert rows.pop("pages") == [pages, pages, "random_sample"]
    assert {"listed_urls", "walked_pages"} <= set(rows)
    assert {held for held, _, _ in rows.values()} == {None}


def test_without_evidence_the_terminal_says_so_and_names_a_command(cases_census):
    said = (cases_census.parent / "cases.txt").read_text()
    assert "and has no evidence of how many it missed" in said
    assert "webcensus crawl --render shells --census" in said
