from datetime import UTC, datetime, timedelta

import pytest

from tests.support.certificates import issue
from webcensus.inventory.security import hsts_seconds, page_protections
from webcensus.inventory.tables import certificate_facts


@pytest.mark.parametrize(
    ("value", "seconds"),
    [  # The first four are the examples of RFC 6797 6.2.
        ("max-age=31536000", 31536000),
        ("max-age=15768000 ; includeSubDomains", 15768000),
        ('max-age="31536000"', 31536000),
        ("max-age=0; includeSubDomains", 0),
        ("preload; MAX-AGE=5\nmax-age=9", 5),
        ("max-age=5; max-age=9", 0),
        ("max-age=a year", 0),
        ("includeSubDomains", 0),
        ("max-age=" + "9" * 5000, 2**62),
    ],
)
def test_hsts_is_read_as_its_standard_says(value, seconds):
    assert hsts_seconds({"strict-transport-security": value}) == seconds


@pytest.mark.parametrize(
    ("headers", "has"),
    [
        ({"x-frame-options": "SameOrigin", "x-content-type-options": "nosniff"}, "frame_protection nosniff"),
        ({"x-frame-options": "ALLOW-FROM https://a.example", "x-content-type-options": "yes"}, ""),
        ({"content-security-policy": "img-src *; frame-ancestors 'self'"}, "csp frame_protection"),
        ({"content-security-policy": "frame-ancestors *", "x-frame-options": "DENY"}, "csp"),
        ({"content-security-policy-report-only": "frame-ancestors 'none'", "referrer-policy": "never"}, ""),
        ({"referrer-policy": "new, no-referrer", "permissions-policy": "usb=()"}, "referrer_policy permissions_policy"),
    ],
)
def test_only_what_a_browser_obeys_counts(headers, has):
    assert [name[4:] for name, is_on in page_protections(headers).items() if is_on] == has.split()


def test_a_certificate_gives_its_issuer_and_dates_and_junk_gives_nothing():
    facts = certificate_facts(issue("a.example", issue("Some CA"), days=-3).der)
    assert facts["certificate_issuer"] == "Some CA"
    assert (datetime.now(UTC) - facts["certificate_expires_at"]).days == 3
    assert facts["certificate_expires_at"] - facts["certificate_starts_at"] == timedelta(6)
    assert certificate_facts(b"junk") == {}
