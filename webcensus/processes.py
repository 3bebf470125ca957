"""Setting up this process, and starting others."""

import atexit
import gc
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process, resource_tracker
from threading import Thread
from typing import Any

CORES = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 12)


def collect_garbage_seldom() -> None:
    """What is alive by now is never searched again, and nothing is on the way out.

    Our libraries load millions of lasting objects, and pages make millions that end without the collector's help.
    """
    gc.freeze()
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """Processes started meanwhile never hear Ctrl-C, even while they load. This one hears it afterwards."""
    resource_tracker.ensure_running()  # its own start would lift the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def signals_given_back() -> Iterator[None]:
    """Handlers left in place, as Scrapy leaves its own, would swallow a Ctrl-C during whatever follows."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def end_with_the_input() -> None:
    """For a child whose standard input is a pipe that its parent holds open."""

    def wait() -> None:
        os.read(0, 1)
        os._exit(1)

    Thread(target=wait, daemon=True).start()


def worker_pool(start: Callable[..., object] = tuple, *arguments: Any) -> ProcessPoolExecutor:
    """One worker a core, up to about what one process can feed. They end with this process, however it ends."""
    return ProcessPoolExecutor(CORES, get_context("spawn"), _start_worker, (start, *arguments))


def _start_worker(start: Callable[..., object], *arguments: Any) -> None:
    Thread(target=_end_with_the_parent, daemon=True).start()
    start(*arguments)
    collect_garbage_seldom()


def _end_with_the_parent() -> None:
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)
