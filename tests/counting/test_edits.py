import pytest

from webcensus.counting.changes import edits_between, shared_edits

TEXTS = [f"All about {name} and more {name}" for name in ("oak", "ash", "elm", "yew", "fir", "box")]


@pytest.mark.parametrize(
    ("old", "new", "is_own"),
    [
        ("{0} Latest remark: lovely {0}", "{0} Latest remark: dreadful {0}", False),
        ("{0} Served at 10:15:02", "{0} Served at 11:40:57", False),
        ("{0}", "{0} withdrawn", True),
    ],
)
def test_a_word_put_into_many_pages_is_no_shared_box(old, new, is_own):
    edits = [edits_between(old.format(text), new.format(text)) for text in TEXTS]
    shared = shared_edits(edits, len(TEXTS))
    assert [bool(each.less(shared)) for each in edits] == [is_own] * len(TEXTS)
