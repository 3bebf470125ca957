import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from webcensus.web.words import single_spaced, words_in

SPACES = "".join(filter(str.isspace, map(chr, range(sys.maxunicode + 1))))


@given(st.text(st.characters(codec="utf-8", max_codepoint=0xDFF) | st.sampled_from(SPACES + "aZé한𐐀1\0")))
@example("")
@example("x".join(SPACES))
def test_arrays_agree_with_splitting_into_tokens(text):
    tokens = text.split()
    assert single_spaced(text) == " ".join(tokens)
    assert words_in(single_spaced(text)) == sum(token[0].isalpha() for token in tokens)


@pytest.mark.parametrize(
    "parted",
    ["我们|今天|去|北京|的|大学|学习|中文。", "東京|の|天気|は|Python|で|調べ|ます", "ฉัน|ชอบ|กิน|ข้าว|กับ|เพื่อน", "水"],
)
def test_a_script_without_spaces_has_about_as_many_words_as_a_reader_finds(parted):
    assert words_in(parted.replace("|", "")) == pytest.approx(len(parted.split("|")), rel=0.2)
