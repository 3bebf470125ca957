import pytest

from webcensus.errors import Refused


def test_entries_keep_their_order_their_repeats_and_their_lines(read):
    entries = read("b.example\n\n# note\nhttp://a.example\nb.example\n").entries
    assert [(entry.line, entry.typed.url, entry.typed.is_bare) for entry in entries] == [
        (1, "https://b.example/", True),
        (4, "http://a.example/", False),
        (5, "https://b.example/", True),
    ]


def test_three_unusable_lines_among_500_are_all_named(read):
    lines = [f"site{number}.example" for number in range(500)]
    lines[6], lines[249], lines[499] = "http://[your-host/", "Total", "mailto:ann@a.example"
    listing = read("\n".join(lines))
    assert len(listing.entries) == 497
    assert listing.problems == [
        "seeds line 7: 'http://[your-host/': not a URL or host name",
        "seeds line 250: 'Total': a word, number or date, not a host name",
        "seeds line 500: 'mailto:ann@a.example': only http, https, ftp and gopher URLs can be fetched",
    ]


@pytest.mark.parametrize(
    "line",
    [
        *("TRUE", "n/a", "N.A.", "-", "42", "1.5", "1.5e3", "2.5M", "10:30", "ann@a.example", "/about"),
        *("http://b.example/ (old site)", "b.example/news/ - closed"),
        *("2024-01-02", "01/02/2024", "01.02.2024", "2024-01-02T10:00", "2-Jan-24", "#N/A"),
        *("c.example\td.example", "c.example,d.example", "https://c.example/ https://d.example/"),
    ],
)
def test_what_is_no_host_is_reported(read, line):
    listing = read(f"a.example\n{line}\nb.example\n")
    assert [entry.line for entry in listing.entries] == [1, 3]
    assert [problem.split(":")[0] for problem in listing.problems] == ["seeds line 2"]


@pytest.mark.parametrize(
    ("line", "url"),
    [
        ("localhost", "https://localhost/"),
        ("http://intranet", "http://intranet/"),
        ("intranet:8080/x", "https://intranet:8080/x"),
        ("192.0.2.1", "https://192.0.2.1/"),
        ("1997-2001.a.example.", "https://1997-2001.a.example./"),
        ("пример.рф", "https://xn--e1afmkfd.xn--p1ai/"),
    ],
)
def test_unusual_hosts_are_kept(rows, line, url):
    assert rows(line) == [(url, {})]


def test_a_row_without_its_url_is_reported(read):
    assert read("kind,url\nnews,a.example\nshop,\n").problems == ["seeds line 3: 'shop': no URL in column 2"]


def test_a_password_is_kept_for_the_fetch_and_left_out_of_labels(read):
    text = "url,note,mail\nhttp://ann:s3cret@a.example/,see ftp://bob:s3cret@b.example/,mailto:c@a.example\n"
    (entry,) = read(text).entries
    assert entry.typed.credentials == ("ann", "s3cret")
    assert entry.labels == {"note": "see ftp://b.example/", "mail": "mailto:c@a.example"}


@pytest.mark.parametrize(
    "cell",
    ["ann:s3cret@a.example", "htp://ann:s3cret@a.example", "http://ann:s3cret x@[", "http://ann:s3cret,x@a"],
)
def test_a_password_stays_out_of_problems(read, cell):
    (problem,) = read(f"url,kind\na.example,x\n{cell},y\n").problems
    assert "s3cret" not in problem


@pytest.mark.parametrize("text", ["http://ann:s3cret@a.example,b.example", "x://ann:s3cret@a.example"])
def test_a_password_stays_out_of_refusals(read, text):
    with pytest.raises(Refused) as refusal:
        read(text)
    assert "s3cret" not in str(refusal.value)


def test_a_problem_is_one_short_line_without_terminal_escapes(read):
    (problem,) = read("a.example\n\x1b[31m" + "x" * 5000).problems
    assert problem.isprintable()
    assert len(problem) < 200
