"""Links that plainly act: following one would sign someone out, fill a basket or delete something."""

import re

# The words are model-labelled. The pattern keeps to the syntax that Python and DuckDB share.
_LEAVE = "(log|sign)[-_]?(out|off)|abmelden|deconnexion|cerrar[-_]?sesion|uitloggen|wyloguj"
_SHOP = "(add|remove|move)[-_]?(to|from)[-_]?(cart|basket|bag|wish[-_]?list|compare|favou?rites?)|remove[-_]?item"
_CHANGE = (
    "add|edit|delete|del|remove|destroy|trash|purge|revert|rollback|(un)?subscribe|(un)?watch|(un)?like|(un)?follow"
    "|(up|down)?vote|approve|cancel|loeschen|supprimer|eliminar|verwijderen"
)
_SCRIPT = r"(\.(php|aspx?|jsp|cgi|do|action))?"
_ACTION = "(?i)" + "|".join(
    (
        rf"^[^?]*[^/?]/({_LEAVE}|{_SHOP}){_SCRIPT}(/[^?]*)?(\?|$)",
        # A verb alone may head an article. With something to act on, it acts.
        rf"^[^?]*[^/?]/({_CHANGE}){_SCRIPT}(/?\?([^#]*&)?[\w%-]*(id|item|product|token|key|sku)=|/\d+/?(\?|$))",
        rf"^[^?]*/\d+/({_CHANGE})/?(\?|$)",
        rf"[?&;]({_LEAVE}|{_SHOP}|delete|remove|unsubscribe|_wpnonce|sesskey|_?csrf[-_]?token)(=|&|$)",
        rf"[?&;]((ve)?action|act|do|cmd|op|task|mode)=(\w+[._])?({_LEAVE}|{_SHOP}|{_CHANGE}|submit)([&;]|$)",
    )
)
# A manual's page on such a command is no command.
_MANUAL = r"(?i)^[^?]*[^/?]/(docs?|documentation|help|faq|manual|reference|support|guides?|wiki|blog|tags?)/[^?]*$"
_is_action, _is_manual = re.compile(_ACTION).search, re.compile(_MANUAL).search


def is_action(url: str) -> bool:
    return bool(_is_action(url) and not _is_manual(url))


MACROS = {"is_action(url)": f"regexp_matches(url, '{_ACTION}') and not regexp_matches(url, '{_MANUAL}')"}
