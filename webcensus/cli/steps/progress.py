"""A line of progress: live on a terminal, every ten seconds in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from rich.live import Live
from rich.text import Text

from webcensus.cli.terminal import LOG_SECONDS, messages, tell
from webcensus.crawl.status import hosts_with_pages
from webcensus.fetch.probes import ProbeSession
from webcensus.fetch.session import Session


@contextmanager
def showing_progress(session: Session) -> Iterator[None]:
    began = time.monotonic()
    if messages.is_terminal:
        with Live(console=messages, transient=True, get_renderable=lambda: Text(_line(session, began))):
            yield
        return
    is_over = Event()

    def log() -> None:
        while not is_over.wait(LOG_SECONDS):
            tell(_line(session, began))

    Thread(target=log, daemon=True).start()
    try:
        yield
    finally:
        is_over.set()


def _line(session: Session, began: float) -> str:
    dispatcher, seconds = session.dispatcher, int(time.monotonic() - began)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    if isinstance(session, ProbeSession):
        return f"{clock}  done {session.done:,} of {session.planned:,}  hosts {len(dispatcher.hosts):,}"
    progress = session.progress()
    line = (
        f"{clock}  pages {progress['pages']:,}  hosts {len(dispatcher.hosts):,}  queue {progress['queue']:,}  "
        f"errors {session.errors:,}"
    )
    line += f"  workers {len(progress['workers'])}" if "workers" in progress else ""
    line += f"  to try again {dispatcher.retrying:,}" if dispatcher.retrying else ""
    largest = progress["largest_hosts"]
    return f"{line}  most on {hosts_with_pages(largest[:2])}" if len(largest) > 1 else line
