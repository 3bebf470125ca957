"""Chromium's half. `tests/fetch/test_sloppy_answers.py` puts the same tables to the crawler."""

from playwright.sync_api import Error, sync_playwright

from tests.support.commands import program
from tests.support.sloppy import CUT, REFUSED, SHOWN, serving_bytes


def is_shown(page, name):
    try:
        page.goto(f"http://{name}.example/", wait_until="commit")
        page.get_by_text("All of it").wait_for(timeout=1000 if name in REFUSED else 20_000)
    except Error:
        return False
    return True


def test_chromium_shows_the_answers_that_the_crawler_reads_and_no_others():
    with serving_bytes(SHOWN | CUT | REFUSED) as server, sync_playwright() as playwright:
        arguments = [
            f"--host-resolver-rules=MAP *.example 127.0.0.1:{server.port}, MAP * ~NOTFOUND",
            "--no-proxy-server",
            "--disable-site-isolation-trials",  # a process for each host would be slow
        ]
        browser = playwright.chromium.launch(executable_path=program("chromium", "chromium"), args=arguments)
        page = browser.new_page()
        shown = {name for name in SHOWN | CUT if is_shown(page, name)}
        shown |= {name for name in REFUSED if is_shown(browser.new_page(), name)}
    assert shown == SHOWN.keys() | CUT.keys()
