"""The language that a text is written in, by CLD2, and the one that a page declares."""

import re

import pycld2

_FEWEST_BYTES = 50  # at half of this, one answer in ten is wrong
_SAMPLES, _SAMPLE_LENGTH = 8, 200
# CLD2 refuses a text that holds a control character or a noncharacter.
_REFUSED = re.compile(
    "[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef"
    + "".join(chr(plane + 0xFFFE) + chr(plane + 0xFFFF) for plane in range(0, 0x110000, 0x10000))
    + "]"
)
# Withdrawn codes, and Norwegian, which without more is Bokmål. The others are CLD2's for no language.
_CODES = {"iw": "he", "jw": "jv", "in": "id", "ji": "yi", "fil": "tl", "no": "nb", "un": None, "xx": None, "zzp": None}
NAMES = {
    _CODES.get(code, code): name.title().replace("_N", " Nynorsk").replace("_", " ")
    for name, code in reversed(pycld2.LANGUAGES)
}


def detected_language(text: str | None) -> str | None:
    """The ISO 639 code of the language that most of the text is in. None if that is unsure."""
    sample = _sample_of(text or "")
    is_reliable, size, (best, *_) = pycld2.detect(
        sample if sample.isprintable() else _REFUSED.sub(" ", sample), isPlainText=True
    )
    return language_code(best[1]) if is_reliable and size >= _FEWEST_BYTES else None


def language_code(tag: str | None) -> str | None:
    """`pt` for `pt-BR`."""
    code = match[0].lower() if (match := re.match("[A-Za-z]+", tag or "")) else ""
    return _CODES.get(code, code or None)


def _sample_of(text: str) -> str:
    """Stretches from all over a long text, so that its menus weigh no more than they should."""
    step = len(text) // _SAMPLES
    if step <= _SAMPLE_LENGTH:
        return text
    starts = range((step - _SAMPLE_LENGTH) // 2, step * _SAMPLES, step)
    return " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
