"""One certificate authority for the process, made on first need. Its key is only ever in memory."""

from __future__ import annotations

import os
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from mockservices.clients import user_env

if TYPE_CHECKING:
    import trustme

_SYSTEM_ROOTS = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem")
_lock = threading.RLock()
_bundles: dict[Path, str] = {}  # those of live worlds, each with the roots that it holds


@cache
def _make_authority() -> trustme.CA:
    import trustme

    return trustme.CA(organization_name="mockservices", path_length=0)


def _authority() -> trustme.CA:
    with _lock:
        return _make_authority()


@lru_cache(maxsize=256)
def server_context(host: str) -> ssl.SSLContext:
    """Slow on a miss, so call it in a thread."""
    now = datetime.now(UTC)
    # Apple's TLS refuses a leaf that lasts over 825 days.
    leaf = _authority().issue_cert(host, not_before=now - timedelta(days=2), not_after=now + timedelta(days=365))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.set_alpn_protocols(["http/1.1"])
    leaf.configure_cert(context)
    return context


def write_bundle(path: Path, *, shared: bool) -> None:
    """Write our certificate and the user's roots. `shared` bundles are hard links to one file."""
    candidates = map(user_env.users_roots, (ssl.get_default_verify_paths().openssl_cafile, *_SYSTEM_ROOTS))
    roots = user_env.roots_of(os.environ, "SSL_CERT_FILE") or next(filter(None, candidates), "")
    with _lock:
        twin = next((other for other, held in reversed(_bundles.items()) if held == roots), None)
        if not (shared and twin and _linked(twin, path)):
            user_env.write_whole(str(path), user_env.bundle_content(_authority().cert_pem.bytes(), roots))
        if shared:
            path.chmod(0o444)
            _bundles[path] = roots


def forget_bundle(path: Path) -> None:
    with _lock:
        _bundles.pop(path, None)


def _linked(source: Path, target: Path) -> bool:
    with suppress(OSError):
        os.link(source, target)
        return True
    return False
