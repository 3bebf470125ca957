"""What a URL alone says of whether its page counts. These are DuckDB macros, and the words are model-labelled."""

_SCRIPT = r"(\.(php|aspx?|jsp|cgi|do|action|html?))?"
_DOORS = (
    "log[-_]?[io]n|sign[-_]?(in|up)|wp-login|(lost|forgot|reset)[-_]?password|password[-_]?reset|my[-_]?account"
    "|(shopping[-_]?|view[-_]?)?(cart|basket)|checkout|wish[-_]?list|warenkorb|panier|carrito|carrello|winkelwagen"
)
# Further down, as in /git/checkout or /products/basket, such a word may head an article.
_FOLDERS = r"index\.php|[a-z]{2}([-_][a-z]{2})?|users?|accounts?|customer|members?|auth|shop|store|checkout"
_TOP = rf"^[^/]*//[^/?]*(/({_FOLDERS}))*"
_VIEWS = "history|info|diff|raw|revisions|backlink|credits|print"
_SEARCH = "search|searchresults?|catalogsearch/result|suche|recherche|buscar|busqueda|ricerca|zoeken"
_SPECIAL = "special|spezial|sp%C3%A9cial|especial|speciale|speciaal|specjalna"
_MACHINERY = "(?i)" + "|".join(
    (
        rf"{_TOP}/({_DOORS}){_SCRIPT}/?(\?|$)",
        rf"^[^?]*[^/?]/({_SEARCH}){_SCRIPT}/?\?(.*&)?(q|s|query|search\w*|keys|keywords?|terms?|text)=",
        rf"(/|[?&]title=)({_SPECIAL})(:|%3A)",
        r"[?&;]((oldid|replytocom)=\d|diff=(\d|prev|next|cur)|(printable|print)=(1|yes|true)(&|$))",
        # It must be a view of some page: index.php?action=history may tell a firm's history.
        rf"(\?(.*&)?title=.*&|[^/]/[^/?.]+\?|/doku\.php\?(.*&)?)(action|do)=({_VIEWS})(&|$)",
        rf"[?&]action=({_VIEWS})&(.*&)?title=",
    )
)
_HINT = (
    rf"(?i)^[^/]*//[^/?]*(/.*)?[/?&;=_-]({_DOORS}|{_VIEWS}|{_SEARCH}|account|admin|register|password|edit|reply|share"
    r"|compare|preview|returnto|redirect)([/?&;=._-]|$)|[?&;](action|do|s|q|query|rev|sort|order|orderby|filter)="
)
_TRACKING = (
    r"(?i)^(utm_\w+|[gd]clid|[gw]braid|fbclid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl|_hs(enc|mi)|[pm]t?[km]_campaign)="
)
_INDEX = r"(?i)^([^?]*/)(?:index|default)\.(?:s?html?|php|aspx?)(\?|$)"

MACROS = {
    "is_machinery(url)": f"regexp_matches(url, '{_MACHINERY}')",
    # Too little on its own, but enough for a page that its owner keeps out of search.
    "hints_at_machinery(url)": f"regexp_matches(url, '{_HINT}')",
    "without_tracking(url)": f"""
        if(contains(url, '?'), split_part(url, '?', 1) || coalesce('?' || nullif(array_to_string(list_filter(
            string_split(regexp_extract(url, '[?](.*)', 1), '&'), lambda pair: not regexp_matches(pair, '{_TRACKING}')
        ), '&'), ''), ''), url)
    """,
    # What the spellings of one URL share. It takes the exact key, as `loose_key` does.
    "spelling_key(url)": rf"loose_key(regexp_replace(without_tracking(url), '{_INDEX}', '\1\2'))",
}
