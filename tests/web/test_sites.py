from datetime import date

import pytest

from webcensus.web.scope import Scope
from webcensus.web.sites import site_1996_of, site_of, suffix_list_date


@pytest.mark.parametrize(
    ("host", "site"),
    [
        ("www.bbc.co.uk", "bbc.co.uk"),
        ("ann.github.io", "ann.github.io"),
        ("www.a.example", "a.example"),
        ("www.sbi.bank.in", "sbi.bank.in"),
        ("hdfc.bank.in", "hdfc.bank.in"),
        ("gov.uk", "gov.uk"),
        ("intranet", "intranet"),
        ("192.0.2.1", "192.0.2.1"),
        ("[2001:db8::1]", "[2001:db8::1]"),
    ],
)
def test_a_site_is_a_registrable_domain(host, site):
    assert site_of(host) == site


@pytest.mark.parametrize(
    ("host", "site"),
    [
        ("www.cs.ucla.edu", "ucla.edu"),
        ("www.ox.ac.uk", "ox.ac.uk"),
        ("java.sun.com", "sun.com"),
        ("info.cern.ch", "cern.ch"),
        ("ftp.arl.army.mil", "arl.army.mil"),
        ("www.aad.berkeley.edu", "berkeley.edu"),
        ("ub4.apa.berkeley.edu", "berkeley.edu"),
        ("www.darpa.mil", "darpa.mil"),
        ("www.open.gov.uk", "gov.uk"),
        ("ann.github.io", "github.io"),
        ("www.lincoln.k12.or.us", "lincoln.k12.or.us"),
        ("ci.boston.ma.us", "boston.ma.us"),
        ("www.gov.bc.ca", "gov.bc.ca"),
        ("192.0.2.1", "192.0.2.1"),
    ],
)
def test_the_rule_of_1996_gives_brays_examples(host, site):
    assert site_1996_of(host) == site


def test_the_suffix_list_has_a_date():
    assert date.fromisoformat(suffix_list_date()) >= date(2026, 12, 1)


URLS = {
    "folder": "https://www.a.example/docs",
    "below": "http://www.a.example/docs/x?y",
    "near": "http://www.a.example/docs-old/",
    "sibling": "ftp://files.a.example/",
    "under": "http://b.example/",
    "alike": "http://b.notexample/",
    "mail": "mailto:ann@a.example",
}


@pytest.mark.parametrize(
    ("kind", "within", "inside"),
    [
        ("prefix", (), "folder below"),
        ("host", (), "folder below near"),
        ("site", (), "folder below near sibling"),
        ("web", ("example",), "folder below near sibling under"),
        ("web", (), "folder below near sibling under alike"),
    ],
)
@pytest.mark.parametrize("seed", ["/docs", "/docs/", "/docs/index.html"])
def test_scopes(kind, within, inside, seed):
    scope = Scope(kind, within, ["http://www.a.example" + seed])
    assert [name for name, url in URLS.items() if url in scope] == inside.split()
