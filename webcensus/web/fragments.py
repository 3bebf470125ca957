"""The places in a page that a `#fragment` can name, and the fragments that its links ask for.

Both are landed as lines of one text, which costs less than a list. Both are percent-decoded, as browsers try them.
"""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from webcensus.web import limits
from webcensus.web.elements import ANCHOR_TAG

Fragments = dict[tuple[str, str], LexborNode]  # by the URL that it leads to and its fragment, a link

# `#top` needs no element. The rest are for scripts: routes, state, slides, lines, and links that are to go nowhere.
_NAMES_NO_ELEMENT = re.compile(r"(?:top|\d+|_+|_?no(?:ne|go|link|where|anchor|op)|null|void|L\d+(?:-L?\d+)?)$|!", re.I)
_IS_STATE = re.compile(r"[/=?&{\n\r]").search
_SCRIPTED = ("on", "data-", "aria-controls", "aria-expanded", "aria-haspopup", "role", "ng-", "v-", "x-", "@")
_GITHUB_PREFIX = "\nuser-content-"  # a script of GitHub, GitLab and Gitea adds it to a fragment


def ids_of(tree: LexborHTMLParser) -> str | None:
    """Each between line breaks. None if there are too many to keep."""
    nodes = tree.css("[id], a[name]")
    ids = [node.id or "" for node in nodes] + [
        node.attrs.get("name") or "" for node in nodes if node.tag_id == ANCHOR_TAG
    ]
    text = "\n".join(["", *filter(None, ids), ""])
    if "%" in text:
        text = unquote(text)
    if _GITHUB_PREFIX in text:
        text += text.replace(_GITHUB_PREFIX, "\n")
    return text if len(text) <= limits.FRAGMENT_LENGTH_A_PAGE else None


def fragment_links_of(fragments: Fragments, url: str, ids: str | None) -> str | None:
    """A line for each `URL#fragment` that is still to be looked for. Those that the page itself has are left out."""
    if not fragments or "#" in url:  # on a script's route, every fragment is the script's
        return None
    own, lines, room = set((ids or "").split("\n")), [], limits.FRAGMENT_LENGTH_A_PAGE
    for (target, written), node in fragments.items():
        if written in own and target == url:
            continue
        fragment = written.partition(":~:")[0].rstrip()  # a text directive follows the fragment proper
        fragment = unquote(fragment) if "%" in fragment else fragment
        if not fragment or _NAMES_NO_ELEMENT.match(fragment) or _IS_STATE(fragment) or not target.startswith("http"):
            continue
        if target == url and (fragment in own or _is_a_button(node.attributes)):
            continue
        lines.append(f"{target}#{fragment}")
        if (room := room - len(lines[-1])) < 0:
            lines.pop()
            break
    return "\n".join(lines) or None


def _is_a_button(attributes: Iterable[str]) -> bool:
    return any(name.startswith(_SCRIPTED) for name in attributes)
