from collections import Counter, defaultdict
from types import SimpleNamespace

import pytest

from webcensus.cli.steps.advice import advice_for, guard_advice
from webcensus.web.outcomes import Outcome


def session_with(outcome, names_file):
    job = SimpleNamespace(census=SimpleNamespace(names_file=names_file))
    return SimpleNamespace(outcomes=Counter([Outcome(outcome)]), details=defaultdict(list), job=job)


@pytest.mark.parametrize(
    ("outcome", "words", "blames_our_network"),
    [
        ("refused", "port", False),
        ("robots_disallowed", "owner to allow", False),
        ("robots_unavailable", "200 or 404", False),
        ("proxy_failure", "https_proxy", False),
        ("tls_failure", "http://", False),
        ("bad_answer", "scheme and port", False),
        ("address_guarded", "--allow-network", False),
        ("port_guarded", "type the URL", False),
        ("no_such_host", "spelling", True),
        ("timeout", "--timeout", True),
        ("unreachable", "no route", True),
    ],
)
def test_each_cause_has_its_own_advice(tmp_path, outcome, words, blames_our_network):
    session = session_with(outcome, tmp_path / "names.txt")
    (said,) = filter(None, [*advice_for(session), guard_advice(session)])
    assert (words in said, "machine's own network" in said) == (True, blames_our_network)


def test_a_table_of_names_is_blamed_for_a_name_that_it_lacks(tmp_path):
    (tmp_path / "names.txt").touch()
    assert "names.txt" in advice_for(session_with("no_such_host", tmp_path / "names.txt"))[0]
