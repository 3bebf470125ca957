import sys

from hypothesis import example, given
from hypothesis import strategies as st

from webcensus.web.words import single_spaced, words_in

SPACES = "".join(filter(str.isspace, map(chr, range(sys.maxunicode + 1))))


@given(st.text(st.characters(codec="utf-8") | st.sampled_from(SPACES + "aZé中𐐀1\0")))
@example("")
@example("x".join(SPACES))
def test_arrays_agree_with_splitting_into_tokens(text):
    tokens = text.split()
    assert single_spaced(text) == " ".join(tokens)
    assert words_in(single_spaced(text)) == sum(token[0].isalpha() for token in tokens)
