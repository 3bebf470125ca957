"""Seven sites with the habits of today's web. Each page says itself whether its owner would count it.

They link only to one another and out of the model web, so the other sites are the same with and without them.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from urllib.parse import parse_qsl, urlencode

from webcensus.demo.embeds import theme_of
from webcensus.demo.resources import MISSING, Anchor, Page, Resource, Unfollowed
from webcensus.demo.sites import Site, site_numbered
from webcensus.demo.translations import TRANSLATIONS
from webcensus.demo.words import COLOURS, COMMON, SUBJECTS

HABITS = ("blog", "wiki", "calendar", "shop", "soft_errors", "unnamed_sitemap", "scripts")

# These open at age 1, so that a first round has a true value for every figure, and a trap costs only one round.
_ENDLESS = ("calendar", "shop")
_ARTICLES = 6  # the home page is the first
_EDITED, _WITHDRAWN = 2, 3  # the articles that have these fates at age 1
_FIRST_MONTH = 2030 * 12
_EVENTS = {1: 3, 4: 4, 30: 5}  # the article that each month lists, by months from the first
_FILTERS = [
    (name, value)
    for name, values in (("colour", COLOURS[:4]), ("size", ("small", "medium", "large")), ("make", COLOURS[4:8]))
    for value in values
]


def sites_with_habits(first_number: int, seed: int) -> list[Site]:
    return [
        replace(
            site_numbered(number, seed, 0),
            size=_ARTICLES,
            orphans=3 * (habit == "unnamed_sitemap"),
            has_robots=habit != "scripts",
            down_at=0 if habit in _ENDLESS else None,
            habit=habit,
        )
        for number, habit in enumerate(HABITS, first_number)
    ]


@dataclass(frozen=True)
class Habit:
    """What one such site answers."""

    site: Site
    cited: Site  # the one that its home page links to
    seed: int
    age: int

    def resource(self, target: str) -> Resource:
        path, _, query = target.partition("?")
        asked = parse_qsl(query)
        match self.site.habit:
            case "blog":
                return self._blog(path, dict(asked))
            case "wiki":
                return self._wiki(path, dict(asked))
            case "calendar" if path == "/calendar":
                return self._month(dict(asked).get("month", ""))
            case "calendar":
                return self._plain(path, (self._link("/calendar", "calendar"),), listed=3)
            case "shop":
                return self._shop(path, set(asked))
            case "soft_errors":
                return self._soft_errors(path)
            case "scripts":
                return Page((), title=("App",), has_doctype=True, has_script=True)
        return self._plain(path)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {self.site.path_of(number): number for number in range(self.site.size + self.site.orphans)}

    def _plain(self, path: str, more: tuple[Anchor, ...] = (), listed: int = _ARTICLES) -> Resource:
        return self._article(self._numbers[path], more, listed) if path in self._numbers else MISSING

    def _article(self, number: int, more: tuple[Anchor, ...] = (), listed: int = _ARTICLES) -> Page:
        tokens = self._words(f"article {number}", 80) + ("revised",) * (self.age > 0 and number == _EDITED)
        anchors = [self._link("/", "home")] if number else [self._link_to(each) for each in range(1, listed)]
        if not number:
            url = self.cited.url_of(1) + "?utm_source=friends"
            anchors.append(Anchor(url, url, "friends"))
        theme = theme_of(self.site, self.cited)
        return Page(tokens, title=self._title(number), anchors=(*anchors, *more), has_doctype=True, embeds=theme)

    def _blog(self, path: str, asked: dict[str, str]) -> Resource:
        """Each post has a short link and a reply form, and every page has a box of recent comments."""
        aliases = {"/index.html": 0} | {f"/p/{number}": number for number in range(1, _ARTICLES)}
        number = (self._numbers | aliases).get(path)
        if number is None:
            return MISSING
        own = self.site.path_of(number)
        more = (
            self._link(f"/p/{number}" if number else "/index.html", "permalink"),
            self._link(f"{own}?utm_source=feed&utm_medium=rss", "share"),
            self._link(f"{own}?replytocom={number + 10}", "reply"),
            self._link(f"/readers/{COLOURS[number]}", "reader", "nofollow"),
        )
        recent = ("Recent", "comments", *self._words(f"comments {self.age}", 12))
        page = replace(self._article(number, more), canonical=self.site.url_of(number), aside=recent)
        if "replytocom" in asked:
            return replace(page, tokens=(*page.tokens, "Leave", "a", "reply"), has_form=True, uncounted="utility")
        return page

    def _wiki(self, path: str, asked: dict[str, str]) -> Resource:
        """Each article has an edit form, a history and an old revision. The home page has translations."""
        if path not in self._numbers:
            return TRANSLATIONS.get(path, MISSING)
        number = self._numbers[path]
        more = (
            self._link(f"{path}?action=edit", "edit", "action"),
            self._link(f"{path}?action=history", "history"),
            self._link("/logout", "leave", "action"),
            *(self._link(each, "translation") for each in TRANSLATIONS if not number),
        )
        page = self._article(number, more)
        if "oldid" in asked:
            return replace(page, tokens=("An", "old", "revision", *page.tokens[:60]), uncounted="utility")
        if "action" in asked:
            editor = f"http://www.editor-{number}.example/"
            anchors = (self._link(f"{path}?oldid={number + 100}", "revision"), Anchor(editor, editor, "editor"))
            history = ("Revision", "history", "of", *page.title)
            return Page(history, ("History",), anchors, is_noindex=True, uncounted="utility")
        return page

    def _month(self, asked: str) -> Page:
        """A month that lists an event is a page. The empty ones go on for ever, both ways."""
        year, _, month = asked.partition("-")
        at = int(year) * 12 + int(month) - 1 - _FIRST_MONTH if year.isdecimal() and month.isdecimal() else 0
        anchors = [
            self._link(f"/calendar?month={_month_name(to)}", word, None if -1 <= to <= max(_EVENTS) + 1 else "endless")
            for to, word in ((at - 1, "earlier"), (at + 1, "later"))
        ]
        title = ("Calendar", f"month-{_month_name(at)}")
        if at in _EVENTS:
            return Page(self._words(f"month {at}", 30), title, (*anchors, self._link_to(_EVENTS[at])))
        empty = Page(("Nothing", "is", "planned", "for", "this", "month"), title, tuple(anchors))
        return replace(empty, uncounted="trap" if asked else None)

    def _shop(self, path: str, chosen: set[tuple[str, str]]) -> Resource:
        """One catalogue, whose filters combine into 2,048 URLs."""
        if path != "/catalogue":
            number = self._numbers.get(path)
            return self._plain(path, (self._link("/catalogue", "catalogue"), *[self._buy(number)] * bool(number)))
        products = [n for n in range(1, _ARTICLES) if chosen <= set(Random(f"{self.seed} {n}").sample(_FILTERS, 6))]
        filters = [
            self._link(f"{path}?{urlencode(sorted(chosen | {each}))}", each[1], "endless" if chosen else None)
            for each in _FILTERS
            if each not in chosen
        ]
        anchors = (*map(self._link_to, products), *map(self._buy, products), *filters)
        page = Page(self._words("catalogue", 30), ("Catalogue",), anchors, has_doctype=True)
        return replace(page, uncounted="trap" if chosen else None)

    def _soft_errors(self, path: str) -> Resource:
        number = self._numbers.get(path)
        if number is None or (self.age and number == _WITHDRAWN):
            words = ("Sorry", "the", "page", path.strip("/"), "was", "not", "found", "on", "this", "server")
            return Page(words, ("Page", "not", "found"), (self._link("/", "home"),), uncounted="soft_404")
        return self._article(number, (self._link(f"/{self.site.subject}/lost-{COLOURS[number]}.html", "more"),))

    def _words(self, what: str, length: int) -> tuple[str, ...]:
        random = Random(f"{self.seed} {self.site.habit} {what}")
        return tuple(random.choices([*SUBJECTS[self.site.subject], *COMMON], k=length))

    def _title(self, number: int) -> tuple[str, ...]:
        return (SUBJECTS[self.site.subject][number], COLOURS[number])

    def _link(self, target: str, word: str, unfollowed: Unfollowed | None = None) -> Anchor:
        return Anchor(target, f"http://{self.site.home_host}{target}", word, unfollowed)

    def _link_to(self, number: int) -> Anchor:
        return self._link(self.site.path_of(number), self._title(number)[0])

    def _buy(self, number: int | None) -> Anchor:
        return self._link(f"/?add-to-cart={number}", "buy", "action")


def _month_name(at: int) -> str:
    year, month = divmod(_FIRST_MONTH + at, 12)
    return f"{year}-{month + 1:02}"
