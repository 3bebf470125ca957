import pytest

from webcensus.errors import Refused
from webcensus.estimate.addresses.exclusions import read_exclusions

SEVEN = ["10.0.0.7"]
BLOCK = [f"10.0.1.{last}" for last in range(4)]


def excluded(tmp_path, content):
    (path := tmp_path / "exclude.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    frame = read_exclusions(str(path))
    return sorted(frame.draw(len(frame), 1))


@pytest.mark.parametrize(
    "content",
    [
        "10.0.0.7\n10.0.1.0/30\n",
        "\ufeff# opted out\r\n\r\n 10.0.0.7  # by phone, 10.9.9.9\r\n10.0.1.0/30",
        "10.0.0.7\n10.0.1.0/30\n".encode("utf-16"),
        "10.0.0.7/32\n10.0.1.2/30\n2001:db8::/32\n",
        "10.0.0.7\n10.0.1.0-10.0.1.3\n",
        "10.0.0.7 - 10.0.0.7\n10.0.1.0 – 10.0.1.3\n",
        "10.0.0.7\n10.0.1.0 to 10.0.1.3\n",
        "10.0.0.7\n10.0.1.0/255.255.255.252\n",
        "10.0.0.7 255.255.255.255\n10.0.1.0 255.255.255.252\n",
        "10.0.0.7, 10.0.1.0/30",
        "Do not scan\n\nOwner;Network;Why\nAnn;10.0.0.7;02.01.2024\nBob;10.0.1.0/30;see section 3.2.1.3\n",
        "first,last\n10.0.0.7,10.0.0.7\n10.0.1.0,10.0.1.3\n",
        "address,prefix length\n10.0.0.7,32\n10.0.1.0,30\n",
        "address,owner,netmask\n10.0.0.7,Ann,\n10.0.1.0,Bob,255.255.255.252\n",
        "network,cidr\n10.0.0.7,/32\n10.0.1.0,/30\n",
        "Ann's printer 10.0.0.7\nthe lab 10.0.1.0/30\n",
        '["10.0.0.7", "10.0.1.0/30"]',
    ],
)
def test_a_file_as_people_save_it_excludes_the_same_addresses(tmp_path, content):
    assert excluded(tmp_path, content) == SEVEN + BLOCK


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("10.0.0.7\n10.0.1.300\n", "line 2"),
        ("10.0.1.0/33\n10.0.0.7\n", "line 1"),
        ("10.0.1\n10.0.0.7\n", "line 1"),
        ("10.0.*.*\n10.0.0.7\n", "line 1"),
        ("10.0.0.7\n10.0.1.0-3\n", "line 2"),
        ("10.0.0.7\n10.0.1.0 - 3\n", "line 2"),
        ("10.0.0.7\n010.000.001.000/30\n", "line 2"),
        ("address,mask\n10.0.1.0,30 bits\n", "line 2"),
        ("10.0.1.3-10.0.1.0\n", "ends before it starts"),
        ("10.0.1.0,10.0.1.3\n", "may be the ends of a range"),
        ("printer.example\n10.0.0.7\n", "line 1: 'printer.example': no IPv4 address"),
        ("nothing here\n", "is no address"),
        ("", "is empty"),
    ],
)
def test_a_line_that_might_mean_an_address_is_never_passed_over(tmp_path, content, message):
    with pytest.raises(Refused, match=message):
        excluded(tmp_path, content)


def test_a_file_that_lists_nothing_yet_excludes_nothing(tmp_path):
    assert excluded(tmp_path, "# nobody has asked so far\n") == []
