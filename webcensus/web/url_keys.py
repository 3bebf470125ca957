"""When two URLs are the same, for Python and SQL alike. A key is compared, never fetched.

- The exact key leaves out a session id. A crawl asks for each once, and it identifies a page's row.
- The loose key also leaves out `http` or `https`, `www.` and final slashes, in which lists and people differ.
- Bray's key leaves out default ports and final slashes, as his count of unique URLs did.
"""

import re
from collections.abc import Container
from functools import reduce

_SESSION_NAMES = "jsessionid|phpsessid|aspsessionid[a-z]*|cfid|cftoken|oscsid|zenid|_?sessid|jservsessionid[a-z]*"
_STATE = rf"(?:{_SESSION_NAMES})=[^&;/?]*"
_IN_PATH = re.compile(rf";{_STATE}(?=[;/]|$)|/\((?:[asf]\([\w-]+\))+\)(?=/)", re.I)
_IN_QUERY = re.compile(_STATE, re.I)
_HINT = re.compile(r"sess|oscsid=|cfid=|cftoken=|zenid=|/\(")

# The looser keys are rewrites of a URL, in the syntax that Python and DuckDB share.
_Rules = tuple[tuple[str, str], ...]
_FINAL_DOTS = r"^([^/]*//[^/?:]*?)\.+([/?:]|$)", r"\1\2"
_FINAL_SLASHES = r"^([^?]*?)/+(\?|$)", r"\1\2"
_ENDINGS = _FINAL_DOTS, _FINAL_SLASHES
_BEGINNINGS = (r"^([^/]*//)www\.([^/?:]+\.)", r"\1\2"), (r"^https?://", "")
# The URL standard has already folded dot segments, and every default port but Gopher's.
_BRAY = _FINAL_DOTS, (r"^(gopher://[^/]*):70(/|$)", r"\1\2"), _FINAL_SLASHES


def stateless_key(url: str) -> str | None:
    """`url` less its session id, or None if it carries none. A key is compared, never fetched."""
    if ("=" not in url and "/(" not in url) or not _HINT.search(url.lower()):
        return None
    path, mark, query = url.partition("?")
    pieces = re.split("[&;]", query)
    kept = [piece for piece in pieces if not _IN_QUERY.fullmatch(piece)]
    if len(kept) < len(pieces):
        mark, query = "?" if kept else "", "&".join(kept)
    key = _IN_PATH.sub("", path) + mark + query
    return None if key == url else key


def key_of(url: str) -> str:
    """The exact key."""
    return stateless_key(url) or url


def without_parameters(url: str, names: Container[str]) -> str:
    """Those that a user has named, or that a crawl has found to make no difference."""
    path, _, query = url.partition("?")
    kept = "&".join(each for each in query.split("&") if each.partition("=")[0] not in names)
    return f"{path}?{kept}" if kept else path


def loose_key(url: str) -> str:
    return reduce(lambda key, rule: re.sub(*rule, key, count=1), _ENDINGS + _BEGINNINGS, key_of(url))


def _rewritten(url: str, rules: _Rules) -> str:
    return reduce(lambda key, rule: f"regexp_replace({key}, '{rule[0]}', '{rule[1]}')", rules, url)


def _seldom_rewritten(url: str, rules: _Rules) -> str:
    """Asking whether any rule applies costs a tenth of trying them."""
    return f"if(regexp_matches({url}, '{'|'.join(dict(rules))}'), {_rewritten(url, rules)}, {url})"


# The exact key is landed beside each URL, and is what SQL must pass to `loose_key`.
MACROS = {
    "loose_key(url)": _rewritten(_seldom_rewritten("url", _ENDINGS), _BEGINNINGS),
    "bray_key(url)": _seldom_rewritten("url", _BRAY),
    "without_parameters(url, names)": """
        split_part(url, '?', 1) || coalesce('?' || nullif(array_to_string(list_filter(
            string_split(regexp_extract(url, '[?](.*)', 1), '&'),
            lambda pair: not list_contains(names, split_part(pair, '=', 1))
        ), '&'), ''), '')
    """,
}
