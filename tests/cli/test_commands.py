import pytest

from tests.support.commands import ROOT, crawl, run, spider_command, webcensus
from tests.support.server import links
from webcensus.cli.terminal import printable


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["crawl"], "Name a site"),
        (["refresh"], "no census"),
        (["build"], "no census"),
        (["crawl", "sites.csv"], "There is no file sites.csv"),
        (["crawl", "mailto:ann@a.example"], "only http, https, ftp and gopher"),
        (["crawl", "http://ann:secret@[oops/"], "'http://[oops/' cannot be used"),
        (["crawl", "http://127.0.0.1:1/", "--delay", "soon"], "--delay takes seconds"),
        (["crawl", "--seeds", "missing.txt"], "missing.txt"),
        (["build", "--site-rule", "1066"], "suffix, 1996 or host"),
    ],
)
def test_wrong_usage_gets_one_clear_line_and_leaves_nothing_behind(tmp_path, arguments, message):
    [line] = webcensus(*arguments, status=2, cwd=tmp_path).stderr.splitlines()
    assert message in line
    assert list(tmp_path.iterdir()) == []


def test_scrapy_crawl_refuses_an_unknown_argument_as_plainly(tmp_path):
    assert "no option --dealy" in run(spider_command(tmp_path, "http://127.0.0.1:1/", dealy=5), 2, cwd=ROOT).stderr


def test_the_census_comes_from_the_environment(web):
    webcensus("crawl", web.origin, "--no-build", "--delay", 0, env={"WEBCENSUS_CENSUS": str(web.census)})
    assert (web.census / "census.json").exists()


def test_the_demo_and_a_real_census_never_mix(web, model_census):
    web.routes["http://a.example/"] = links()
    crawl(web, "http://a.example/")
    assert "real census" in webcensus("demo", "--census", web.census, status=2).stderr
    assert "demo's census" in webcensus("crawl", web.origin, "--census", model_census, status=2).stderr


def test_terminal_escapes_are_shown_and_not_obeyed(tmp_path):
    assert printable("\x1b[2Jé\x9b\u202e\n") == "\\x1b[2Jé\\x9b\\u202e\n"
    assert "\x1b" not in webcensus("crawl", "\x1b]0;owned\x07 [bold]", status=2, cwd=tmp_path).stderr
