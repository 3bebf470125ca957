"""What to do about each cause of a failure."""

from webcensus.fetch.session import Session
from webcensus.formatting import counted
from webcensus.web.outcomes import Outcome

_SHOWN = 3
_GUARD = {
    Outcome.ADDRESS_GUARDED: "To reach a private network, name it with --allow-network CIDR.",
    Outcome.PORT_GUARDED: "The port of another kind of service is asked only if you type the URL as a crawl's seed.",
}
_BY_OUTCOME: dict[str, str] = {
    Outcome.NO_SUCH_HOST: (
        "A host name does not exist. Check its spelling. If it is right, this machine's own network may be down."
    ),
    Outcome.DNS_FAILURE: "The resolver gave no answer. This machine's own network may be down, or the domain's DNS.",
    Outcome.UNREACHABLE: "There was no route to a server, so this machine's own network may be down.",
    Outcome.TIMEOUT: (
        "A server gave no answer in time. If it is slow, raise --timeout. If a browser cannot reach it either, it is "
        "down, or this machine's own network may be down."
    ),
    Outcome.REFUSED: "A host refused the connection. Check the URL's scheme and port, and that its server is running.",
    Outcome.CONNECTION_LOST: (
        "A server closed the connection without a whole answer. It may be overloaded, turn crawlers away, or want the "
        "other of http:// and https://."
    ),
    Outcome.BAD_ANSWER: "An answer could not be read. Check that the URL's scheme and port are those of a web server.",
    Outcome.TLS_FAILURE: (
        "A TLS handshake failed. The port may speak plain HTTP, or only TLS older than 1.2. Try the URL with http://."
    ),
    Outcome.PROXY_FAILURE: (
        "The proxy failed. Check the address and password in http_proxy, https_proxy or all_proxy, or name the host in "
        "no_proxy."
    ),
    Outcome.ROBOTS_DISALLOWED: (
        "robots.txt forbids what was asked for, and no option overrides it. Ask the site's owner to allow `webcensus`."
    ),
    Outcome.ROBOTS_UNAVAILABLE: (
        "Nothing is fetched from a host while its robots.txt fails. If that lasts, ask its owner to make it answer "
        "200 or 404."
    ),
    Outcome.WALL: "A wall hides the pages. Sign in to your network, or ask their owner to let `webcensus` through.",
    Outcome.OWN_OUTAGE: "Names that are known to be good do not resolve, or this machine ran out of files. Check both.",
    Outcome.DROPPED: "Your own downloader middleware kept requests from being sent. Check its rules.",
}
_UNTRUSTED = "A certificate is from no trusted authority. If it is your own, name its root's file in SSL_CERT_FILE."
# By words in the detail of a TLS failure, most of them OpenSSL's. The first that holds decides.
_BY_DETAIL = {
    "left out its intermediate": (
        "A server left out its intermediate certificate, and that could not be fetched. Ask its owner to send the "
        "whole chain."
    ),
    "certificate has expired": "A certificate has expired. If this machine's date is right, its owner must renew it.",
    "is not yet valid": "A certificate is not valid yet. Check this machine's date.",
    "is not valid for": "A certificate is for another name. Try the host with or without `www.`, or tell its owner.",
    "signed certificate": _UNTRUSTED,
    "issuer certificate": _UNTRUSTED,
    "certificate verify failed": "A certificate is faulty, and only its owner can mend that.",
}
_NOT_LISTED = "A host name is not in the census's names.txt, which takes the place of DNS. Add it, or delete the file."


def advice_for(session: Session) -> list[str]:
    """For the commonest failures of a run that read nothing. The guard's have `guard_advice`."""
    lines: list[str] = []
    for outcome, _ in session.outcomes.most_common():
        if outcome is Outcome.NO_SUCH_HOST and session.job.census.names_file.exists():
            lines.append(_NOT_LISTED)
        elif outcome in _BY_OUTCOME:
            lines += [advice_on(outcome, detail) for detail in session.details[outcome] or [""]]
    return list(dict.fromkeys(lines))[:_SHOWN]


def advice_on(outcome: Outcome, detail: str) -> str:
    fitting = (advice for words, advice in _BY_DETAIL.items() if outcome is Outcome.TLS_FAILURE and words in detail)
    return next(fitting, _BY_OUTCOME[outcome])


def guard_advice(session: Session) -> str:
    return " ".join(advice for outcome, advice in _GUARD.items() if session.outcomes[outcome])


def certificate_findings(session: Session) -> list[str]:
    origins = session.fetched_intermediates
    return [
        f"{counted(len(origins), 'server')}, such as {origin}, left out an intermediate certificate. It was fetched, "
        "as a browser would, but many other programs fail there. See `fetches.detail`."
        for origin in list(origins)[:1]
    ]
