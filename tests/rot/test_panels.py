"""Which URLs a round asks for."""

import signal
import subprocess
import time

from tests.support.archives import http, page, warc
from tests.support.commands import ROOT, crawl, spider_command, webcensus
from tests.support.server import Answer, links


def import_years(web, *years):
    records = [page(f"http://a.example/{y}/{n}.pdf", "old", f"{y}-06-01T00:00:00Z") for y in years for n in range(20)]
    records.append(warc("http://a.example/no-page", http(status=404), f"{years[0]}-06-01T00:00:00Z"))
    (path := web.census.parent / f"{years[0]}.warc").write_bytes(b"".join(records))
    webcensus("import", path, "--census", web.census, "--no-build")
    web.routes["http://a.example/*"] = Answer(b"%PDF-", media_type="application/pdf")


def asked_in_a_round(web, **options):
    web.log.clear()
    crawl(web, spider="rot", **options)
    return set(web.asked)


def test_the_same_panel_is_checked_again_and_grows_only_by_new_years(web):
    import_years(web, 2010, 2011)
    first = asked_in_a_round(web, per_year=5)
    assert sorted(url.split("/")[3] for url in first) == ["2010"] * 5 + ["2011"] * 5
    import_years(web, 2012)
    second = asked_in_a_round(web)
    assert (len(second), {url for url in second if "2012" not in url}) == (15, first)
    assert asked_in_a_round(web, random_seed=2) != second


def test_after_a_kill_the_same_command_finishes_the_round(web):
    import_years(web, 2010, 2011)
    web.write_names()
    with subprocess.Popen(spider_command(web.census, spider="rot", delay=0.2), cwd=ROOT) as process:
        while process.poll() is None and len(list((web.census / "raw/checks").glob("*.parquet"))) < 2:
            time.sleep(0.02)
        process.send_signal(signal.SIGKILL)
    before = set(web.asked)
    after = asked_in_a_round(web)
    assert (len(before | after), len(after) < 40) == (40, True)


def test_an_archives_own_links_are_not_outbound_even_beside_a_crawl(web, tmp_path):
    (tmp_path / "old.warc").write_bytes(page("http://old.example/", links("/own", "http://b.example/a.pdf")))
    webcensus("import", tmp_path / "old.warc", "--census", web.census, "--no-build")
    web.routes |= {"http://a.example/": "", "http://old.example/": "", "http://b.example/a.pdf": Answer(status=403)}
    crawl(web, "http://a.example/")
    assert asked_in_a_round(web, links="true") == {"http://b.example/a.pdf"}


def test_rot_needs_something_to_check(tmp_path):
    assert "no census" in webcensus("rot", status=2, cwd=tmp_path).stderr
    assert "takes no list" in webcensus("rot", "--links", "old.csv", status=2, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []
