import csv
import random
import re
import string

import pytest

from tests.support.commands import program, run
from webcensus.rot.ssdeep import fingerprint, score

PAIRS = 200
LETTERS = string.ascii_lowercase + "      éж語"


def prose(rng, length):
    return "".join(rng.choices(LETTERS, k=length))


def pair(rng, number):
    if number < 20:
        text = prose(rng, number * number // 2)
        return text, text[: rng.randint(len(text) // 2, len(text))]
    text = prose(rng, int(10 ** rng.uniform(2, 4.5)))
    if number % 5 in (0, 2):
        refrain = prose(rng, 10 + len(text) // 30)
        return text + refrain * rng.randint(5, 15), text + refrain * rng.randint(5, 15)
    if number % 5 == 1:
        return text, text + prose(rng, int(len(text) * rng.uniform(0.3, 4)))
    cut = int(len(text) * rng.random())
    return text, text[:cut] + prose(rng, len(text) - cut)


@pytest.fixture(scope="module")
def by_the_program(tmp_path_factory):
    """For each pair: the texts, the lines that the program prints for them, and its score."""
    ssdeep, folder, rng = program("ssdeep", "ssdeep"), tmp_path_factory.mktemp("ssdeep"), random.Random(1)
    pairs = [pair(rng, number) for number in range(PAIRS)]
    texts = {
        f"{number}{side}": text for number, both in enumerate(pairs) for side, text in zip("ab", both, strict=True)
    }
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    lines = dict(zip(texts, run([ssdeep, "-sb", *texts], cwd=folder).stdout.splitlines()[1:], strict=True))
    table = run([ssdeep, "-sbdac", *texts], cwd=folder).stdout.split()
    scores = {(a, b): int(points) for b, a, points in csv.reader(table)}
    return texts, lines, scores


def test_fingerprints_are_the_programs(by_the_program):
    texts, lines, _ = by_the_program
    assert {name: f'{fingerprint(text)},"{name}"' for name, text in texts.items()} == lines


def test_scores_are_the_programs_for_every_two_texts(by_the_program):
    _, lines, scores = by_the_program
    assert len(scores) == PAIRS * (2 * PAIRS - 1)
    assert {(a, b): score(lines[a], lines[b]) for a, b in scores} == scores


def test_the_pairs_cover_the_ground(by_the_program):
    texts, lines, scores = by_the_program
    pairs = [(f"{number}a", f"{number}b") for number in range(PAIRS)]
    matching = [(lines[a], lines[b]) for a, b in pairs if 0 < scores[a, b] < 100]
    assert {scores[both] // 10 for both in pairs} == set(range(11))
    assert sum(a.split(":")[0] != b.split(":")[0] for a, b in matching) >= 20
    assert sum(bool(re.search(r"(.)\1{3}", a)) for a, _ in matching) >= 5
    assert "" in texts.values()


@pytest.mark.parametrize(
    "malformed",
    ["", "AXGBicFlgVNhBGcL6wCrFQEv:AXGHsNhxLsr2C", "3:abc", "0:a:b", "9:a:b", "-3:a:b", "3:a b:c", f"3:{'ab' * 33}:c"],
)
def test_a_malformed_fingerprint_has_no_score(malformed):
    assert score(malformed, "3:abc:d") is score("3:abc:d", malformed) is score(malformed, malformed) is None


def test_texts_of_a_few_bytes_have_the_programs_fingerprints(tmp_path):
    rng = random.Random(2)
    texts = {str(number): prose(rng, number % 6) + "\0" * (number % 10) for number in range(120)}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    lines = run([program("ssdeep", "ssdeep"), "-sb", *texts], cwd=tmp_path).stdout.splitlines()[1:]
    assert [f'{fingerprint(text)},"{name}"' for name, text in texts.items()] == lines


def test_a_lone_surrogate_does_not_raise():
    assert fingerprint("a\ud800b") == fingerprint("a?b")
