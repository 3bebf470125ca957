import pytest

from webcensus.lists.reader import read_list


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Read text or bytes as a list, from a file whose name says nothing of its format."""
    monkeypatch.chdir(tmp_path)

    def read(content, column=None, **options):
        (tmp_path / "seeds").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_list("seeds", column, **options)

    return read


@pytest.fixture
def rows(read):
    """Each entry's URL and labels, from a list that must have no unusable line."""

    def rows(content, column=None, **options):
        listing = read(content, column, **options)
        assert listing.problems == []
        return [(entry.typed.url, entry.labels) for entry in listing.entries]

    return rows
