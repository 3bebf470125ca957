import pytest

from webcensus.errors import Refused
from webcensus.lists.site_file import read_site_file


def lines(tmp_path, text):
    (tmp_path / "sites.csv").write_text(text)
    return read_site_file(tmp_path / "sites.csv")


@pytest.mark.parametrize(
    "text",
    [
        "prefix,site\ngov.uk/hmrc,HMRC\na.example,b.example\n",
        "\ufeffSite;URL\r\nHMRC;https://gov.uk/hmrc/\r\n;\r\nb.example;A.example\r\n",
        "gov.uk/hmrc/*,HMRC\na.example,b.example\n",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_lines(tmp_path, text):
    found = [(line.host, line.prefix, line.site) for line in lines(tmp_path, text)]
    assert found == [("gov.uk", "/hmrc/", "HMRC"), ("a.example", "/", "b.example")]


def test_a_file_may_hold_only_labels_under_a_site_column(tmp_path):
    [line] = lines(tmp_path, "site,subject\na.example,law\n")
    assert (line.host, line.site, line.labels) == ("a.example", None, {"subject": "law"})


def test_a_domain_covers_its_subdomains_but_a_www_host_or_a_prefix_does_not(tmp_path):
    found = lines(tmp_path, "url,site\ngov.uk,All\nwww.gov.uk,Portal\ngov.uk/hmrc,HMRC\n")
    assert [line.covers("www.gov.uk") for line in found] == [True, True, True]
    assert [line.covers("leeds.gov.uk") for line in found] == [True, False, False]
    assert sorted(found, key=lambda line: line.precedence) == found


def test_every_fault_is_named_at_once(tmp_path):
    with pytest.raises(Refused, match=r"(?s)line 3.*line 4.*already part of 'A'"):
        lines(tmp_path, "url,site\na.example,A\nhttp://[x,B\na.example,C\nb.example,D\nc.example,E\n")
