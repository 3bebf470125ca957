"""What a crawl met of pages that scripts draw, for its summary."""

from webcensus.store.rows import Capture
from webcensus.web.urls import host_of


class ScriptedPages:
    def __init__(self) -> None:
        self.rendered = self.partial = 0
        self.example: str | None = None  # of what a partial one lacks
        self.unrendered_hosts: set[str] = set()

    def note(self, capture: Capture) -> None:
        if not capture.is_page:
            return
        if capture.is_rendered:
            self.rendered += 1
            if capture.is_truncated and capture.missed_requests:
                self.partial += 1
                self.example = self.example or capture.detail
        elif capture.is_shell or capture.has_fragment_routes:
            self.unrendered_hosts.add(host_of(capture.url))
