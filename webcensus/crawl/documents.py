"""No budget of pages counts documents, and they can link to each other without end. So each site has a cap on them."""

from collections import Counter

from webcensus.fetch.budget import Budget
from webcensus.store.history import History
from webcensus.store.rows import Capture
from webcensus.web.documents.contents import State
from webcensus.web.documents.formats import DECLARED
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import host_of


class DocumentCounts:
    """As many documents a site are read in a round as pages may be. Each worker counts for itself."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._counts: Counter[str] = Counter()

    def recall(self, history: History) -> None:
        self._counts.clear()
        for row in history.rows("documents_by_origin"):
            self._counts[self._site_of(row["origin"])] += row["documents"]

    def has_room_for(self, url: str) -> bool:
        return not self._counts or self._counts[self._site_of(url)] < self._budget.per_site

    def note(self, capture: Capture) -> None:
        if capture.document_state:
            self._counts[self._site_of(capture.url)] += 1
        elif capture.is_requested and not capture.reads_documents and capture.outcome is Outcome.OK:
            capture.document_format = capture.document_format or DECLARED.get(capture.media_type or "")
            capture.document_state = capture.document_format and State.SITE_CAP

    def _site_of(self, url: str) -> str:
        return self._budget.site_of(host_of(url))
