"""Fold a page's white space and count its words.

Both work on arrays, at half the cost of making a string of each token.
"""

import sys

import numpy as np

_SPACE = ord(" ")
_ASCII_SPACES = bytes.maketrans(b"\t\n\v\f\r\x1c\x1d\x1e\x1f", b" " * 9)
_OTHER_SPACES = [character for character in map(chr, range(0x80, 0x3001)) if character.isspace()]
_IS_LETTER = np.strings.isalpha(np.arange(sys.maxunicode + 1, dtype=np.uint32).view("U1"))


def single_spaced(text: str) -> str:
    """The tokens that `str.split` would find, with one space between them."""
    for space in () if text.isascii() else _OTHER_SPACES:
        text = text.replace(space, " ")
    codes = np.frombuffer(f" {text}".encode().translate(_ASCII_SPACES), np.uint8)
    is_token = codes != _SPACE
    return str(codes[1:][is_token[1:] | is_token[:-1]].tobytes().removesuffix(b" "), "utf-8")


def words_in(spaced: str) -> int:
    """How many tokens begin with a letter."""
    characters = np.frombuffer(f" {spaced}".encode("utf-32-le"), "<u4")
    initials = characters[1:].take((characters[:-1] == _SPACE).nonzero()[0])
    return int(np.count_nonzero(_IS_LETTER.take(initials)))
