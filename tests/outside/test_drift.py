"""Drift, moved pages and soft 404s, on pages put together from the real articles and frames of the doc web."""

import csv
import os
import random
import re
import time
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from itertools import pairwise
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.commands import run
from webcensus.rot.lookalikes import lookalikes
from webcensus.rot.ssdeep import fingerprint, score
from webcensus.web.drift import drift
from webcensus.web.main_text import main_text
from webcensus.web.page import decoded, read_html
from webcensus.web.soft_errors import is_same_answer, sibling_of

CACHE = Path(
    os.environ.get("DOCWEB_CACHE") or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "docweb"
)
SEED = 1
SLOT = "\ue000"

# The element that holds the article, and those of its children that are frame all the same. The element itself stays
# with the frame, so an article brings no marker along, and a frame has only those that its site gave it.
SPHINX = ("[role=main]", None)
LAYOUTS = {
    "www.postgresql.org": ("body", ".navheader, .navfooter"),
    "www.debian.org": ("body", ".navheader, .navfooter"),
    "httpd.apache.org": ("#page-content", None),
    "www.sqlite.org": ("body", "body > .nosearch:first-child"),
    "docs.djangoproject.com": ("#yui-main .yui-g", None),
    "debian-handbook.info": ("body", "#banner, #title, .docnav"),
    "docs.twisted.org": ("#main", "#current-docs-container, #search-results-container"),
    "docs.sqlalchemy.org": ("#docs-body", None),
    "lxml.de": (".document", ".sidemenu"),
    "docutils.sourceforge.io": (".document, main", None),
    "www.postfix.org": ("body", None),
}


@dataclass(frozen=True)
class Parts:
    name: str
    frame: str
    article: str

    def around(self, article):
        return self.frame.replace(SLOT, article).encode()

    @property
    def page(self):
        return self.around(self.article)


def visible(body):
    return read_html(body, "text/html; charset=utf-8", "http://a.example/").text


def main(body):
    return main_text(body, "text/html", "utf-8")


def is_recognised(old_main, new_main):
    return drift(old_main, new_main).value != "unrecognisable"


def without_markers(body):
    """As older sites are: no landmark, class or id says what is what."""
    body = re.sub(rb'\s(?:role|class|id|itemprop)="[^"]*"', b"", body)
    return re.sub(rb"<(/?)(?:main|nav|header|footer|aside|article|section)\b", rb"<\1div", body)


@cache
def parts_of(host, path):
    tree = LexborHTMLParser(decoded(path.read_bytes(), "text/html", "http://a.example/")[1])
    holder, kept = SPHINX if tree.css_first(SPHINX[0]) else LAYOUTS.get(host, SPHINX)
    if not (element := tree.css_first(holder)):
        return None
    frame = {node.mem_id for node in element.css(kept)} if kept else set()
    nodes = [node for node in element.iter(include_text=True) if node.mem_id not in frame]
    first = next((node for node in nodes if node.text().strip()), None)
    article = "".join(node.html for node in nodes)
    if not first or not visible(article.encode()):
        return None
    first.insert_before(SLOT)
    for node in nodes:
        node.decompose()
    return Parts(path.name, tree.html, article)


class DocWeb:
    def __init__(self, table):
        with table.open() as lines:
            folders = {row["host"]: CACHE / "root" / row["directory"] for row in csv.DictReader(lines, delimiter="\t")}
        self.files = {
            host: sorted(path for path in folder.rglob("*.html") if path.is_file()) for host, folder in folders.items()
        }
        # A site of a few pages would give the same pair again and again.
        self.hosts = [host for host, paths in self.files.items() if len(paths) >= 10]

    def draw(self, rng, host, unlike=None):
        """Pages of one name are copies or translations of each other."""
        while True:
            parts = parts_of(host, rng.choice(self.files[host]))
            if parts and not (unlike and (parts.name == unlike.name or parts.article == unlike.article)):
                return parts

    def triples(self, seed, count):
        """A page; its article in another site's frame; its frame around another article of its site."""
        rng = random.Random(seed)
        for _ in range(count):
            host, other_host = rng.sample(self.hosts, 2)
            old = self.draw(rng, host)
            yield (
                old.page,
                self.draw(rng, other_host).around(old.article),
                old.around(self.draw(rng, host, old).article),
            )


@pytest.fixture(scope="module")
def docweb(shared):
    if not (CACHE / "seeds.txt").exists():
        run([shared / "testweb/docweb", "true"])
    return DocWeb(shared / "testweb/docweb.tsv")


@pytest.mark.parametrize(("spoil", "count", "target"), [(bytes, 250, 0.95), (without_markers, 100, 0.9)])
def test_drift_follows_the_article_and_not_the_frame(docweb, capsys, spoil, count, target):
    reframed, replaced, reframed_scores, replaced_scores = Counter(), Counter(), [], []
    for triple in docweb.triples(SEED, count):
        pages = list(map(spoil, triple))
        mains, fingerprints = list(map(main, pages)), [fingerprint(visible(page)) for page in pages]
        reframed[drift(mains[0], mains[1]).value] += 1
        replaced[drift(mains[0], mains[2]).value] += 1
        reframed_scores.append(score(fingerprints[0], fingerprints[1]))
        replaced_scores.append(score(fingerprints[0], fingerprints[2]))
    right = (count - reframed["unrecognisable"] + replaced["unrecognisable"]) / (2 * count)
    by_ssdeep = max(
        sum(points >= cut for points in reframed_scores) + sum(points < cut for points in replaced_scores)
        for cut in range(102)
    ) / (2 * count)
    with capsys.disabled():
        print(f"\nof {2 * count} pairs, drift is right for {right:.1%} and ssdeep at its best for {by_ssdeep:.1%}")
        print(f"new frame: {dict(reframed)}; new article: {dict(replaced)}")
    assert right >= target


def test_moved_pages_are_found_among_the_pages_of_their_old_sites(docweb, capsys):
    rng = random.Random(SEED)
    gone = [(host, docweb.draw(rng, host)) for host in rng.choices(docweb.hosts, k=300)]
    gone = list({(host, parts.name): (host, parts) for host, parts in gone}.values())
    names = {(host, parts.name) for host, parts in gone}
    lost = {f"old/{number}": main(parts.page) for number, (_, parts) in enumerate(gone)}
    census = {
        str(path): path.read_bytes()
        for host, paths in docweb.files.items()
        for path in rng.sample(paths, min(len(paths), 150))
        if (host, path.name) not in names
    }
    moved = {}
    for number, (host, parts) in enumerate(gone[:200]):
        moved[f"old/{number}"] = f"new/{number}"
        frame = docweb.draw(rng, rng.choice([other for other in docweb.hosts if other != host]))
        census[f"new/{number}"] = frame.around(parts.article)
    texts = [(url, visible(page)) for url, page in census.items()]
    moments = []

    def timed():
        for page in texts:
            moments.append(time.thread_time())
            yield page

    candidates = lookalikes(lost, timed())
    found = {
        url: next((page for page in pages if is_recognised(lost[url], main(census[page]))), None)
        for url, pages in candidates.items()
    }
    recall = sum(found.get(old) == new for old, new in moved.items()) / len(moved)
    strays = sum(bool(page) for url, page in found.items() if url not in moved)
    costs = sorted(later - earlier for earlier, later in pairwise(moments))
    with capsys.disabled():
        print(f"\n{recall:.1%} of {len(moved)} moved pages found among {len(census)}")
        print(f"{strays} of {len(lost) - len(moved)} deleted pages matched another")
        print(f"{sum(map(len, candidates.values())) / len(lost):.2f} candidates for each lost page")
        print(f"ms a page: median {1000 * costs[len(costs) // 2]:.2f}, mean {1000 * sum(costs) / len(costs):.2f}")
    assert recall >= 0.9
    assert strays <= 0.2 * (len(lost) - len(moved))  # the manuals hold near-copies, such as successive release notes


# Model-labelled titles and messages.
USUAL_ERRORS = [
    ("Page not found", "Sorry, we could not find {path} on this server."),
    ("Error", "The page you asked for, {url}, does not exist. Try the search box or go back to the front page."),
    ("Oops!", "It looks like nothing was found at this location."),
    ("404", "That is an error."),
    ("Search", "We couldn’t find anything about “{words}”."),
    ("Seite nicht gefunden", "Die Adresse {path} ist leider ungültig."),
    ("Erreur", "La page demandée est introuvable."),
    ("エラー", "お探しのページ{path}は見つかりませんでした。"),
]
# With no phrase that the product knows, an error beside a teaser cannot be told from a short page.
UNUSUAL_ERRORS = [
    ("Well, this is awkward", "There is nothing at {path}."),
    ("Hiba", "A keresett oldal nem található."),
]


def answer(rng, frame, url, message, extras, teasers):
    """A title and a body. `extras` are the site's habits."""
    heading, sentence = message
    path = url.removeprefix("http://a.example")
    words = re.sub(r"\W", " ", path)
    article = (
        f"<h1>{heading}</h1><p>{sentence}</p>".replace("{path}", path).replace("{url}", url).replace("{words}", words)
    )
    if "clock" in extras:
        article += (
            f"<p>Served at 2024-05-01T10:{rng.randrange(60)}:{rng.randrange(60)}Z, request {rng.getrandbits(64):x}"
        )
    if "teaser" in extras:
        article += f"<div><h3>Have you read this?</h3><p>{escape(excerpt(rng, teasers(), 30))}</p></div>"
    return "Manual" if "one title" in extras else f"{heading} | Manual", frame.around(article)


def excerpt(rng, parts, most_words):
    words = visible(parts.article.encode()).split()
    start = rng.randrange(max(len(words) - most_words, 1))
    return " ".join(words[start : start + rng.randint(5, most_words)])[: 8 * most_words]


@pytest.mark.parametrize(("errors", "count", "target"), [(USUAL_ERRORS, 300, 0.95), (UNUSUAL_ERRORS, 100, 0.4)])
def test_soft_errors_are_told_from_short_pages_in_the_same_frame(docweb, capsys, errors, count, target):
    rng, verdicts = random.Random(SEED), Counter()
    for _ in range(count):
        host = rng.choice(docweb.hosts)
        frame, error = docweb.draw(rng, host), rng.choice(errors)
        extras = {habit for habit in ("clock", "teaser", "one title") if rng.random() < 1 / 3}
        teasers = partial(docweb.draw, rng, host)
        url = f"http://a.example/docs/{frame.name}"
        sibling_url = sibling_of(url, f"{rng.getrandbits(64):x}")
        sibling_title, sibling = answer(rng, frame, sibling_url, error, extras, teasers)
        real = teasers()
        short_page = (real.name.removesuffix(".html"), escape(excerpt(rng, real, 40)))
        for truth, message in (("error", error), ("real", short_page)):
            title, page = answer(rng, frame, url, message, extras, teasers)
            verdict = is_same_answer(
                url, title, visible(page), sibling_url, sibling_title, visible(sibling), main(page)
            )
            verdicts[truth, verdict] += 1
    caught = verdicts["error", True]
    precision, recall = caught / (caught + verdicts["real", True]), caught / count
    with capsys.disabled():
        print(f"\nsoft errors: precision {precision:.1%}, recall {recall:.1%}; {dict(verdicts)}")
    assert precision >= 0.99
    assert recall >= target
