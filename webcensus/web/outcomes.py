"""How a request ended, or why it was never sent."""

from enum import StrEnum


class Outcome(StrEnum):
    OK = "ok"
    NOT_MODIFIED = "not_modified"
    REDIRECT = "redirect"
    ERROR_STATUS = "error_status"
    WALL = "wall"
    UNRESOLVED_REVISIT = "unresolved_revisit"  # as landed; the build looks for the original

    NO_SUCH_HOST = "no_such_host"
    DNS_FAILURE = "dns_failure"
    REFUSED = "refused"
    UNREACHABLE = "unreachable"
    TIMEOUT = "timeout"
    TLS_FAILURE = "tls_failure"
    CONNECTION_LOST = "connection_lost"
    BAD_ANSWER = "bad_answer"
    PROXY_FAILURE = "proxy_failure"
    OWN_OUTAGE = "own_outage"
    INTERRUPTED = "interrupted"
    HOST_RESTING = "host_resting"
    SCRIPT_FAILURE = "script_failure"  # a page could not be drawn for now

    ROBOTS_DISALLOWED = "robots_disallowed"
    ROBOTS_UNAVAILABLE = "robots_unavailable"
    ADDRESS_GUARDED = "address_guarded"
    PORT_GUARDED = "port_guarded"
    NEEDS_CONTACT = "needs_contact"
    NOT_REQUESTABLE = "not_requestable"
    DROPPED = "dropped"  # by a user's middleware

    NOFOLLOW = "nofollow"
    ACTION = "action"
    EXCLUDED = "excluded"
    TRAP = "trap"
    IGNORED_PARAMETER = "ignored_parameter"

    BODY_CAP = "body_cap"
    UNPACKED_CAP = "unpacked_cap"
    TIME_CAP = "time_cap"
    PARSE_CAP = "parse_cap"
    RENDER_CAP = "render_cap"
    LINK_CAP = "link_cap"
    PARTIAL_BODY = "partial_body"  # the server sent only a part
    UNREADABLE = "unreadable"
    REDIRECT_LOOP = "redirect_loop"
    HOP_CAP = "hop_cap"
    URL_LENGTH_CAP = "url_length_cap"
    SEGMENT_CAP = "segment_cap"
    DEPTH_CAP = "depth_cap"
    SITE_CAP = "site_cap"
    SITEMAP_CAP = "sitemap_cap"
    RESOURCE_CAP = "resource_cap"


# Left out on purpose. These say nothing of their URLs, and leave no site incomplete.
LEFT_OUT = frozenset({Outcome.NOFOLLOW, Outcome.ACTION, Outcome.EXCLUDED, Outcome.TRAP, Outcome.IGNORED_PARAMETER})
# No server was reached at this scheme, host and port, whatever the path.
NO_CONNECTION = frozenset(
    {
        Outcome.NO_SUCH_HOST,
        Outcome.DNS_FAILURE,
        Outcome.REFUSED,
        Outcome.UNREACHABLE,
        Outcome.TIMEOUT,
        Outcome.TLS_FAILURE,
        Outcome.PROXY_FAILURE,
        Outcome.OWN_OUTAGE,
        Outcome.ADDRESS_GUARDED,
        Outcome.PORT_GUARDED,
    }
)
OUR_FAULTS = frozenset({Outcome.OWN_OUTAGE, Outcome.PROXY_FAILURE})
_STRAINED = frozenset(
    {Outcome.DNS_FAILURE, Outcome.REFUSED, Outcome.UNREACHABLE, Outcome.TIMEOUT, Outcome.CONNECTION_LOST}
)
_PASSING = _STRAINED | {
    Outcome.BAD_ANSWER,
    Outcome.PROXY_FAILURE,
    Outcome.OWN_OUTAGE,
    Outcome.INTERRUPTED,
    Outcome.HOST_RESTING,
    Outcome.SCRIPT_FAILURE,
    Outcome.ROBOTS_UNAVAILABLE,
}
_UNSETTLED = NO_CONNECTION | {Outcome.DROPPED, Outcome.WALL}
_REDIRECT_STATUSES = frozenset({301, 302, 303, 307, 308})


def outcome_of(status: int, has_location: bool) -> Outcome:
    if 200 <= status < 300:
        return Outcome.OK
    if status == 304:
        return Outcome.NOT_MODIFIED
    return Outcome.REDIRECT if status in _REDIRECT_STATUSES and has_location else Outcome.ERROR_STATUS


def is_passing(outcome: Outcome, status: int | None) -> bool:
    """Whether asking again a little later may well give another result."""
    return outcome in _PASSING or status in (408, 425, 429) or 500 <= (status or 0) < 600


def is_strain(outcome: Outcome, status: int | None) -> bool:
    """Whether the whole server, not one of its pages, looks to be in trouble."""
    return outcome in _STRAINED or status in (429, 502, 503, 504)


def is_settling(outcome: Outcome, status: int | None) -> bool:
    """Whether this is the URL's result for the round.

    A failure to connect never is: the user may mend it, by another option or another network. Nor is a
    request that the user's own middleware dropped, or a wall.
    """
    return outcome not in _UNSETTLED and not is_passing(outcome, status)
