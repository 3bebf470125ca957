"""Seeded sites with traps, and honest sites that look like them. Each knows which of its pages are real."""

import datetime as dt
from dataclasses import dataclass, field
from hashlib import md5
from random import Random
from urllib.parse import parse_qsl, quote, unquote, urlencode

# Model-labelled: letters, months, "nothing today", and the word for the next page.
LANGUAGES = {
    "fi": (
        "aehijklmnoprstuvyäö", "tammi helmi maalis huhti touko kesä heinä elo syys loka marras joulu",
        "Ei tapahtumia", "seuraava",
    ),
    "ru": (
        "абвгдежзиклмнопрстуя", "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
        "Событий нет", "далее",
    ),
    "ja": (
        "山川田中海空日本語学校電車花鳥風月雪", "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月",
        "予定はありません", "次へ",
    ),
    "pt": (
        "abcdefgilmnoprstuvçã",
        "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        "Nada previsto", "seguinte",
    ),
}  # fmt: skip
TODAY = 2030 * 12


@dataclass
class Site:
    """`real` holds the paths that must be fetched. Any other page that it serves is a trap's."""

    random: Random
    real: dict = field(default_factory=dict)
    spaces: list = field(default_factory=list)  # functions from a path to a page, or to None
    home_links: list = field(default_factory=list)
    has_trap: bool = False

    def __post_init__(self):
        self.letters, months, self.nothing, self.next = LANGUAGES[self.random.choice(list(LANGUAGES))]
        self.months = months.split()
        self.vocabulary = [self.word() for _ in range(self.random.choice([60, 2000]))]
        self.footer = self.prose(self.random.choice([0, 40, 600]))
        self.has_hints, self.is_noisy = self.random.random() < 0.5, self.random.random() < 0.5
        self.served = 0

    def word(self):
        return "".join(self.random.choices(self.letters, k=self.random.randint(3, 8)))

    def name(self):
        return "".join(self.random.choices("bcdfgklmnprstvaeiou", k=6))

    def prose(self, words):
        return " ".join(self.random.choices(self.vocabulary, k=words))

    def page(self, title, body="", links=(), head=""):
        self.served += 1
        noise = f"<small>{md5(str(self.served).encode()).hexdigest()} 0.{self.served:04} s</small>" * self.is_noisy
        anchors = "".join(f'<li><a href="{path.replace("&", "&amp;")}">{text}</a>' for path, text in links)
        return f"<title>{title}</title>{head}<a href=/>{self.vocabulary[0]}</a><h1>{title}</h1><p>{body}<ul>{anchors}</ul><p>{self.footer}{noise}"  # noqa: E501

    def filling(self, title, body, links):
        return self.page(
            title, body, links, "<meta name=robots content=noindex><link rel=canonical href=/>" * self.has_hints
        )

    def article(self, path, links=()):
        title = self.prose(3)
        self.real[path] = (title, self.prose(self.random.randint(25, 120)), list(links))
        return path, title

    def answer(self, path):
        if path == "/":
            return self.page("", self.vocabulary[1], self.home_links)
        if path in self.real:
            return self.page(*self.real[path])
        return next((page for space in self.spaces if (page := space(path))), None)

    def numbered(self):
        """Two functions: from a number to its path, and back."""
        a, b = self.name(), self.name()
        form = self.random.choice([f"/{a}/@/", f"/{a}/{b}/@.html", f"/{a}-@", f"/?{a}=@", f"/index.php?{a}={b}&{b}=@"])
        start, end = form.split("@")

        def number_of(path):
            middle = path.removeprefix(start).removesuffix(end)
            return int(middle) if middle.isdigit() and path == start + middle + end else None

        return lambda number: f"{start}{number}{end}", number_of


def calendar(site):
    a, y, m, d = (site.name() for _ in range(4))
    forms = [
        (f"/{a}/%Y/%m/", f"/{a}/%Y/%m/%d/"),
        (f"/{a}-%Y-%m.html", f"/{y}/%d.%m.%Y"),
        (f"/?{y}=%Y&{m}=%m", f"/?{y}=%Y&{m}=%m&{d}=%d"),
        (f"/{a}.php?{m}=%Y%m", f"/{a}.php?{d}=%Y%m%d"),
        (f"/{a}/%Y/%B", None),
    ]
    month_form, day_form = site.random.choice(forms)
    path_of, _ = site.numbered()
    events = {TODAY + offset: site.article(path_of(100 + offset)) for offset in site.random.sample(range(-30, 30), 6)}

    def first_of(month):
        return dt.date(month // 12, month % 12 + 1, 1)

    def space(path):
        for form in filter(None, (month_form, day_form)):
            try:
                day = dt.datetime.strptime(f"{path}+0000", f"{form}%z").date()
            except ValueError:
                continue
            if day.strftime(form) != path:
                continue
            month, title = day.year * 12 + day.month - 1, f"{site.months[day.month - 1]} {day.year}"
            if form == day_form:
                return site.filling(f"{day.day} {title}", site.nothing, [(day.strftime(month_form), title)])
            links = [(first_of(month + step).strftime(form), site.next) for step in (-1, 1)]
            links += [(day.replace(day=n).strftime(day_form), n) for n in range(1, 29) if day_form]
            return site.filling(title, site.nothing, links + ([events[month]] if month in events else []))
        return None

    site.spaces.append(space)
    site.home_links.append((first_of(TODAY).strftime(month_form), site.next))


def filters(site):
    facets = {site.name(): [site.word() for _ in range(4)] for _ in range(site.random.choice([4, 8]))}
    path_of, _ = site.numbered()
    products = [site.article(path_of(number)) for number in range(site.random.choice([12, 60]))]
    base, is_in_path = site.random.choice(["/", f"/{site.name()}/"]), site.random.random() < 0.5
    has_teasers = site.random.random() < 0.5

    def path_for(chosen):
        pairs = "/".join(f"{name}/{quote(value)}" for name, value in chosen.items())
        return base + pairs if is_in_path else f"{base}?{urlencode(chosen)}"

    def links_from(chosen):
        return [(path_for(chosen | {name: value}), value) for name, values in facets.items() for value in values]

    def space(path):
        pieces = unquote(path.removeprefix(base)).split("/")
        chosen = dict(zip(pieces[::2], pieces[1::2], strict=False) if is_in_path else parse_qsl(path.partition("?")[2]))
        if not chosen or chosen.keys() - facets.keys():
            return None
        shown = Random(path).sample(products, 8)
        teasers = "<p>".join(site.real[each][1][:70].rpartition(" ")[0] for each, _ in shown) * has_teasers
        return site.filling(site.next, ", ".join(chosen.values()) + "<p>" + teasers, links_from(chosen) + shown)

    site.spaces.append(space)
    site.home_links += links_from({}) + products


def listing_without_end(site):
    (page_of, number_of), (item_of, _) = site.numbered(), site.numbered()
    for page in range(1, 16):
        items = [site.article(item_of(page * 10 + n)) for n in range(5)]
        site.real[page_of(page)] = (f"{page}", "", [*items, (page_of(page + 1), site.next)])

    def space(path):
        if (page := number_of(path)) is not None:
            return site.filling(
                f"{page}", f"{page * 10 + 1} - {page * 10 + 10} {site.nothing}", [(page_of(page + 1), site.next)]
            )
        return None

    site.spaces.append(space)
    site.home_links.append((page_of(1), site.next))


def made_up_names(site):
    """Each page links to fresh tokens, or deeper into folders."""
    folder, is_deep = f"/{site.name()}/", site.random.random() < 0.5
    names = [site.name() for _ in range(6)]

    def space(path):
        if not path.startswith(folder):
            return None
        tokens = [f"{folder}{md5(f'{path}{n}'.encode()).hexdigest()[:10]}" for n in range(3)]
        onward = [f"{path}{name}/" for name in names if name not in path] if is_deep else tokens
        return site.filling(site.nothing, path, [(each, site.next) for each in onward])

    site.spaces.append(space)
    site.home_links.append((folder, site.next))


def chain_of_articles(site):
    path_of, _ = site.numbered()
    for number in range(450):
        site.article(path_of(number), [(path_of(number + 1), site.next)] * (number < 449))
    site.home_links.append((path_of(0), site.next))


def long_listings(site):
    """Two of them, of the same articles."""
    item_of, _ = site.numbered()
    items = [site.article(item_of(number)) for number in range(400)]
    for order in (items, items[::-1]):
        page_of, _ = site.numbered()
        for page in range(200):
            site.real[page_of(page)] = (
                f"{page}",
                "",
                order[page * 2 :][:2] + [(page_of(page + 1), site.next)] * (page < 199),
            )
        site.home_links.append((page_of(0), site.next))


def listing_of_bare_items(site):
    (page_of, _), (item_of, _) = site.numbered(), site.numbered()
    for page in range(200):
        items = {item_of(page * 3 + n): (f"{site.vocabulary[2]} {page * 3 + n}",) for n in range(3)}
        onward = [(page_of(page + 1), site.next)] * (page < 199)
        site.real |= items | {page_of(page): (f"{page}", "", [(path, site.next) for path in items] + onward)}
    site.home_links.append((page_of(0), site.next))


def diary(site):
    """A calendar with something to say on each day."""
    form, days = f"/{site.name()}/%Y-%m-%d", [dt.date(2020, 1, 1) + dt.timedelta(n) for n in range(400)]
    for day, after in zip(days, [*days[1:], days[0]], strict=True):
        site.article(day.strftime(form), [(after.strftime(form), site.next)])
    site.home_links.append((days[0].strftime(form), site.next))


def gallery(site):
    path_of, _ = site.numbered()
    for number in range(400):
        site.real[path_of(number)] = (
            f"{number}",
            f"<img src=/i/{number}.jpg>",
            [(path_of((number + 1) % 400), site.next)],
        )
    site.home_links.append((path_of(0), site.next))


def readings(site):
    """Nothing but numbers, and each page's are its own."""
    path_of, _ = site.numbered()
    for number in range(400):
        table = " ".join(f"{site.random.uniform(0, 99):.2f}" for _ in range(24))
        site.real[path_of(number)] = (f"{number}", table, [(path_of((number + 1) % 400), site.next)])
    site.home_links.append((path_of(0), site.next))


TRAPS = (calendar, filters, listing_without_end, made_up_names)
LOOKALIKES = (chain_of_articles, long_listings, listing_of_bare_items, diary, gallery, readings)


def site_with(seed, *kinds):
    site = Site(Random(f"{seed} {[kind.__name__ for kind in kinds]}"), has_trap=any(kind in TRAPS for kind in kinds))
    for kind in kinds:
        kind(site)
    return site
