import pytest

from webcensus.errors import Refused

A, B = "https://a.example/", "https://b.example/x"


@pytest.mark.parametrize(
    "text",
    [
        "a.example\nhttps://b.example/x",
        "a.example\r\nhttps://b.example/x\r\n",
        "a.example\rhttps://b.example/x\r",
        "\ufeffa.example\n\ufeffhttps://b.example/x\n\x1a",
        '# seeds, "new\n\na.example\n  # old.example\n \t\nhttps://b.example/x\n',
        "a.example  # first\nhttps://b.example/x # second\n",
        " A.EXAMPLE\xa0\n\tHTTPS://B.Example/x\u200b \n",
        '"a.example"\n"https://b.example/x"\n',
        "a.example,\nhttps://b.example/x,\n",
        ",,a.example,\n,,,\n,,https://b.example/x,\n",
        "URL\na.example\nhttps://b.example/x\n",
        "Our sites, 2024\n\nDomain name\na.example\nhttps://b.example/x\n",
        "site.url\na.example\nhttps://b.example/x\n",
        "<a.example>\n'https://b.example/x'\n",
    ],
)
def test_one_column_reads_like_a_clean_list(rows, text):
    assert rows(text) == [(A, {}), (B, {})]


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", ", ", " ; ", " | "])
@pytest.mark.parametrize("quote", ["", '"'])
def test_any_delimiter_gives_the_same_entries(rows, delimiter, quote):
    table = [("Kind", "URL"), ("news", "a.example"), ("shop", B)]
    text = "\n".join(delimiter.join(quote + cell + quote for cell in row) for row in table)
    assert rows(text) == [(A, {"Kind": "news"}), (B, {"Kind": "shop"})]


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", " "])
def test_ranks_without_a_header_become_labels(rows, delimiter):
    text = f"1{delimiter}a.example\n2{delimiter}{B}\n"
    assert rows(text) == [(A, {"column_1": "1"}), (B, {"column_1": "2"})]


def test_excels_hint_names_the_delimiter_and_counts_as_a_line(read):
    (entry,) = read("sep=^\nurl^kind\na.example^x,y;z\n").entries
    assert (entry.typed.url, entry.labels, entry.line) == (A, {"kind": "x,y;z"}, 3)


@pytest.mark.parametrize("header", ["", "url;name, in full\n"])
def test_commas_in_a_semicolon_file_stay_in_their_cells(rows, header):
    found = rows(f"{header}{B};Arts, Office of\n{B};Bees, Office of\n")
    assert [(url, *labels.values()) for url, labels in found] == [
        (B, "Arts, Office of"),
        (B, "Bees, Office of"),
    ]


@pytest.mark.parametrize(
    ("top", "urls"),
    [
        ("", [f"{A}map/1,2", B]),
        ("", [f"{A}1,2", f"{A}1,2,3", f"{A}p;v"]),
        ("", [f"{A}p;jsessionid=1", f"{B};jsessionid=2"]),
        ("", [f"{A}?ids=1,2&page=3"]),
        ("", [f"{A}?go=1,{B}", A, B]),
        ("url\n", [f"{A}1,2", f"{A}3,4"]),
        ("Old maps, all\nurl\n", [f"{A}1,2", f"{A}3,4"]),
        ("Sites, all\nurl\n", [f"{A}1,2", B]),
    ],
)
def test_urls_keep_their_own_commas_and_semicolons(rows, top, urls):
    assert rows(top + "\n".join(urls)) == [(url, {}) for url in urls]


def test_lines_that_read_both_ways_need_the_user_to_say(rows):
    text = f"{B},2019\n{A}y,2020\n"
    with pytest.raises(Refused, match=r"may be one URL, or columns.*--column 1"):
        rows(text)
    assert rows(text, "1") == [(B, {"column_2": "2019"}), (f"{A}y", {"column_2": "2020"})]


def test_words_after_a_url_are_not_glued_to_it(rows):
    with pytest.raises(Refused, match="may be one URL, or columns"):
        rows(f"URL Kind\n{B} news\n")


def test_one_line_that_must_be_cells_settles_the_rest(rows):
    assert [url for url, _ in rows(f"{B},1\n{B},2\na.example,3\n")] == [B, B, A]


def test_rows_may_leave_out_their_last_cells(rows):
    assert rows(f"url,note\na.example\n{B},old\na.example\n") == [(A, {}), (B, {"note": "old"}), (A, {})]


def test_a_cell_may_span_lines(read):
    first, second = read('url,note\na.example,"one\n# two"\nb.example,\n').entries
    assert (first.line, first.labels, second.line) == (2, {"note": "one\n# two"}, 4)


def test_an_unclosed_quote_does_not_swallow_the_lines_below(read):
    listing = read('url,note\na.example,"open\nb.example,x\nc.example,"y, z"\n')
    assert [entry.labels["note"] for entry in listing.entries] == ['"open', "x", "y, z"]


def test_a_url_cut_by_its_own_unquoted_comma_is_reported(read):
    listing = read(f"kind,url\nx,a.example\ny,{B}/1,2\nz,a.example\n")
    assert [entry.line for entry in listing.entries] == [2, 4]
    assert "line 3" in listing.problems[0]
    assert "double quotes" in listing.problems[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings_give_the_same_text(rows, encoding):
    text = "url\tname\r\nbücher.example\tBücher für Köln\r\n"
    assert rows(text.encode(encoding)) == [("https://xn--bcher-kva.example/", {"name": "Bücher für Köln"})]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("note", ["<meta charset=windows-1251>", "€", "£5", "Tromsø", "España"])
def test_no_note_sways_the_encoding(rows, caplog, encoding, note):
    assert rows(f"url,note\n{A}café,{note}\n".encode(encoding)) == [(f"{A}caf%C3%A9", {"note": note})]
    assert bool(caplog.messages) == (encoding == "cp1252")


def test_another_code_page_is_not_misread_in_silence(read, caplog):
    read("a.example;Министерство\n".encode("cp1251"))
    assert caplog.messages == ["seeds is read as windows-1252. If that is wrong, save it as UTF-8."]


def test_a_cell_may_hold_a_url_on_each_of_its_lines(rows):
    assert rows(f'kind,url\nnews,"a.example\n{B}"\n') == [(A, {"kind": "news"}), (B, {"kind": "news"})]
