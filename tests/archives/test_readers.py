"""Telling archives by their content, and cutting them into records."""

import gzip
import json
import random
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from backports import zstd
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.archives import ARC_START, PACKINGS, arc, http, warc, wat, wet
from webcensus.archives.readers.containers import ARC, WARC
from webcensus.archives.readers.formats import NoArchive
from webcensus.archives.readers.indexes import entry_in, index_lines, resume_key_in
from webcensus.archives.readers.records import IndexLine, Record, Skipped
from webcensus.archives.readers.stream import Stream
from webcensus.archives.sources import sources_in

BLOCKS = [http(random.Random(number).randbytes(size).hex()) for number, size in enumerate((10, 70_000, 400, 900))]
URLS = [f"http://a.example/{number}" for number in range(4)]
WARCS, ARCS = list(map(warc, URLS, BLOCKS)), list(map(arc, URLS, BLOCKS))
CDX_LINE = b"example,a)/ 20100601120000 http://a.example/ text/html 200 ABC - - 12 0 a.warc.gz\n"
ZSTD_STARTS = (b"\xb5\x2f", b"\x2a\x4d")


def read(data, container=WARC):
    items = list(container.records(Stream(BytesIO(data), is_gzip=data[0] == 0x1F, is_zstd=data[1:3] in ZSTD_STARTS)))
    blocks = {item.fields.get("warc-target-uri"): item.block for item in items if isinstance(item, Record)}
    return blocks, [item.offset for item in items if isinstance(item, Skipped) and item.reason == "damaged"]


def all_but(*numbers):
    return {URLS[number]: block for number, block in enumerate(BLOCKS) if number not in numbers}


def formats(tmp_path, data, refused=None):
    (tmp_path / "misnamed.txt").write_bytes(data)
    return [archive.format for archive in sources_in(tmp_path / "misnamed.txt", refused)]


def zipped(**members):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as package:
        for name, data in members.items():
            package.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize("pack", PACKINGS.values(), ids=PACKINGS)
class TestEveryPacking:
    def test_whole_records_come_out_as_they_went_in(self, pack):
        assert read(pack(WARCS)) == read(pack([ARC_START, *ARCS]), ARC) == (all_but(), [])

    def test_formats_are_told_by_content(self, pack, tmp_path):
        for name, records in {
            "warc": WARCS,
            "arc": [ARC_START, *ARCS],
            "cdx": [CDX_LINE] * 2,
            "wat": [wat(URLS[0])],
            "wet": [wet(URLS[0], "x")],
        }.items():
            assert formats(tmp_path, pack(records)) == [name]

    def test_a_file_cut_off_in_a_record_keeps_those_before_it(self, pack):
        if pack is PACKINGS["one frame"]:  # zstd gives nothing of a block of 128 KiB until it has all of it
            pack = lambda records: zstd.compress(b"".join(records[:3])) + zstd.compress(records[3])  # noqa: E731
        assert read(pack(WARCS)[:-300])[0] == all_but(3)
        assert len(read(pack(WARCS)[:-300])[1]) == 1

    @pytest.mark.parametrize("length", [5, 1000, 10**12, "many"])
    def test_a_wrong_length_costs_only_its_record(self, pack, length):
        blocks, damages = read(pack([*WARCS[:2], warc(URLS[2], BLOCKS[2], length=length), WARCS[3]]))
        assert (blocks, len(damages)) == (all_but(2), 1)

    def test_rubbish_between_records_costs_none(self, pack):
        blocks, damages = read(pack([WARCS[0], b"\x01rubbish" * 20_000, *WARCS[1:]]))
        assert (blocks, len(damages)) == (all_but(), 1)


@pytest.mark.parametrize("packing", ["plain", "members"])
@given(cut=st.integers(1, 800))
@settings(max_examples=60)
def test_a_cut_anywhere_in_a_record_is_named_with_its_offset(packing, cut):
    before = PACKINGS[packing](WARCS[:3])
    assert read(before + PACKINGS[packing](WARCS[3:])[:cut])[0] == all_but(3)
    assert read(before + PACKINGS[packing](WARCS[3:])[:cut])[1] == [len(before)]


@pytest.mark.parametrize(("container", "records"), [(WARC, WARCS), (ARC, ARCS)], ids=["warc", "arc"])
@given(place=st.floats(0, 0.999), number=st.integers(1, 3))
@settings(max_examples=100)
def test_a_flipped_byte_in_a_gzip_member_costs_only_that_record(container, records, place, number):
    members = [bytearray(gzip.compress(record, mtime=0)) for record in records]
    spoilable = [0, 1, 2, *range(10, len(members[number]) - 9), -8, -4]  # the rest is a date, or padding
    members[number][spoilable[int(place * len(spoilable))]] ^= 0x55
    assert read(b"".join(members), container) == (all_but(number), [sum(map(len, members[:number]))])


@given(st.lists(st.sampled_from([*WARCS[:1], *ARCS[:1], b"WARC/1.0\r\n", b"\x1f\x8b\x08", b"\0", b"\n", CDX_LINE])))
def test_no_bytes_make_a_reader_raise_or_hang(pieces):
    for pack in PACKINGS.values():
        for is_gzip, is_zstd in ((True, False), (False, True), (False, False)):
            for reader in (WARC.records, ARC.records, index_lines):
                stream = Stream(BytesIO(pack(pieces)), is_gzip=is_gzip, is_zstd=is_zstd)
                assert len(list(reader(stream))) <= 12 * len(pieces) + 1


def test_old_versions_bare_line_feeds_and_padding_are_read():
    old = warc(URLS[0], b"x", version="0.17") + warc(URLS[1], b"y", version="0.18").replace(b"\r\n", b"\n")
    assert read(gzip.compress(old) + bytes(512)) == ({URLS[0]: b"x", URLS[1]: b"y"}, [])


def test_arc_version_2_and_spaces_in_urls_are_read():
    data = arc("http://a.example/a b", b"x", more="200 checksum - 0 a.arc ")
    assert read(data, ARC) == ({"http://a.example/a b": b"x"}, [])


def test_a_huge_record_is_held_only_in_part():
    [record, after] = WARC.records(
        Stream(BytesIO(PACKINGS["members"]([warc(URLS[0], bytes(40 << 20)), WARCS[1]])), is_gzip=True)
    )
    assert (record.length, len(record.block) < 18 << 20, after.block) == (40 << 20, True, BLOCKS[1])


def test_a_file_whose_start_is_destroyed_is_still_an_archive(tmp_path):
    for packing in ("plain", "members"):
        assert formats(tmp_path, b"?" * 30 + PACKINGS[packing](WARCS)[30:]) == ["warc"]


def test_a_wacz_gives_its_archives_and_not_their_indexes_too(tmp_path):
    wacz = zipped(index=CDX_LINE, one=PACKINGS["members"](WARCS), two=WARCS[0], datapackage=b"{}")
    assert formats(tmp_path, wacz) == formats(tmp_path, zipped(inner=wacz)) == ["warc", "warc"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (b"<html>WARC/1.0 is a format</html>", "is no WARC"),
        (gzip.compress(b"url,year\nhttp://a.example/,2010\n"), "is no WARC"),
        (b"\x28\xb5\x2f\xfd....", "packed with zstd"),
        (zipped(readme=b"hello"), "holds no archive"),
        (zipped(one=WARCS[1])[:-40], "cut off"),
    ],
    ids=range(6),
)
def test_other_files_are_refused_with_the_reason(tmp_path, data, reason):
    with pytest.raises(NoArchive, match=reason):
        formats(tmp_path, data)


@pytest.mark.parametrize(
    "text",
    [
        " CDX N b a m s k r M S V g\nk 20100601120000 http://a.example/ text/html 200 ABC - - 12 0 a.warc.gz\n",
        "\ufeff CDX a b s m k\r\n\r\nhttp://a.example/ 20100601120000 200 text/html ABC\r\n",
        "k 20100601120000 http://a.example/ text/html 200 ABC - 0 a.arc.gz",
        "k\t20100601120000\thttp://a.example/\ttext/html\t200\tABC\t1200\n",
        '!meta 0 {}\nk 20100601120000 {"url":"http://a.example/","mime":"text/html","status":200,"digest":"ABC"}',
        '{"timestamp":"20100601120000","url":"http://a.example/","mime":"text/html","status":"200","digest":"ABC"}',
    ],
)
def test_every_layout_of_an_index_gives_the_same_entry(text):
    [line] = index_lines(Stream(BytesIO(text.encode()), is_gzip=False))
    assert entry_in(line.line, line.legend)[:6] == (
        "http://a.example/",
        "20100601120000",
        "text/html",
        "200",
        "ABC",
        None,
    )


def test_a_damaged_member_of_a_packed_index_costs_only_its_lines():
    members = [bytearray(gzip.compress(CDX_LINE * 3)) for _ in range(3)]
    members[1][-6] ^= 1
    items = list(index_lines(Stream(BytesIO(b"".join(members)), is_gzip=True)))
    assert [type(item) for item in items] == [IndexLine] * 3 + [Skipped] + [IndexLine] * 3
    assert items[3].offset == len(members[0])


def test_a_member_of_a_wacz_that_cannot_be_read_is_named(tmp_path):
    assert formats(tmp_path, zipped(**{"a.warc": WARCS[0], "b.warc.gz": bytes(99)}), refused := []) == ["warc"]
    assert "b.warc.gz is no WARC" in refused[0]


def test_a_space_in_a_media_type_does_not_shift_an_index_line():
    assert entry_in(CDX_LINE.replace(b"html", b"html; charset=utf-8"), None).url == "http://a.example/"


@pytest.mark.parametrize("pack_dictionary", [bytes, zstd.compress], ids=["plain", "packed"])
def test_zstd_frames_are_read_with_the_dictionary_that_comes_first(pack_dictionary, tmp_path):
    dictionary = zstd.train_dict([warc(f"{URLS[0]}{n}", http(f"<p>page {n}" * 9)) for n in range(300)], 2000)
    stored = pack_dictionary(dictionary.dict_content)
    start = b"\x5d\x2a\x4d\x18" + len(stored).to_bytes(4, "little") + stored
    checked = {zstd.CompressionParameter.checksum_flag: 1}
    frames = [bytearray(zstd.compress(record, options=checked, zstd_dict=dictionary)) for record in WARCS]
    assert formats(tmp_path, start + b"".join(frames)) == ["warc"]
    assert read(start + b"".join(frames)) == (all_but(), [])
    with pytest.raises(NoArchive, match="lacks its dictionary"):
        formats(tmp_path, b"".join(frames))
    frames[1][5000] ^= 0x55
    assert read(start + b"".join(frames)) == (all_but(1), [len(start + frames[0])])


@pytest.mark.parametrize(("packing", "found"), [("plain", 4), ("members", 4), ("frames", 4), ("whole", 1)])
def test_a_record_says_whether_it_can_be_found_at_its_offset(packing, found):
    data = PACKINGS[packing](WARCS)
    stream = Stream(BytesIO(data), is_gzip=data[0] == 0x1F, is_zstd=packing == "frames")
    offsets = [record.offset for record in WARC.records(stream) if record.is_at_offset]
    assert offsets == [len(PACKINGS[packing](WARCS[:number])) if number else 0 for number in range(found)]


ODD_URLS = ["http://a.example/", 'http://a.example/?a[]=1&b=["x"],', "http://a.example/a,b"]
ROWS = [["example,a)/", "20100601120000", url, "text/html", "200", "ABC", "9"] for url in ODD_URLS]
NAMES = ["urlkey", "timestamp", "original", "mimetype", "statuscode", "digest", "length"]
LINES = [" ".join(row).encode() for row in ROWS]
KEY = "example%2Ca%29%2F+20100601120000%21"


def urls_in(data):
    items = index_lines(Stream(BytesIO(data), is_gzip=data[0] == 0x1F))
    return [entry_in(item.line, item.legend).url if isinstance(item, IndexLine) else item.reason for item in items]


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        (b"\n".join(LINES) + b"\n", None),
        (b"\n".join([*LINES, b"", KEY.encode(), b""]), KEY),
        (b"\r\n".join([*LINES, b"  ", KEY.encode()]), KEY),
        (json.dumps([NAMES, *ROWS]).encode(), None),
        (json.dumps([NAMES, *ROWS, [], [KEY]], indent=2).encode(), KEY),
        (json.dumps([NAMES, *ROWS, [], [KEY]], separators=",:").replace("],[", "],\n[").encode() + b"\n", KEY),
        (json.dumps([NAMES[2:0:-1], *(row[2:0:-1] for row in ROWS)]).encode(), None),
    ],
    ids=range(7),
)
def test_the_wayback_machines_answers_are_read_whole(answer, key, tmp_path):
    assert (urls_in(answer), resume_key_in(answer), formats(tmp_path, answer)) == (ODD_URLS, key, ["cdx"])


def test_an_answer_in_json_that_is_cut_off_keeps_its_whole_rows():
    assert urls_in(json.dumps([NAMES, *ROWS]).encode()[:-9]) == [*ODD_URLS[:2], "damaged"]


@pytest.mark.parametrize(
    "lines",
    [LINES, [b"k 20100601120000 " + json.dumps({"url": url}).encode() for url in ODD_URLS]],
    ids=["cdx", "cdxj"],
)
def test_gzip_members_may_end_without_a_newline_or_amid_a_line(lines):
    assert urls_in(PACKINGS["members"](lines)) == ODD_URLS
    assert urls_in(PACKINGS["members"]([b"\n".join(lines[:2]), lines[2]])) == ODD_URLS
    text = b"\n".join(lines)
    for cut in range(1, len(text)):
        assert urls_in(PACKINGS["members"]([text[:cut], text[cut:]])) == ODD_URLS
        assert urls_in(PACKINGS["members"]([text[:cut], text[cut : cut + 3], text[cut + 3 :]])) == ODD_URLS
