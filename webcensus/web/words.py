"""Fold a page's white space and count its words.

Both work on arrays, at half the cost of making a string of each token.
"""

import sys

import numpy as np

_SPACE = ord(" ")
_ASCII_SPACES = bytes.maketrans(b"\t\n\v\f\r\x1c\x1d\x1e\x1f", b" " * 9)
_OTHER_SPACES = [character for character in map(chr, range(0x80, 0x3001)) if character.isspace()]
_IS_LETTER = np.strings.isalpha(np.arange(sys.maxunicode + 1, dtype=np.uint32).view("U1"))

# The characters of a word in scripts without spaces, as ICU's dictionaries cut Chinese, Japanese and Thai sentences.
# Lao, Tibetan, Burmese and Khmer are taken to be like Thai.
_WORD_LENGTHS = {
    (0x0E01, 0x109F): 3.9,
    (0x1780, 0x17FF): 3.9,
    (0x3041, 0x309F): 1.7,  # hiragana
    (0x30A1, 0x30FF): 3.5,  # katakana
    (0x3400, 0x9FFF): 1.6,  # Han
    (0xFF66, 0xFF9F): 3.5,
    (0x20000, 0x3FFFF): 1.6,
}
_FIRST_UNSPACED = min(_WORD_LENGTHS)[0]
_WORD_HUNDREDTHS = np.zeros(sys.maxunicode + 1, np.uint8)
for (_first, _last), _length in _WORD_LENGTHS.items():
    _WORD_HUNDREDTHS[_first : _last + 1] = round(100 / _length)


def single_spaced(text: str) -> str:
    """The tokens that `str.split` would find, with one space between them."""
    for space in () if text.isascii() else _OTHER_SPACES:
        text = text.replace(space, " ")
    codes = np.frombuffer(f" {text}".encode().translate(_ASCII_SPACES), np.uint8)
    is_token = codes != _SPACE
    return str(codes[1:][is_token[1:] | is_token[:-1]].tobytes().removesuffix(b" "), "utf-8")


def words_in(spaced: str) -> int:
    """How many tokens begin with a letter. Text in a script without spaces is counted by its length."""
    characters = np.frombuffer(f" {spaced}".encode("utf-32-le"), "<u4")
    is_gap, estimated = characters == _SPACE, 0
    if not spaced.isascii() and (hundredths := _WORD_HUNDREDTHS.take(characters[characters >= _FIRST_UNSPACED])).any():
        is_gap |= _WORD_HUNDREDTHS.take(characters) > 0
        characters, estimated = np.where(is_gap, _SPACE, characters), max(round(int(hundredths.sum()) / 100), 1)
    initials = characters[1:].take(is_gap[:-1].nonzero()[0])
    return int(np.count_nonzero(_IS_LETTER.take(initials))) + estimated
