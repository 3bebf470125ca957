from tests.support.archives import http, page, warc
from tests.support.commands import webcensus
from webcensus.store.census import Census
from webcensus.store.history import history_of

A, LATER = "http://a.example", "2013-06-01T12:00:00Z"


def test_archived_walls_replace_no_page(tmp_path):
    records = [page(f"{A}/{name}", f"<title>{name}</title>") for name in ("ash", "birch", "cedar")] + [
        warc(f"{A}/ash", http("", 202, x_amzn_waf_action="challenge"), LATER),
        warc(f"{A}/birch", http("", 302, Location="/check?id=1"), LATER),
        page(f"{A}/check?id=1", "Please solve the CAPTCHA.", LATER),
        page(f"{A}/cedar", "<title>cedar, revised</title>", LATER),
    ]
    (tmp_path / "a.warc").write_bytes(b"".join(records))
    webcensus("import", "a.warc", "--no-build", cwd=tmp_path)
    with history_of(Census(tmp_path / "census")) as history:
        titles = [
            row["title"] for row in history.select("select title from captures semi join standing using (capture_id)")
        ]
    assert sorted(titles) == ["ash", "birch", "cedar, revised"]
