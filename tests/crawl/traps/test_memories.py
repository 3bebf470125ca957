from webcensus.crawl.traps.memories import HOSTS_AT_HAND, Memories
from webcensus.crawl.traps.novelty import Memory, Novelty
from webcensus.web.page_fields import PageFields


def page_about(number):
    letters = "".join(chr(ord("a") + int(digit)) for digit in str(number))
    return PageFields(text=" ".join(f"{letters}x{word}" for word in "abcdefghijklmnopqrst"))


def test_each_of_more_hosts_than_are_at_hand_remembers_its_own_text_and_no_others(tmp_path):
    memories = Memories(tmp_path)
    hosts = [Memory(f"{number}.example", memories) for number in range(2 * HOSTS_AT_HAND + 1)]

    def is_new_text(shift):
        novelties = (host.read("http://a.example/", page_about(n + shift), b"") for n, host in enumerate(hosts))
        return {novelty is Novelty.TEXT for novelty in novelties}

    assert [is_new_text(shift) for shift in (0, 0, 1, 0, 1)] == [{True}, {False}, {True}, {False}, {False}]
    assert not list(tmp_path.iterdir())
