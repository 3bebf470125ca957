from pathlib import Path

import pytest

from tests.support.comparisons import comparison
from webcensus.errors import Refused


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "hosts.txt": "a.example\nb.example",
        "homes.txt": "http://a.example/\nhttp://c.example/",
        "pages.txt": "http://a.example/1\nhttp://a.example/2",
        "moves.csv": "old,new\nhttp://a.example/1,http://b.example/1",
        "sizes.csv": "url;Bytes\nhttp://a.example/1;7.920\nhttp://a.example/2;7920.0\nhttp://a.example/3;7.9 KB",
        "endings.txt": "*.nasa.gov\n.gov.uk\nmil\nhttps://www.noaa.gov/\n",
    }.items():
        Path(name).write_text(text)
    Path("folder").mkdir()


@pytest.mark.parametrize(
    ("paths", "unit"),
    [
        ("hosts.txt homes.txt", "host"),
        ("homes.txt pages.txt", "host"),
        ("homes.txt homes.txt", "url"),
        ("pages.txt sizes.csv", "url"),
    ],
)
def test_the_unit_is_the_finest_that_every_list_holds(paths, unit):
    assert comparison(paths.split()).unit == unit


def test_a_column_is_taken_from_the_files_that_have_it_and_sizes_where_they_are_plain():
    moves, sizes = comparison(["moves.csv", "sizes.csv"], column=["new"]).lists
    assert list(moves.sizes) == ["http://b.example/1"]
    assert list(sizes.sizes.values()) == [7920, 7920, None]


def test_a_file_of_endings_means_what_the_same_words_do_when_typed():
    from_file = comparison(["hosts.txt", "homes.txt"], within=["endings.txt"])
    typed = comparison(["hosts.txt", "homes.txt"], within=["*.nasa.gov", ".gov.uk", "mil", "www.noaa.gov"])
    assert from_file.suffixes == typed.suffixes == {"nasa.gov", "gov.uk", "mil", "noaa.gov"}
    assert from_file.problems == []


@pytest.mark.parametrize(
    ("paths", "options", "message"),
    [
        (["hosts.txt"], {}, "from 2 to 12 lists"),
        (["hosts.txt"] * 13, {}, "from 2 to 12 lists"),
        (["hosts.txt", "folder"], {}, "holds no census"),
        (["hosts.txt", "missing.txt"], {}, "does not exist"),
        (["hosts.txt", "homes.txt"], {"within": ["agences.csv"]}, "agences.csv does not exist"),
        (["hosts.txt", "homes.txt"], {"within": ["a.example/docs"]}, "--within takes"),
        (["hosts.txt", "homes.txt"], {"unit": "page"}, "--unit takes url, host or site"),
        (["hosts.txt", "homes.txt"], {"uniform": ["pages.txt"]}, "not among them"),
        (["sizes.csv", "pages.txt"], {"column": ["ulr"]}, "by --column 'ulr': sizes.csv has no column"),
        (["moves.csv", "moves.csv"], {"column": ["old", "new"]}, "by --column 'new'"),
    ],
)
def test_wrong_usage_is_refused_with_its_cause(paths, options, message):
    with pytest.raises(Refused, match=message):
        comparison(paths, **options)
