"""How many connections the system's limit on open files leaves room for."""

import resource
from contextlib import suppress
from functools import cache

_WANTED = 10240
_RESERVED = 64  # for parts, logs, locks and DuckDB
_FILES_A_REQUEST = 4  # two addresses tried at once or FTP's data, a large body, and a look-up's socket
_MOST_AT_ONCE = 512


@cache
def _limit() -> int:
    """Raised as far as is wanted and allowed."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < _WANTED:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(_WANTED, hard) if hard > 0 else _WANTED, hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return soft if soft >= 0 else _WANTED


def connections_at_once() -> int:
    return max(2, min(_MOST_AT_ONCE, (_limit() - _RESERVED) // (_FILES_A_REQUEST + 1)))


def spare_connections() -> int:
    """How many may stay open between requests."""
    return max(1, _limit() - _RESERVED - _FILES_A_REQUEST * connections_at_once())
