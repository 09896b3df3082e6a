"""The box's own certificate. A browser lends its camera only to a page that came over HTTPS."""

import socket
import ssl
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from scorer.store.files.textfile import write_whole

_LIFE = timedelta(days=820)  # Apple accepts 825 at most
_SLACK = timedelta(days=2)  # for a phone whose clock is behind ours
_IN_MEMORY = Path("/dev/shm")


def tls_context(path: Path, addresses: Collection[IPv4Address]) -> ssl.SSLContext:
    """Keeps the certificate at `path` while it serves, since phones remember it. Raises OSError."""
    context, now = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), datetime.now(UTC)
    if not _serves(path, addresses, now):
        made = _made(addresses, now)
        try:
            write_whole(path, made, mode=0o600)
        except OSError:  # a full disk must not stop play
            _load_unstored(context, made, path)
            return context
    context.load_cert_chain(path)
    return context


def _load_unstored(context: ssl.SSLContext, made: bytes, old: Path) -> None:
    """OpenSSL loads only from a file. With no room for one, the old will do: phones warn anyway."""
    try:
        with TemporaryDirectory(dir=_IN_MEMORY if _IN_MEMORY.is_dir() else None) as folder:
            (path := Path(folder, old.name)).write_bytes(made)
            context.load_cert_chain(path)
    except OSError:
        if not old.exists():
            raise
        context.load_cert_chain(old)


def _serves(path: Path, addresses: Collection[IPv4Address], now: datetime) -> bool:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)  # it fits its key
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound):
        return False
    in_date = certificate.not_valid_before_utc < now < certificate.not_valid_after_utc - _SLACK
    return in_date and set(addresses) <= set(names.get_values_for_type(x509.IPAddress))


def _made(addresses: Collection[IPv4Address], now: datetime) -> bytes:
    """A key, and a certificate that it has signed itself and that can vouch for no other."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Farkle scorer")])
    host = socket.gethostname().partition(".")[0]
    names = ["localhost", f"{host}.local"] if host.isascii() else ["localhost"]
    alternatives = [*map(x509.DNSName, names), *map(x509.IPAddress, addresses)]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _SLACK)
        .not_valid_after(now - _SLACK + _LIFE)
        .add_extension(x509.SubjectAlternativeName(alternatives), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    plain = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return plain + certificate.public_bytes(pem)
