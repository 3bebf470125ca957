from collections import Counter
from ipaddress import IPv4Address, ip_network

from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from webcensus.estimate.addresses.frame import Frame, FrameGuard, frame_of

SPANS = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=6)


def networks(*texts):
    return list(map(ip_network, texts))


@given(SPANS, SPANS)
def test_a_frame_behaves_as_a_set_of_addresses_each_drawn_once(kept, dropped):
    first, second = ({str(IPv4Address(n)) for span in spans for n in range(*span)} for spans in (kept, dropped))
    frame = Frame(kept) - Frame(dropped)
    assert sorted(frame.draw(len(frame), 1)) == sorted(first - second)
    assert {str(IPv4Address(n)) for n in range(62) if str(IPv4Address(n)) in frame} == first - second


def test_reserved_space_is_left_out_unless_it_is_allowed():
    # Scaling by 2^32 would overstate by 16%.
    assert round(2**32 / len(frame_of(networks("0.0.0.0/0"), [])), 2) == 1.16
    assert len(frame_of(networks("10.0.0.0/7"), [])) == 2**24
    assert len(frame_of(networks("10.0.0.0/7", "11.0.0.0/9"), networks("10.1.0.0/16", "fc00::/7"))) == 2**24 + 2**16


def test_a_draw_is_seeded_and_even_across_ranges_of_unlike_sizes():
    frame = Frame.of(networks("127.0.0.0/28", "127.9.0.0/30"))
    assert frame.draw(5, 1) == frame.draw(5, 1) != frame.draw(5, 2)
    times = Counter(address for seed in range(20_000) for address in frame.draw(3, seed))
    assert len(times) == 20
    assert chisquare(list(times.values())).pvalue > 0.01


def test_the_guard_allows_the_frame_and_nothing_else():
    guard = FrameGuard(frame=Frame.of(networks("127.1.0.0/24")))
    addresses = ["127.1.0.255", "127.1.1.0", "8.8.8.8", "::ffff:127.1.0.1", "::7f01:1"]
    assert [guard.allows_address("a.example", 80, each) for each in addresses] == [True, False, False, False, False]
