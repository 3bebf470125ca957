import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.censuses import HOSTILE_TITLES
from tests.support.commands import query, webcensus
from tests.support.indexes import index_pages, page, urls_for
from webcensus.errors import CensusError
from webcensus.search.index_folder import current_folder, drop_index
from webcensus.search.indexing import indexed
from webcensus.search.searching import SearchIndex, checked_question
from webcensus.search.snippets import snippet_of
from webcensus.store.census import Census

TEXTS = {
    "run": "She runs along the high water mark.",
    "water": "The water is high today.",
    "hamlet": "To be, or not to be",
    "cafe": "Crème brûlée at the Café Straße, by Łukasz",
    "decomposed": "Une e\u0301tude dif\u00ad\ufb01cile",
    "greek": "Ο δρόμος για την Αθήνα",
    "russian": "Ёлка в Москве",
    "hindi": "हिन्दी भाषा",
    "arabic": "اللُّغَة العَرَبِيَّة",
    "tokyo": "東京都の天気はPythonで調べます",
    "kyoto": "京都の東にある寺のガイド",
    "korean": "서울에서 만나요",
    "thai": "ภาษาไทยง่าย",
    "long": "filler " * 30_000 + "needle",
}
PAGES = [
    *(page(f"http://a.example/{name}", text) for name, text in TEXTS.items()),
    page("http://a.example/titled", "Nothing more.", "Heron"),
    page("http://a.example/hidden", "heron", is_noindex=True),
    page("http://a.example/cited", "Plain words."),
    page("http://docs.b.example/guide/one", "kestrel one"),
    page("http://www.b.example/news/two", "kestrel two"),
    page("http://notb.example/three", "kestrel three", site="Tax office"),
    page("http://xn--bcher-kva.example/", "kestrel four"),
    page("http://c.example/", "osprey", "Copy", is_noindex=True),
    page("http://d.example/print/copy", "osprey", "Copy"),
    page("http://e.example/copy", "osprey", "Copy"),
    page("http://old.example/annual-report", None),
]
LINKS = [
    ("http://a.example/run", "http://a.example/cited", "bittern"),
    ("http://a.example/run", "http://a.example/moved", "egret"),
    ("http://a.example/run", "http://d.example/print/copy", "printable"),
    ("http://a.example/run", "http://a.example/hidden", "avocet"),
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    redirects = [("http://a.example/moved", "http://a.example/cited")]
    return index_pages(tmp_path_factory.mktemp("index"), PAGES, LINKS, redirects)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("RUNNING", "run"),
        ("high water zebra", "run water"),
        ('"high water"', "run"),
        ("“high waters” today", "run"),
        ('"high water', "run water"),
        ('"high water" "today"', ""),
        ('"today" mark', "water"),
        ('"to be or not to be"', "hamlet"),
        ("to be", "hamlet"),
        ("the heron", "titled"),
        ("creme brulee", "cafe"),
        ('"cafe strasse"', "cafe"),
        ("lukasz", "cafe"),
        ('"étude difficile"', "decomposed"),
        ("ΑΘΗΝΑ", "greek"),
        ("ΔΡΟΜΟΣ", "greek"),
        ("елка", "russian"),
        ("हिन्दी", "hindi"),
        ("العربية", "arabic"),
        ("東京", "tokyo"),
        ("京都", "tokyo kyoto"),
        ('"京都の東"', "kyoto"),
        ("寺", "kyoto"),
        ("ｶﾞｲﾄﾞ", "kyoto"),
        ("ｐｙｔｈｏｎ", "tokyo"),
        ("서울", "korean"),
        ("ไทย", "thai"),
        ("needle", "long"),
        ("bittern", "cited"),
        ("egret", "cited"),
        ("avocet", ""),
        ("printable", "copy"),
        ("annual", "annual-report"),
        ("kestrel site:b.example", "one two"),
        ("kestrel SITE:Docs.B.example", "one"),
        ("site:https://b.example/news/", "two"),
        ("site:docs.b.example site:notb.example", "one three"),
        ('kestrel site:"tax office"', "three"),
        ("kestrel site:nowhere.example", ""),
        ("site:b.example/" + "x" * 400, ""),
        ("site:b.example/" + "x" * 3000, ""),
        ("title:heron^2 AND (-[", "titled"),
        (" ".join(f"w{n}" for n in range(1000)) + " heron", "titled"),
        ("", ""),
        ('*?" "', ""),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_query_finds_these_pages_and_no_others(index, text, found):
    assert {url.rpartition("/")[2] for url in urls_for(index, text)} == set(found.split())


def test_site_takes_a_name_as_a_browser_shows_it(index):
    assert urls_for(index, "site:bücher.example") == ["http://xn--bcher-kva.example/"]


def test_more_of_the_words_rank_higher(index):
    assert urls_for(index, "water today")[0] == "http://a.example/water"
    assert urls_for(index, "東京都")[0] == "http://a.example/tokyo"


def test_duplicates_collapse_to_the_shortest_url_that_the_query_allows(index):
    [hit] = index.search(checked_question("osprey"), 10)
    assert (hit.url, hit.duplicates) == ("http://e.example/copy", 1)
    assert urls_for(index, "osprey site:d.example") == ["http://d.example/print/copy"]
    assert urls_for(index, "osprey site:c.example") == []


def test_a_page_without_a_title_gets_its_first_words_or_its_url(index):
    lines = [index.search(checked_question(text), 1)[0].line for text in ("today", "annual", "needle")]
    assert lines == ["The water is high today.", "http://old.example/annual-report", "filler " * 11 + "…"]


@pytest.mark.parametrize(
    ("text", "asked", "marked"),
    [
        ("Große Straße zum Café am Fluß", "cafe", "Große Straße zum [Café] am Fluß"),
        ("Flying ponies rerun; he runs.", "run pony fly", "[Flying] [ponies] rerun; he [runs]."),
        ("high tide, high water", '"high water"', "high tide, [high water]"),
        ("京都の東、東京都の天気", "東京都", "[京都]の東、[東京都]の天気"),
        ("owl " + "x " * 200 + "owl and lark", "owl lark", "… " + "x " * 24 + "[owl] and [lark]"),
        ("no such word", "owl", "no such word"),
    ],
)
def test_a_snippet_marks_the_words_as_the_page_wrote_them(text, asked, marked):
    pieces = snippet_of(text, checked_question(asked))
    assert "".join(f"[{each.text}]" if each.is_match else each.text for each in pieces) == marked


SYNTAX = st.sampled_from(['"', "site:", "http://", "a.example", "/", "water", "東京", " ", "\\", "\udcff", "\0", "["])


@given(st.lists(st.text() | SYNTAX).map("".join))
def test_any_text_is_a_query_and_any_text_has_a_snippet(index, text):
    question, page_text = checked_question(text), text.encode(errors="replace").decode()
    assert {hit.as_record(question)["url"] for hit in index.search(question, 5)} <= {each["url"] for each in PAGES}
    assert all(piece.text for piece in snippet_of(page_text, question))


def test_a_new_index_drops_what_is_gone_and_a_failed_build_keeps_the_old(tmp_path):
    index = index_pages(tmp_path, [page("http://a.example/1", "owl one"), page("http://a.example/2", "owl two")])
    census = Census(tmp_path)
    with pytest.raises(InterruptedError), indexed(census, census.database):
        raise InterruptedError
    assert len(urls_for(index, "owl")) == 2
    index_pages(tmp_path, [page("http://a.example/2", "owl two")])
    assert urls_for(index, "owl") == ["http://a.example/2"]
    assert len(list(census.index.glob("*/"))) == 1
    index_pages(tmp_path, [])
    assert urls_for(index, "owl") == []


@pytest.mark.parametrize(
    "damage",
    [
        drop_index,
        lambda census: shutil.rmtree(current_folder(census)),
        lambda census: (census.index / "current.json").write_text('{"format": 0, "folder": "ab"}'),
        lambda census: (census.index / "current.json").write_text("["),
        lambda census: [file.write_bytes(b"") for file in current_folder(census).glob("*.idx")],
    ],
)
def test_a_missing_old_or_damaged_index_asks_for_a_build_which_mends_it(tmp_path, damage):
    pages = [page("http://a.example/", "owl")]
    index_pages(tmp_path, pages)
    damage(Census(tmp_path))
    with pytest.raises(CensusError, match="Run `webcensus build"):
        urls_for(SearchIndex(Census(tmp_path)), "owl")
    assert urls_for(index_pages(tmp_path, pages), "owl") == ["http://a.example/"]


def test_the_index_of_a_build_holds_each_distinct_page_and_document_of_the_last_round(model_census):
    [(site,)] = query(model_census, "select site from sites order by pages desc limit 1")
    lines = webcensus("search", f"site:{site}", "--json", "--limit", 10_000, "--census", model_census).stdout
    found = list(map(json.loads, lines.splitlines()))
    expected = query(model_census, "select url from pages where site = ? and is_counted", site)
    assert sorted(each["url"] for each in found if not each["document_format"]) == sorted(url for (url,) in expected)
    texts = "select count(distinct if(words > 0, concat(title, text), url)) from documents where site = ?"
    assert [(sum(each["document_format"] == "pdf" for each in found),)] == query(model_census, texts, site)


def test_hostile_titles_stay_text_on_the_terminal(cases_census):
    search = ["search", "site:hostile.example", "--census", cases_census]
    plain, lines = webcensus(*search).stdout, webcensus(*search, "--json").stdout
    assert "\x1b" not in plain + lines
    assert set(HOSTILE_TITLES) <= {json.loads(line)["title"] for line in lines.splitlines()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "owl"], "no census"),
        (["search", "owl", "--limit", "0"], "--limit takes"),
        (["search", "owl " * 3000], "may have 10,000 characters"),
        (["search", "owl", "--seconds", "5"], "goes with --live"),
        (["search", "?", "--live", "--seed", "http://127.0.0.1:1/"], "needs a word"),
        (["search", "owl", "--live", "--seed", "http://127.0.0.1:1/", "--scope", "web"], "needs --contact"),
        (["build", "--skip", "search,report"], "not 'report'"),
        (["serve"], "no census"),
    ],
)
def test_wrong_usage_gets_one_clear_line_and_leaves_nothing_behind(tmp_path, arguments, message):
    [line] = webcensus(*arguments, status=2, cwd=tmp_path).stderr.splitlines()
    assert message in line
    assert list(tmp_path.iterdir()) == []
