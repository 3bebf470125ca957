import pytest

from tests.support.commands import webcensus
from webcensus.errors import Refused
from webcensus.render import chromium


@pytest.mark.parametrize(
    ("options", "variables", "words"),
    [
        ([], {"PATH": "/nowhere", "WEBCENSUS_CHROMIUM": ""}, "apt install chromium"),
        ([], {"WEBCENSUS_CHROMIUM": "/nowhere/chromium"}, "/nowhere/chromium, which is not a program"),
        (["--redis", "redis://127.0.0.1:{port}"], {}, "Workers cannot render"),
    ],
)
def test_a_crawl_that_cannot_render_says_why_in_one_line_and_does_nothing(web, options, variables, words):
    options = [each.format(port=web.server_port) for each in options]
    done = webcensus("crawl", web.origin, "--census", web.census, "--render", "all", *options, status=2, env=variables)
    [line] = done.stderr.splitlines()
    assert words in line
    assert (web.census.exists(), web.log) == (False, [])


def test_without_playwright_it_names_the_extra(monkeypatch):
    monkeypatch.setattr(chromium, "find_spec", lambda _: None)
    with pytest.raises(Refused, match=r'pip install -c constraints.txt "\.\[render\]"'):
        chromium.chromium_path()


@pytest.mark.parametrize(("user", "has_sandbox"), [(0, False), (1000, True)])
def test_only_root_goes_without_the_sandbox_and_is_told(monkeypatch, user, has_sandbox):
    monkeypatch.setattr("os.geteuid", lambda: user)
    assert (chromium.launch_options()["chromium_sandbox"], not chromium.sandbox_alerts()) == (has_sandbox,) * 2
