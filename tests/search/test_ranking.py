"""Stems by language, identifiers, words in a row, folding, and snippets without menus."""

from random import Random

import pytest

from tests.support.indexes import index_pages, page, urls_for
from webcensus.search.near_copies import family_of
from webcensus.search.searching import checked_question


def prose(seed, words=120):
    random = Random(seed)
    return " ".join("".join(random.choices("bdgkmpz", k=6)) for _ in range(words))


def written(language, name, text):
    return page(f"http://{name}.example/{name}", text, detected_language=language)


LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv")
MENU, FOOTER = "Home Ferry times Lighthouse tours Contact us.", "Ferry and lighthouse company, all rights reserved."
OWN_TEXTS = {
    "sailings": f"{prose('lead')} The last ferry leaves at dusk. {prose('rest')}",
    **{name: f"{name} are noted here. {prose(name)}" for name in ("gulls", "ropes", "buoys", "nets")},
}
PAGES = [
    written("de", "houses", "Die alten Häuser stehen am Fluss"),
    written("de", "cats", "Eine Katze schläft"),
    written("fr", "horses", "Les chevaux et les lois publiées"),
    written("es", "news", "Más informaciones aquí"),
    written("ru", "books", "Новая книга о кошках"),
    written("en", "new", "A new TID for the die"),
    written("ja", "mixed", "新しい compilers を試す"),
    page("http://declared.example/declared", "Bücher", language="de-AT"),
    *(written("en", f"server{n}", "apache " * 3 + prose(n, 20)) for n in range(20)),
    written("fr", "serveur", "apache " + prose("serveur", 22)),
    written("en", "reference", f"{prose(1, 20_000)} Call Model.get_or_create() once. {prose(2)} os.path.join"),
    page("http://a.example/prose", "Get or create: get or create it. " * 9, "Get or create"),
    page("http://a.example/longer", "forget_or_create get_or_create_all"),
    page("http://a.example/parts", "Join a path to the os. " * 9, "Path os join"),
    written("en", "together", f"{prose(3)} spring tide {prose(4)}"),
    written("en", "scattered", f"tide {prose(5)} spring {prose(6, 60)} tide {prose(7, 58)} spring"),
    *(
        page(f"http://manual.example/{each}/install", f"sextant {prose(each, 100 + (each == 'en'))}", language=each)
        for each in LANGUAGES
    ),
    *(page(f"http://manual.example/v{n}/p{n}", f"sextant {prose('use')} version {n}", f"Use {n}") for n in range(10)),
    page("http://other.example/sextant", f"sextant {prose(8, 400)}"),
    *(page(f"http://port.example/{name}", f"{MENU} {text} {FOOTER}", "Port") for name, text in OWN_TEXTS.items()),
    page("http://alone.example/", f"Home Anchors Chains {prose(9, 40)} Our anchors hold in any sand. Call us."),
]
DOCUMENTS = [
    page("http://a.example/plan.pdf", "Dredging the harbour", "Plan", format="pdf"),
    page("http://a.example/dredging-locked.docx", None, format="docx"),
    page("http://a.example/hidden.pdf", "Dredging in secret", format="pdf", is_noindex=True),
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return index_pages(tmp_path_factory.mktemp("index"), PAGES, documents=DOCUMENTS)


def names_for(index, text):
    return [url.rpartition("/")[2] for url in urls_for(index, text, 30)]


def marked(index, text):
    question = checked_question(text)
    pieces = index.search(question, 1)[0].snippet(question)
    return "".join(f"[{each.text}]" if each.is_match else each.text for each in pieces)


@pytest.mark.parametrize(
    ("text", "found", "mark"),
    [
        ("Haus", "houses", "[Häuser]"),
        ('"altes haus"', "houses", "[alten Häuser]"),
        ("cheval", "horses", "[chevaux]"),
        ("publié", "horses", "[publiées]"),
        ("informacion", "news", "[informaciones]"),
        ("кошка", "books", "[кошках]"),
        ("новый", "books", "[Новая]"),
        ("Buch", "declared", "[Bücher]"),
        ("compiler", "mixed", "[compilers]"),
        ("die Katzen site:cats.example site:houses.example", "cats", "[Katze]"),
    ],
)
def test_a_page_is_stemmed_by_its_language(index, text, found, mark):
    assert names_for(index, text) == [found]
    assert mark in marked(index, text)


def test_one_languages_stem_finds_no_word_of_another(index):
    assert names_for(index, "news tide site:new.example") == []


def test_a_word_is_not_rare_for_being_on_a_page_in_a_rare_language(index):
    assert names_for(index, "apache")[20:] == ["serveur"]


@pytest.mark.parametrize("text", ["get_or_create", "GET_OR_CREATE()", '"get_or_create"', "os.path.join"])
def test_the_page_that_holds_an_identifier_comes_first_and_shows_it(index, text):
    assert names_for(index, text)[:2] == ["reference", "parts" if "." in text else "prose"]
    assert f"[{text.strip(chr(34) + '()').lower()}]" in marked(index, text)


def test_words_that_stand_together_beat_more_that_are_scattered(index):
    assert names_for(index, "spring tides") == ["together", "scattered"]
    assert names_for(index, "tide spring") == ["scattered", "together"]


def test_translations_and_near_copies_fold_unless_all_are_asked_for(index):
    results = index.results(checked_question("sextant"), 10)
    assert sorted(hit.similar for hit in results.hits) == [0, 9, 9]
    assert "http://manual.example/en/install" in [hit.url for hit in results.hits]
    assert (results.total, results.has_left_out, results.has_more) == (21, True, False)
    assert len(index.results(checked_question("sextant"), 30, folds=False).hits) == 21


def test_pages_that_share_only_a_template_do_not_fold(index):
    assert sorted(names_for(index, "lighthouse")) == sorted(OWN_TEXTS)


def test_pages_of_results_neither_skip_nor_repeat(index):
    question = checked_question("sextant apache")
    paged = [hit.url for offset in range(0, 30, 4) for hit in index.results(question, 4, offset).hits]
    assert paged == urls_for(index, "sextant apache", 30)
    assert len(paged) == 24


@pytest.mark.parametrize(
    ("url", "language", "is_kin"),
    [
        ("http://www.a.example/de/guide.html", "de", True),
        ("http://de.a.example/guide.html", "de", True),
        ("http://a.example/guide.de.html", "de", True),
        ("http://a.example/guide.html?lang=de", "de", True),
        ("http://a.example/pt-br/guide.html", "pt", True),
        ("http://a.example/cs-CZ/guide.html", "en", True),
        ("http://a.example/it/guide.html", "en", False),
        ("http://a.example/to-do/guide.html", "en", False),
        ("http://a.example/de/other.html", "de", False),
        ("http://a.example.de/guide.html", "de", False),
    ],
)
def test_a_translation_is_told_by_a_language_tag_in_its_url(url, language, is_kin):
    original = family_of("http://www.a.example/guide.html", "", ["en"], "en")
    assert (family_of(url, "", [language], "en") == original + 1) is is_kin


def test_a_snippet_comes_from_the_main_text(index):
    assert "The last [ferry] leaves" in marked(index, "ferry")
    assert marked(index, "gulls lighthouse").startswith("[gulls] are noted")
    assert "[Lighthouse tours]" in marked(index, '"lighthouse tours"')  # only the menu has what was demanded
    assert "Our [anchors] hold" in marked(index, "anchors")


def test_documents_are_found_and_marked(index):
    found = {hit.url: hit.document_format for hit in index.search(checked_question("dredge"), 10)}
    assert found == {"http://a.example/plan.pdf": "pdf", "http://a.example/dredging-locked.docx": "docx"}


def test_equal_scores_come_in_one_order_however_the_pages_lay(tmp_path):
    tied = [page(f"http://a.example/{'p' * (n % 3)}{n}", f"capstan {prose(n, 20)}") for n in range(10)]
    found = [urls_for(index_pages(tmp_path / str(step), tied[::step]), "capstan") for step in (1, -1)]
    assert found[0] == found[1]
    assert list(map(len, found[0])) == sorted(len(each["url"]) for each in tied)
