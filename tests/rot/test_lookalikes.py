import random
import sys

from tests.support.commands import run
from webcensus.rot.lookalikes import CANDIDATES, lookalikes

WORDS = [f"word{number}" for number in range(5000)]


def prose(seed, length=200):
    return " ".join(random.Random(seed).choices(WORDS, k=length))


def framed(text):
    return f"{prose('header', 300)} {text} {prose('footer', 100)}"


def test_each_moved_article_is_found_and_nothing_else():
    lost = {f"old/{number}": prose(number) for number in range(100)}
    pages = ((f"new/{number}", framed(prose(number))) for number in range(50, 300))
    assert lookalikes(lost, pages) == {f"old/{number}": [f"new/{number}"] for number in range(50, 100)}


def test_a_light_edit_does_not_hide_an_article():
    edited = " ".join("new" if place % 20 == 0 else word for place, word in enumerate(prose(1).split()))
    assert lookalikes({"old": prose(1)}, [("new", framed(edited))]) == {"old": ["new"]}


def test_text_without_spaces_is_found():
    text = "".join(map(chr, random.Random(1).choices(range(0x4E00, 0x5200), k=300)))
    assert lookalikes({"old": text}, [("new", f"目次{text}次へ")]) == {"old": ["new"]}


def test_boilerplate_left_in_the_main_texts_brings_no_candidates():
    lost = {number: f"{prose('header', 300)} {prose(number, 100)}" for number in range(40)}
    pages = [(1000 + number, framed(prose(number, 100))) for number in range(39, 200)]
    assert lookalikes(lost, pages) == {39: [1039]}


def test_many_copies_give_the_same_few_in_any_order_with_the_shortest_first():
    pages = [(number, f"{prose(1)} {prose('more', number)}") for number in range(50)]
    assert lookalikes({"old": prose(1)}, pages) == {"old": list(range(CANDIDATES))}
    assert lookalikes({"old": prose(1)}, pages[::-1]) == {"old": list(range(CANDIDATES))}


def test_lost_copies_are_offered_the_survivor_and_not_each_other():
    lost = {f"old/{number}": prose(1) for number in range(40)}
    assert lookalikes(lost, [*lost.items(), ("new", framed(prose(1)))]) == {url: ["new"] for url in lost}


def test_a_few_words_are_not_looked_for():
    assert lookalikes({"a": "", "b": "Welcome to our new home page"}, [("c", "Welcome to our new home page")]) == {}
    assert lookalikes({}, [("c", "")]) == lookalikes({"a": prose(1)}, [("c", "")]) == {}


def test_every_process_picks_the_same_anchors():
    script = (
        "from webcensus.rot.lookalikes import Index; texts = [' '.join(map(str, range(n, n + 500))) for n in range(9)];"
        "print(Index(texts).held_by(texts[0][:1200]))"
    )
    first, second = (run([sys.executable, "-c", script], env={"PYTHONHASHSEED": seed}).stdout for seed in "12")
    assert first == second != "[]\n"
