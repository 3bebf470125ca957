import pytest

from webcensus.store.rows import Capture
from webcensus.web.kept_headers import kept_headers
from webcensus.web.outcomes import Outcome

SECRET = "s3cr3tV4lue"
JWT = f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{SECRET}"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(
            (name, SECRET)
            for name in """
                set-cookie set-cookie2 cookie x-archive-orig-set-cookie authorization www-authenticate
                proxy-authenticate authentication-info x-auth-token x-api-key x-apikey x-csrf-token x-xsrf-token
                x-session-id x-amz-security-token x-sid x-ausername x-password x-hub-signature
            """.split()  # noqa: SIM905
        ),
        ("location", f"https://ann:{SECRET}@a.example/"),
        ("location", f"/next?x=1&access_token={SECRET}"),
        ("location", f"/back?code={SECRET}"),
        ("location", f"/login?next=%2F%3Ftoken%3D{SECRET}"),
        ("content-location", f"/p;jsessionid={SECRET}"),
        ("refresh", f"0; url=/?PHPSESSID={SECRET}"),
        ("link", f"</a.css?X-Amz-Signature={SECRET}>; rel=preload"),
        ("content-security-policy", f"default-src 'self'; report-uri https://r.example/?sentry_key={SECRET}"),
        ("x-debug", f'{{"token": "{SECRET}"}}'),
        ("x-echo", f"Bearer {SECRET}"),
        ("x-id", JWT),
        ("x-long", "a " * 2040 + f"//ann:{SECRET}@a.example/"),
    ],
)
def test_no_header_keeps_a_secret(name, value):
    assert SECRET[:6] not in repr(kept_headers({name: value}))


@pytest.mark.parametrize(
    ("received", "sent"),
    [
        ({"set-cookie": f"a=1\nid={SECRET}; Path=/"}, {}),
        ({"set-cookie": f'id="{SECRET}=="'}, {}),
        ({}, {"Cookie": f"a=1; id={SECRET}"}),
        ({}, {"X-Mine": SECRET}),
        ({}, {"Authorization": "Basic YW5uOnMzY3IzdFY0bHVl"}),  # ann, and the secret
    ],
)
def test_a_secret_is_taken_out_of_a_header_that_repeats_it(received, sent):
    assert kept_headers(received | {"x-trace": f"for {SECRET}"}, sent) == {"x-trace": "for …"}


def test_ordinary_headers_stay_as_they_came():
    headers = {
        "server": "nginx/1.22",
        "vary": "Cookie, User-Agent",
        "keep-alive": "timeout=5, max=100",
        "x-author": "Ann",
        "access-control-allow-credentials": "true",
        "content-security-policy": "default-src https://auth.a.example:443 'self'; frame-ancestors 'none'",
        "link": '<https://a.example/wp-json/>; rel="https://api.w.org/", </?p=12>; rel=shortlink',
        "content-type": "text/html; charset=utf-8",
    }
    assert kept_headers(headers | {"set-cookie": "charset=utf-8"}, {"Host": "a.example"}) == headers


def test_a_flood_of_headers_is_cut_and_the_security_headers_survive():
    flood = {f"x-{number}": "word " * 2000 for number in range(400)} | {f"y-{number}": "" for number in range(99)}
    kept = kept_headers(flood | {"x" * 5000: "1", "strict-transport-security": "max-age=1"})
    assert kept["strict-transport-security"] == "max-age=1"
    assert len(kept) <= 100
    assert sum(len(name) + len(value) for name, value in kept.items()) < 20_000


def test_a_repeated_header_keeps_each_value_unless_there_can_be_only_one():
    capture = Capture("http://a.example/", Outcome.OK)
    capture.note_head(200, [(name, value) for name in (b"Via", b"Content-Type") for value in (b"a/b", b"c/d")])
    assert capture.headers == {"via": "a/b\nc/d", "content-type": "c/d"}
