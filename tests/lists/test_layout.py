import pytest

from webcensus.errors import Refused

A, B = "https://a.example/", "https://b.example/"
TWO_URL_COLUMNS = "id,Old URL,New URL\n1,a.example,b.example\n"


@pytest.mark.parametrize("heading", ["url", "Adresse im Netz", "ドメイン"])
@pytest.mark.parametrize("top", ["", "Federal sites\n", "Report,,\n,,\nExported,2024-01-02,\n\n", "# licence\n" * 300])
def test_titles_above_the_header_change_nothing(rows, top, heading):
    text = f"{top}{heading},kind\na.example,news\nb.example,\n"
    assert rows(text) == [(A, {"kind": "news"}), (B, {})]


def test_a_url_in_a_title_is_reported_and_is_no_seed(read):
    listing = read("Source:,https://data.example/\nkind,url\nnews,a.example\n")
    assert [(entry.typed.url, entry.labels) for entry in listing.entries] == [(A, {"kind": "news"})]
    assert listing.problems == ["seeds line 1: 'https://data.example/': above the header, so taken for a title"]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("#,url\n1,a.example\n", {"#": "1"}),
        ("# url,kind\na.example,news\n", {"kind": "news"}),
        (",url\n0,a.example\n", {"column_1": "0"}),
        ("url,2019,2020\na.example,5,6\n", {"2019": "5", "2020": "6"}),
        ("url,tag,tag\na.example,x,y\n", {"tag": "x", "column_3": "y"}),
        (" Kind , URL \n news , a.example \n", {"Kind": "news"}),
        ("kind,url\n#N/A,a.example\n", {"kind": "#N/A"}),
        ("url,kind\na.example,x\nurl,kind\n", {"kind": "x"}),
    ],
)
def test_labels_take_their_header_as_written(rows, text, labels):
    assert rows(text) == [(A, labels)]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("not a url\na.example\n", 1),
        ("htp//x\na.example\n", 1),
        ("1,n/a\n2,a.example\n", 1),
        ("intranet,TRUE\na.example,TRUE\n", 1),
        ("url,kind\nintranet,old\na.example,new\n", 2),
        ("Adresse,Art\nintranet,alt\na.example,neu\n", 2),
    ],
)
def test_an_unusable_first_row_is_not_taken_for_the_header(read, text, line):
    (problem,) = read(text).problems
    assert problem.startswith(f"seeds line {line}: ")


def test_columns_of_emails_dates_and_amounts_are_no_rivals(rows):
    text = "mail,day,size,flag,where\nann@b.example,01.02.2024,1.5GB,TRUE,a.example\n"
    assert [url for url, _ in rows(text)] == [A]


def test_a_few_names_like_hosts_are_no_rival(rows):
    assert len(rows("name,url\nLogin.gov,a.example\nNASA,b.example\nNOAA,c.example\n")) == 3


def test_two_url_columns_are_refused_by_name(read):
    with pytest.raises(Refused, match=r"'Old URL' \(column 2\), 'New URL' \(column 3\).*--column"):
        read(TWO_URL_COLUMNS)


def test_two_url_columns_without_a_header_are_refused_by_example(read):
    with pytest.raises(Refused, match=r"column 1 \(such as 'a.example'\), column 2 \(such as 'b.example'\)"):
        read("a.example,b.example\n")


def test_a_rival_that_starts_far_down_is_seen(read):
    with pytest.raises(Refused, match="more than one column"):
        read("old,new\n" + "a.example,\n" * 1000 + "a.example,b.example\n" * 1000)


@pytest.mark.parametrize("column", ["New URL", " new url", "3", "column_3"])
def test_the_column_is_chosen_by_name_or_number(rows, column):
    assert rows("Moves\n" + TWO_URL_COLUMNS, column) == [(B, {"id": "1", "Old URL": "a.example"})]


@pytest.mark.parametrize("column", ["link", "0", "4", ""])
def test_a_missing_column_is_refused_with_those_that_exist(read, column):
    with pytest.raises(Refused, match=r"has no column .*'id' \(column 1\), 'Old URL'"):
        read(TWO_URL_COLUMNS, column)


def test_a_name_that_two_columns_share_is_refused(read):
    with pytest.raises(Refused, match="Give --column a number"):
        read("url,URL\na.example,b.example\n", "url")


def test_a_chosen_column_without_urls_is_refused_with_a_reason(read):
    with pytest.raises(Refused, match=r"no usable URL.*line 2: '1': a number"):
        read(TWO_URL_COLUMNS, "id")


@pytest.mark.parametrize(
    "text", ["Site,prefix\nb.example,a.example\n", '[{"Site": "b.example", "prefix": "a.example"}]']
)
def test_label_columns_are_never_candidates(rows, text):
    assert rows(text, label_columns=["site"]) == [(A, {"Site": "b.example"})]


def test_a_label_column_serves_where_no_other_holds_urls(rows):
    assert rows("site,kind\na.example,news\n", label_columns=["site"]) == [(A, {"kind": "news"})]


@pytest.mark.parametrize(
    "text",
    [
        "host,url\nb.example,https://a.example/\n",
        "Our sites\n URL ;host\na.example;b.example\n",
        '[{"host": "b.example", "Url": "a.example"}]',
    ],
)
def test_a_column_headed_url_wins_over_its_rivals(rows, text):
    assert rows(text) == [(A, {"host": "b.example"})]


def test_a_list_of_paths_is_told_what_it_lacks(read):
    with pytest.raises(Refused, match="put the site in front"):
        read("Page path,Views\n/about,12\n/contact,3\n")
