"""A bare Playwright script: it is given every URL, uses one tab and Chromium's own network, and keeps nothing.

python -m benchmarks.peers.playwright_script CHROMIUM URLS
"""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=sys.argv[1], args=[ONLY_LOOPBACK])
        page = browser.new_page()
        for url in Path(sys.argv[2]).read_text().split():
            page.goto(url)
            page.wait_for_selector("h1")
            page.content()
        browser.close()
