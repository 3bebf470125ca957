"""Censuses in earlier formats must open, whole. Never make one of these files anew."""

import json
import tarfile
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

from tests.support.commands import query, webcensus
from tests.support.stored_census import FOUND_LIVE, LOST, STORED, WORLD, figures_of
from webcensus.store.census import FORMAT

# Format 1's truth took every page URL for a page. These figures do not go by counted pages, so theirs still holds.
SAME_MEANING = [
    "urls",
    "unique_urls",
    "unique_urls_by_address",
    "lycos_urls",
    "servers",
    "unread_urls",
    "locked_urls",
    "urls_html_or_no_extension",
    "duplicate_pages",
    "sites",
    "sites_with_pages",
    "complete_sites",
]


@pytest.fixture(scope="module", params=range(1, FORMAT))
def census(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(f"format-{request.param}-")
    with tarfile.open(STORED / f"format-{request.param}.tar.xz") as packed:
        packed.extractall(folder, filter="data")
    (folder / "census/fields.csv").write_text("field,css\ntitle,title\n")
    webcensus("build", "--census", folder / "census")
    return folder / "census"


@pytest.fixture
def truth(census):
    stored = json.loads((census.parent / "truth.json").read_text())
    if census.parent.name.startswith("format-1-"):
        old = stored["statistics"]
        kept = {name: old[name] for name in SAME_MEANING} | {"page_urls": old["pages"]}
        stored["statistics"] = figures_of(replace(WORLD, has_habits=False, has_sound_documents=False)) | kept
    return stored


def test_every_table_of_raw_has_rows(census):
    later = ("traps", "sampled_pages")  # format 1 had none
    tables = [each for each in (census / "raw").glob("[!.]*") if each.name not in later]
    assert len(tables) >= 12
    assert [each.name for each in tables if not sum(pq.read_metadata(part).num_rows for part in each.iterdir())] == []


def test_it_builds_to_the_truth_of_its_web(census, truth):
    figures = dict(query(census, "select name, value from statistics"))
    assert {name: figures[name] for name in truth["statistics"]} == pytest.approx(truth["statistics"])
    assert dict(query(census, "select url, verdict from rot_checks")) == truth["verdicts"]


def test_nothing_that_it_gathered_is_lost(census):
    assert {period for (period,) in query(census, "select period from periods")} == {"2010", "round 1", "round 2"}
    assert {"chapman", "ip_sample", "walk"} <= {method for (method,) in query(census, "select method from estimates")}
    assert query(census, "select url, year(first_copy_at) from mementos") == [(LOST, 2009)]
    assert query(census, "select label, value from site_labels") == [("owner", "Archives")]
    assert json.loads(webcensus("search", "tide tables", "--json", "--census", census).stdout)["url"] == FOUND_LIVE


def test_its_pages_gain_their_languages(census):
    """Its web was all in English, whatever its sites declared."""
    [(language, share, misdeclared)] = query(
        census, "select language, share, declared_otherwise from detected_languages order by share desc limit 1"
    )
    [(declaring_others,)] = query(
        census, "select count_if(language != 'en') from pages where is_in_scope and is_counted"
    )
    assert (language, share > 0.9) == ("en", True)
    assert misdeclared == pytest.approx(declaring_others, rel=0.1)


def test_the_inventory_has_null_for_what_it_never_observed(census):
    columns = "has_hsts, has_csp, has_frame_protection, headers_seen_at, certificate_expires_at, certificate_issuer"
    assert query(census, f"select distinct {columns} from hosts") == [(None,) * 6]
    assert query(census, "select denominator, share from host_security where measure = 'csp'") == [(0, None)]


def test_its_finished_crawl_has_nothing_left_to_fetch(census):
    assert "Fetched 0 pages" in webcensus("crawl", "--no-build", "--census", census).stderr


def test_its_documents_have_null_for_what_was_never_observed(census):
    unseen = "state, title, text, words, page_count, is_tagged, links, is_noindex"
    assert query(census, f"select distinct format, bytes > 0, {unseen} from documents") == [("pdf", True, *[None] * 8)]


def test_its_pages_gain_their_resources_and_no_weights(census):
    """Every image of its web was one file, which nothing asked for."""
    with_images = query(census, "select url from pages where images > 0 and not is_from_live_search order by url")
    found = query(census, "select page_url, verdict, bytes from resources where url like '%/picture.png' order by 1")
    assert found == [(url, None, None) for (url,) in with_images] != []
    assert query(census, "select distinct bytes from page_weights") == [(None,)]


def test_its_pages_answer_a_field_that_was_written_since(census):
    titles = query(census, "select url, title from pages where title is not null and not is_from_live_search")
    assert len(titles) > 20
    assert sorted(query(census, "select url, value from page_fields")) == sorted(titles)
