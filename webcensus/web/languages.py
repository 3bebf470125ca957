"""The language that a text is written in, by CLD2, and the one that a page declares."""

import re
from functools import lru_cache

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

# Languages that the detector mixes up, or that have two codes, pass for one another.
_KIN = (
    ["nb", "nn", "no"],
    ["bs", "hr", "sr", "sh", "cnr"],
    ["id", "ms", "in"],
    ["he", "iw"],
    ["tl", "fil"],
    ["zh", "cmn", "yue"],
)
_DETECTABLE = sorted(
    {code.partition("-")[0] for name, code in pycld2.LANGUAGES if name in pycld2.DETECTED_LANGUAGES}.union(
        *_KIN, ["jv"]
    )
)
_DECLARED = "regexp_extract_all(lower(declared), '(?:^|,) *([a-z]+)', 1)"
# Whether a declared tag, or list of tags, leaves out the detected language. NULL unless both are known, and for a
# code that the detector does not know, such as Aragonese's: the page may well be in that language.
MACROS = {
    "is_misdeclared(declared, detected)": f"""
        case
            when declared is null or detected is null then null
            when list_has_any(
                {_DECLARED}, case {" ".join(f"when detected in {kin} then {kin}" for kin in _KIN)} else [detected] end
            ) then false
            when list_has_all({_DETECTABLE}, list_filter({_DECLARED}, lambda code: length(code) in (2, 3))) then true
        end
    """
}


def detected_language(text: str | None) -> str | None:
    """The ISO 639 code of the language that most of the text is in. None if that is unsure."""
    sample = _sample_of(text or "")
    is_reliable, size, (best, *_) = pycld2.detect(
        sample if sample.isprintable() else _REFUSED.sub(" ", sample), isPlainText=True
    )
    return language_code(best[1]) if is_reliable and size >= _FEWEST_BYTES else None


@lru_cache(maxsize=1000)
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
