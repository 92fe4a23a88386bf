"""Files of trusted certificates: the process's own authority, and then the user's roots."""

import os
import ssl
import threading
from contextlib import suppress
from pathlib import Path

from mockservices.clients import user_env
from mockservices.common.files import write_whole
from mockservices.net.certificates import authority_certificate

_SYSTEM_ROOTS = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem")
_lock = threading.Lock()
_bundles: dict[Path, str] = {}  # those of live worlds, each with the roots that it holds


def usual_roots() -> str:
    """The file of the user's roots, or else of the system's. Empty if there is none."""
    candidates = map(user_env.users_roots, (ssl.get_default_verify_paths().openssl_cafile, *_SYSTEM_ROOTS))
    return user_env.roots_of(os.environ, "SSL_CERT_FILE") or next(filter(None, candidates), "")


def write_bundle(path: Path, *, shared: bool) -> None:
    """Write our certificate and the user's roots. `shared` bundles are hard links to one file."""
    roots = usual_roots()
    with _lock:
        twin = next((other for other, held in reversed(_bundles.items()) if held == roots), None)
        if not (shared and twin and _linked(twin, path)):
            write_whole(path, user_env.bundle_content(authority_certificate(), roots))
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
