import pytest
from hypothesis import given
from hypothesis import strategies as st

from webcensus.lists.cells import listed_url, redacted
from webcensus.web.typed import typed_url


@given(st.from_regex(r"((xn--|0x)?[a1-]{1,4}\.){1,4}(com|example|xn--p1ai)", fullmatch=True))
def test_a_host_name_reads_as_it_does_when_typed(host):
    try:
        expected = typed_url(host)
    except ValueError:
        with pytest.raises(ValueError, match="not a"):
            listed_url(host)
    else:
        assert listed_url(host) == expected


@given(st.lists(st.sampled_from([*"/./aZ~%?&=+,;:-_", "%2e", "%2E", "..", "%20"]), max_size=8))
def test_a_full_url_reads_as_it_does_when_typed(pieces):
    url = "http://a.example/" + "".join(pieces)
    assert listed_url(url) == typed_url(url)


@pytest.mark.parametrize(
    "label",
    ["https://a.example/@ann", "https://a.example:8443/x", "Contact: ann@a.example", "2024-01-02 10:30:00"],
)
def test_a_label_without_a_password_is_left_alone(label):
    assert redacted(label) == label
