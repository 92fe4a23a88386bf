"""Who a token belongs to. Tokens live in memory and in clients' environments, never in a journal or a record."""

import hashlib
import secrets
import threading
from collections.abc import Mapping
from typing import NamedTuple

from mockservices.kernel.events import Origin

PREFIX = "ghp_"


class Holder(NamedTuple):
    login: str
    origin: Origin = "client"


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="surrogateescape")).hexdigest()


class Tokens:
    """Any thread may use it."""

    def __init__(self, seeded: Mapping[str, str], fallback: str | None = None) -> None:
        """`seeded` maps the digests of a seed's own tokens to logins. Any other token is `fallback`'s, if given."""
        self._seeded = seeded
        self._fallback = fallback
        self._holders: dict[str, Holder] = {}
        self._lock = threading.Lock()
        self.retired: set[str] = set()

    def issue(self, login: str, origin: Origin = "client") -> str:
        """This world's token for a person. It is random because gh caches answers on disk by token."""
        with self._lock:
            known = next((token for token, holder in self._holders.items() if holder == (login, origin)), None)
            token = known or PREFIX + secrets.token_hex(18)
            self._holders[token] = Holder(login, origin)
            return token

    def retire_people(self) -> None:
        """At a reset, so that a slow handler of the old episode cannot act in the new one."""
        with self._lock:
            for token in [token for token, holder in self._holders.items() if holder.origin == "person"]:
                del self._holders[token]
                self.retired.add(token)

    def holder_of(self, token: str) -> Holder | None:
        if token in self._holders:
            return self._holders[token]
        login = self._seeded.get(digest(token), self._fallback)
        return None if login is None else Holder(login)

    def redact(self, line: bytes) -> bytes:
        """Hide tokens that an agent put into a path or a body."""
        if b"ghp_" in line:
            for token in tuple(self._holders):
                line = line.replace(token.encode(), b"ghp_REDACTED")
        return line
