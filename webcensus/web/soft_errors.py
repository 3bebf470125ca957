"""Tell an error page that is sent as a success, by comparing it with the answer for a URL that cannot exist."""

import re
from collections import Counter
from hashlib import sha256
from urllib.parse import unquote_plus

import re2

from webcensus.web.urls import origin_of, path_of

FEWEST_WORDS = 30
FEWEST_MAIN_WORDS = 5
CHANGING_NUMBERS = 16
TEASER_LETTERS = 400
CHARACTERS_READ = 200_000
_ERROR_PAGE_LETTERS = 2000

_INDEX = re.compile(r"(?:index|default|home)(?:\.\w+)*", re.I)
_FIRST_OF_A_FOLDER = re.compile(r"/(?:(?:index|default)\.\w+|[01]/?)?$", re.I)
_LANGUAGES = "ar|bg|cs|cy|da|de|el|en|es|et|fi|fr|he|hr|hu|it|ja|ko|lt|lv|nb|nl|pl|pt|ro|ru|sk|sl|sv|th|tr|uk|vi|zh"
_LANGUAGE_ROOT = re.compile(rf"(?:/(?:{_LANGUAGES})(?:[-_][a-z]{{2}})?)?/?", re.I)
_ROUTED = re.compile(r"([^#]*#!?/?)(.*)")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,4}$", re.I)
_SCRIPT = re.compile(r"[a-z_]*|.*\.(?:php\d?|aspx?|jsp|cfm|cgi|pl|py|do|action|dll|exe)", re.I)
_NAMES_A_PAGE = re.compile(r".*id|[ptv]|page|title|article|story|item|post|topic|doc|node", re.I)
_NAMES_A_VISIT = re.compile(r".*(?:sess|clid|utm_).*|(?:s|js|c|u|cf|mc_[ce]|aff_?|ref_?|lang_?)id", re.I)
_DEFAULT_VALUE = re.compile(r"[01]?|home|index|main|main_page|default|start", re.I)
_RECORD_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)\d+|(?=(?:[a-z]*\d){2})[a-z\d]{8,}", re.I)

_UNSPACED = r"\u0e00-\u0eff\u3040-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_DIGIT = re.compile(r"\d")
# Model-labelled: how error pages and parked domains put it.
BAD_NEWS = re2.compile(
    r"\b404\b|not (?:be )?found|(?:n['’]t|not|unable to) (?:seem to )?(?:find|locate|be found|exist)"
    r"|no longer (?:exists|available)|no such (?:page|file|article)|nothing (?:was )?found"
    r"|page (?:is )?(?:missing|unavailable)|(?:has|have) been (?:removed|deleted)"
    r"|domain.{0,60} (?:for sale|parked|expired)|buy this domain"
    r"|nicht gefunden|existiert nicht|introuvable|non trouvée|n['’]existe pas|no (?:se ha )?encontrad|no existe"
    r"|não (?:foi )?encontrad|non trovat|non esiste|niet gevonden|hittades inte|ikke f[ua]n[dn]et|ei löy"
    r"|nie znaleziono|nenalezen|bulunamadı|tidak ditemukan|không tìm thấy|не найден|не знайден|δεν βρέθηκε"
    r"|غير موجود|לא נמצא|नहीं मिला|ไม่พบ|見つかりません|存在しません|不存在|找不到|未找到|찾을 수 없"
)
_ASKS_FOR_SCRIPTS = re.compile(r"(?:enable|turn on|requires?) javascript|javascript (?:is )?(?:required|enabled)")


def token_for(host: str) -> str:
    """The same for every run and worker of a crawl, so that they know each other's checks."""
    return "x" + sha256(host.encode()).hexdigest()[:14]


def looks_like_bad_news(title: str | None, text: str | None) -> bool:
    """A reason to check, and no verdict. A long page is taken at its title's word, since searching it is slow."""
    said = f"{title or ''} {text if text and len(text) <= _ERROR_PAGE_LETTERS else ''}"
    return BAD_NEWS.search(said.lower()) is not None


def sibling_of(url: str, token: str) -> str:
    """A URL like `url` that cannot exist, given a random token of letters and digits.

    The token must replace the part that picks the page. If the server ignored it, a live page would match its sibling.
    """
    if route := _ROUTED.fullmatch(url):
        return route[1] + path_of(sibling_of(f"{origin_of(url)}/{route[2]}", token))[1:]
    path, _, query = path_of(url).partition("?")
    *folders, name = (path or "/").split("/")
    parameters = query.split("&")
    if _SCRIPT.fullmatch(name) and any(map(picks_a_page, parameters)):
        changed = (f"{each.partition('=')[0]}={token}" if picks_a_page(each) else each for each in parameters)
        return f"{origin_of(url)}{path}?{'&'.join(changed)}"
    # In /questions/1234/some-title only the number counts.
    folders = [token if _RECORD_NUMBER.fullmatch(folder) else folder for folder in folders]
    if len(folders) > 1 and (not name or _INDEX.fullmatch(name)):
        folders[-1] = token  # a folder's index is often what any name within the folder gives
    else:
        if len(folders) > 2:
            folders[-1] = token  # it may be an id of any shape, with a name after it that the server ignores
        extension = _EXTENSION.search(name)
        name = token + (extension[0] if extension else "")
    return origin_of(url) + "/".join([*folders, name])


def is_same_answer(
    url: str,
    title: str | None,
    text: str,
    sibling_url: str,
    sibling_title: str | None,
    sibling_text: str,
    main: str | None = None,
) -> bool | None:
    """Whether a successful answer is only what any path gives. None if both are too bare to tell.

    The texts are visible texts. `main`, the page's main text, shows up a shell that has a header and footer.
    """
    if is_home_page(url):
        return False
    title, sibling_title = (title or "").lower(), (sibling_title or "").lower()
    text, sibling_text = text[:CHARACTERS_READ].lower(), sibling_text[:CHARACTERS_READ].lower()
    echoes = set(WORD.findall(f"{url} {sibling_url} {unquote_plus(url)} {unquote_plus(sibling_url)}".lower()))
    news = BAD_NEWS.findall(f"{title} {text}")
    sibling_news = BAD_NEWS.findall(f"{sibling_title} {sibling_text}")
    if set(news) != set(sibling_news):
        return False
    if not _differ_only_in_numbers(_differences(title, sibling_title, echoes)):
        return False
    differences = _differences(text, sibling_text, echoes)
    if not _differ_only_in_numbers(differences):
        # A teaser that rotates looks just like a short article, unless both pages break the same bad news.
        is_told_alike = bool(news) and len(news) >= len(sibling_news)
        return is_told_alike and all(sum(map(len, own.elements())) <= TEASER_LETTERS for own in differences)
    return True if news or not _is_shell(text, main) else None


def may_stand_in(url: str, title: str | None, text: str, made_up_url: str) -> bool:
    """Whether a server might fall back on this real page: the index of a folder above, or a listing's first page."""
    path, _, query = path_of(url).partition("?")
    above, below = (_FIRST_OF_A_FOLDER.sub("", each) + "/" for each in (path, path_of(made_up_url).partition("?")[0]))
    is_first = below.startswith(above) and not any(map(picks_a_page, query.split("&")))
    return is_first and not looks_like_bad_news(title, text)


def picks_a_page(parameter: str) -> bool:
    """A server falls back on its first or home page for a value it cannot read, so those prove nothing."""
    name, _, value = parameter.partition("=")
    return bool(
        _NAMES_A_PAGE.fullmatch(name) and not _NAMES_A_VISIT.fullmatch(name) and not _DEFAULT_VALUE.fullmatch(value)
    )


def is_home_page(url: str) -> bool:
    path, _, query = path_of(url).partition("?")
    folder, _, name = path.rpartition("/")
    is_root = "#" not in url and _LANGUAGE_ROOT.fullmatch(folder if _INDEX.fullmatch(name) else path)
    return bool(is_root) and not any(map(picks_a_page, query.split("&")))


def _differences(ours: str, theirs: str, echoes: set[str]) -> tuple[Counter[str], Counter[str]]:
    """The words that each text has beyond the other's, apart from those that may echo a URL."""
    a, b = (Counter(word for word in WORD.findall(text) if word not in echoes) for text in (ours, theirs))
    return a - b, b - a


def _differ_only_in_numbers(differences: tuple[Counter[str], Counter[str]]) -> bool:
    """As timestamps and request ids do."""
    return all(own.total() <= CHANGING_NUMBERS and all(map(_DIGIT.search, own)) for own in differences)


def _is_shell(text: str, main: str | None) -> bool:
    if len(WORD.findall(text)) < FEWEST_WORDS or _ASKS_FOR_SCRIPTS.search(text):
        return True
    return main is not None and len(WORD.findall(main)) < FEWEST_MAIN_WORDS


MACROS = {"tells_bad_news(text)": f"regexp_matches(lower(text), $${BAD_NEWS.pattern}$$)"}
