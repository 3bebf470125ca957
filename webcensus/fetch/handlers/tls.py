"""Which certificates and ciphers will do."""

import os
import ssl
from functools import cache

import certifi

# Python's own choice, and the older TLS 1.2 suites that Chromium offers too. Level 1 admits keys of 1024 bits.
_CIPHERS = "@SECLEVEL=1:ECDHE+AESGCM:ECDHE+CHACHA20:ECDHE+AES:kRSA+AES:DHE+AES:!aNULL:!eNULL:!aDSS:!AESCCM:!PSK"
_LEGACY_SERVER_CONNECT = 0x4  # servers from before RFC 5746; `ssl` names it from Python 3.12


class Unverified(ssl.SSLCertVerificationError):
    presented: list[str]  # the server's certificates in PEM, its own first


class _Handshake(ssl.SSLObject):
    def do_handshake(self) -> None:
        try:
            super().do_handshake()
        except ssl.SSLCertVerificationError as error:
            unverified = Unverified(*error.args)
            unverified.verify_code, unverified.verify_message = error.verify_code, error.verify_message
            chain = self._sslobj.get_unverified_chain()  # type: ignore[attr-defined]  # public from Python 3.13
            unverified.presented = [certificate.public_bytes() for certificate in chain or ()]
            raise unverified from None


def trusted_locations() -> list[tuple[str | None, str | None]]:
    """Files and folders of trusted roots."""
    system = ssl.get_default_verify_paths()
    found = [(system.cafile, system.capath)] if system.cafile or system.capath else []
    return found + [(certifi.where(), None)] * ("SSL_CERT_FILE" not in os.environ)  # some Pythons see no system store


def new_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    if "SSL_CERT_FILE" not in os.environ:
        context.load_verify_locations(certifi.where())
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # on from Python 3.13, and stricter than browsers
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.options |= _LEGACY_SERVER_CONNECT
    context.set_ciphers(_CIPHERS)
    context.set_alpn_protocols(["http/1.1"])
    context.sslobject_class = _Handshake
    return context


usual_context = cache(new_context)
