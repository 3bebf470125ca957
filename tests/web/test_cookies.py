from datetime import UTC, datetime

import pytest

from webcensus.web.cookies import cookie_header, keep_cookie

HERE = "http://www.a.co.uk/gate/in?x=/y/"


@pytest.mark.parametrize(
    ("lines", "url", "sent"),
    [
        (["a=1", " b = 2 ; HttpOnly", "a=3"], HERE, "a=3; b=2"),
        (["a=\x01", "b=2", "c=" + "x" * 5000, "="], HERE, "b=2"),
        (["alone"], HERE, "alone"),
        (["a=1"], "http://www.a.co.uk/gate", "a=1"),
        (["a=1"], "http://www.a.co.uk/gateway", ""),
        (["a=1; Path=/", "b=2"], HERE, "b=2; a=1"),
        (["a=1"], "http://sub.www.a.co.uk/gate/", ""),
        (["a=1; Domain=.A.co.uk; Path=/"], "http://shop.a.co.uk/", "a=1"),
        (["a=1; Domain=co.uk; Path=/"], "http://b.co.uk/", ""),
        (["a=1; Domain=b.co.uk; Path=/"], "http://b.co.uk/", ""),
        (["a=1; Domain=shop.a.co.uk; Path=/"], "http://shop.a.co.uk/", ""),
        (["a=1; Secure"], HERE, ""),
        (["a=1; Secure"], "https://www.a.co.uk/gate/", "a=1"),
        (["a=1", "a=; Max-Age=0", "b=2", "b=; Expires=Thu, 01-Jan-1970 00:00:01 GMT"], HERE, ""),
        (["a=1; Max-Age=60; Expires=Thu, 01 Jan 1970 00:00:01 GMT", "b=2; Max-Age=soon"], HERE, "a=1; b=2"),
    ],
)
def test_cookies_are_kept_and_sent_as_rfc_6265_says(lines, url, sent):
    cookies = {}
    for line in lines:
        keep_cookie(cookies, line, HERE, datetime(2026, 1, 1, tzinfo=UTC))
    assert cookie_header(cookies, url) == sent
