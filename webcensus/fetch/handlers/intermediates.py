"""Fetch the intermediate certificates that a server left out, from the URL in its own (RFC 5280 4.2.2.1)."""

import asyncio
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property, partial

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from cryptography.x509.oid import AuthorityInformationAccessOID
from OpenSSL import crypto

from webcensus.fetch.handlers.client import Client, host_header
from webcensus.fetch.handlers.tls import new_context, trusted_locations
from webcensus.fetch.middlewares.guard import approve_addresses
from webcensus.fetch.requests import FetchError, NotSent, user_agent
from webcensus.fetch.session import Session
from webcensus.fetch.visits import Turn, Visit
from webcensus.store.rows import Capture
from webcensus.web import limits
from webcensus.web.outcomes import Outcome
from webcensus.web.robots import Rules
from webcensus.web.urls import absolute_url, host_of, is_fetchable

_KEPT_URLS = 256
_FAILURE_SECONDS = 300
_POLL_SECONDS = 0.05


class Intermediates:
    """A fetched certificate is used only once it has been seen to lead to a trusted root."""

    def __init__(self, session: Session, client: Client) -> None:
        self._session, self._client = session, client
        self._downloads: dict[str, asyncio.Task[list[x509.Certificate] | str]] = {}  # certificates, or a redirect

    @cached_property
    def context(self) -> ssl.SSLContext:
        """For servers that need it. The others keep the usual one, so that each that falls short is noticed."""
        context = new_context()
        context.verify_flags &= ~ssl.VERIFY_X509_PARTIAL_CHAIN  # a chain must go on to a root
        return context

    @cached_property
    def _roots(self) -> crypto.X509Store:
        roots = crypto.X509Store()
        for file, folder in trusted_locations():
            roots.load_locations(file, folder)
        return roots

    async def complete(self, presented: list[str], turn: Turn) -> str | None:
        """Add what the chain lacks to `context`, and say where it was found. None if that does not mend it."""
        try:
            known = [x509.load_pem_x509_certificate(pem.encode()) for pem in presented]
            first = url = _issuer_url(known)
            for _ in range(limits.CERTIFICATE_REQUESTS):
                if url is None:
                    break
                found = await self._download_once(url, turn)
                if isinstance(found, str):
                    url = found
                    continue
                known += found
                if self._adopt(known):
                    return first
                url = _issuer_url(known)
        except (ValueError, x509.InvalidVersion, x509.DuplicateExtension, x509.UnsupportedGeneralNameType):
            pass  # a damaged certificate mends nothing
        return None

    def close(self) -> None:
        for download in self._downloads.values():
            download.cancel()

    def _adopt(self, known: list[x509.Certificate]) -> bool:
        leaf, *untrusted = map(crypto.X509.from_cryptography, known)
        try:
            chain = crypto.X509StoreContext(self._roots, leaf, untrusted).get_verified_chain()
        except crypto.X509StoreContextError as error:
            if "expired" in str(error):
                raise FetchError(Outcome.TLS_FAILURE, f"certificate verify failed: {error}") from None
            return False
        for link in chain[1:-1]:
            self.context.load_verify_locations(cadata=link.to_cryptography().public_bytes(Encoding.DER))
        return True

    async def _download_once(self, url: str, turn: Turn) -> list[x509.Certificate] | str:
        if url not in self._downloads:
            if len(self._downloads) >= _KEPT_URLS:
                del self._downloads[next(iter(self._downloads))]
            self._downloads[url] = asyncio.create_task(self._download(url, turn))
            self._downloads[url].add_done_callback(partial(self._forget_if_failed, url))
        try:
            return await asyncio.shield(self._downloads[url])
        except FetchError as error:
            detail = f"the server left out its intermediate certificate, and {url[:100]} failed: {error}"
            raise FetchError(Outcome.TLS_FAILURE, detail) from error

    def _forget_if_failed(self, url: str, download: asyncio.Task[list[x509.Certificate] | str]) -> None:
        if not download.cancelled() and download.exception():
            asyncio.get_running_loop().call_later(_FAILURE_SECONDS, self._downloads.pop, url, None)

    async def _download(self, url: str, asking: Turn) -> list[x509.Certificate] | str:
        session = self._session
        turn = Turn(Visit(url), await session.resolver.look_up(host_of(url)), Capture(url, Outcome.INTERRUPTED))
        capture, rules, body = turn.capture, session.robots.rules_for(url), b""
        if turn.lookup.failure or (isinstance(rules, Rules) and not rules.allows(url)):
            raise FetchError(Outcome.TLS_FAILURE, turn.lookup.failure or Outcome.ROBOTS_DISALLOWED)
        headers = host_header(url) | {"User-Agent": user_agent(session.job), "Accept": "*/*"}
        try:
            approve_addresses(turn, session.job.guard)
            async with (
                asyncio.timeout(session.job.options.timeout + session.job.options.delay),
                self._turn_at(host_of(url), asking),
                asyncio.timeout(min(limits.CERTIFICATE_SECONDS, session.job.options.timeout / 2)),
                self._client.get(url, headers, turn.approved) as (answer, _),
            ):
                capture.note_head(answer.status, answer.headers)
                if (capture.redirect_to or "").startswith("http://"):
                    return capture.redirect_to or ""
                if capture.outcome is not Outcome.OK:
                    raise FetchError(capture.outcome, f"status {answer.status}")
                async for piece in answer.body():
                    if len(body := body + piece) > limits.CERTIFICATE_BYTES:
                        raise FetchError(Outcome.BODY_CAP, "it is too large")
        except NotSent:
            raise FetchError(capture.outcome, f"the address guard: {capture.detail}") from None
        except OSError as error:
            raise FetchError(Outcome.TLS_FAILURE, str(error) or "no answer in time") from error
        return _certificates_in(body)

    @asynccontextmanager
    async def _turn_at(self, name: str, asking: Turn) -> AsyncIterator[None]:
        """Have the host to ourselves, at its pace. The turn that asks may hold it already."""
        dispatcher = self._session.dispatcher
        host = dispatcher.host(name)
        while (  # noqa: ASYNC110
            host.is_lent
            or host.pace.due > time.monotonic()
            or any(each is not asking and host_of(each.visit.url) == name for each in dispatcher.in_flight.values())
        ):
            await asyncio.sleep(_POLL_SECONDS)
        host.is_lent = True
        try:
            yield
        finally:
            host.is_lent, host.pace.ended_at = False, time.monotonic()
            dispatcher.engage(host)
            dispatcher.wake()


def _issuer_url(known: list[x509.Certificate]) -> str | None:
    """Of the last certificate that the leaf leads to. Like browsers, we take only plain HTTP."""
    last, by_subject = known[0], {each.subject: each for each in known[1:]}
    while last.issuer in by_subject:
        last = by_subject.pop(last.issuer)
    with suppress(x509.ExtensionNotFound):
        for each in last.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value:
            if each.access_method == AuthorityInformationAccessOID.CA_ISSUERS:
                url = absolute_url(str(each.access_location.value)) or ""
                if url.startswith("http://") and is_fetchable(url) and len(url) <= limits.URL_LENGTH:
                    return url
    return None


def _certificates_in(body: bytes) -> list[x509.Certificate]:
    """The RFC asks for DER or PKCS #7, and some authorities serve PEM."""
    with suppress(ValueError):
        return [x509.load_der_x509_certificate(body)]
    for load in (x509.load_pem_x509_certificates, pkcs7.load_der_pkcs7_certificates):
        with suppress(ValueError):
            return load(body)
    raise FetchError(Outcome.UNREADABLE, "it holds no certificate")
