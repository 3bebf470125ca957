"""A small certificate authority."""

import ssl
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


@dataclass
class Issued:
    certificate: x509.Certificate
    key: object

    @property
    def der(self):
        return self.certificate.public_bytes(Encoding.DER)

    @property
    def pem(self):
        return self.certificate.public_bytes(Encoding.PEM)


def issue(name, by=None, issuer_url=None, days=1, key=None, issuer_name=None, is_host=False):
    """A name with a dot is a host's, and any other an authority's."""
    key, now = key or ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    is_host = is_host or "." in name
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    issuer = by.certificate.subject if by else x509.Name.from_rfc4514_string(f"CN={issuer_name or name}")
    built = x509.CertificateBuilder(
        issuer, subject, key.public_key(), x509.random_serial_number(), now - timedelta(9), now + timedelta(days)
    ).add_extension(x509.BasicConstraints(not is_host, None), critical=True)
    if is_host:
        built = built.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
    if issuer_url:
        access = x509.AccessDescription(
            x509.AuthorityInformationAccessOID.CA_ISSUERS, x509.UniformResourceIdentifier(issuer_url)
        )
        built = built.add_extension(x509.AuthorityInformationAccess([access]), critical=False)
    return Issued(built.sign(by.key if by else key, hashes.SHA256()), key)


def server_context(folder, leaf, *chain, cipher=None):
    path = folder / f"{leaf.certificate.serial_number}.pem"
    key = leaf.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(key + b"".join(each.pem for each in (leaf, *chain)))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    if cipher:
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        context.set_ciphers(cipher)
    return context


def by_name(contexts):
    """One context that serves each host with its own."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.sni_callback = lambda connection, name, _: setattr(connection, "context", contexts[name])
    return context
