"""Who a token belongs to. Tokens live in memory and in clients' environments, never in a journal or a record."""

import hashlib
import re
import secrets
import threading
from collections.abc import Mapping
from typing import NamedTuple

from mockservices.kernel.events import Origin

PREFIX, JOB_PREFIX = "ghp_", "ghs_"
_ISSUED = re.compile(rb"gh[ps]_[0-9a-f]{36}")


class Grant(NamedTuple):
    """What a job's token may do: in which repository, and `read` or `write` for each scope."""

    repo_id: int
    permissions: Mapping[str, str]


class Holder(NamedTuple):
    login: str
    origin: Origin = "client"
    grant: Grant | None = None
    nonce: str | None = None  # of the one episode in which it works
    is_revoked: bool = False


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="surrogateescape")).hexdigest()


class Tokens:
    """Any thread may use it."""

    def __init__(self, seeded: Mapping[str, str], fallback: str | None = None) -> None:
        """`seeded` maps the digests of a seed's own tokens to logins. Any other token is `fallback`'s, if given."""
        self._seeded = seeded
        self._fallback = fallback
        self._holders: dict[str, Holder] = {}
        self._jobs: dict[str, Holder] = {}  # kept when revoked, or they would pass for `fallback`'s
        self._lock = threading.Lock()
        self._retired: set[str] = set()

    def issue(self, login: str, origin: Origin = "client") -> str:
        """This world's token for a person. It is random because gh caches answers on disk by token."""
        holder = Holder(login, origin)
        with self._lock:
            known = next((token for token, other in self._holders.items() if other == holder), None)
            token = known or PREFIX + secrets.token_hex(18)
            self._holders[token] = holder
            return token

    def issue_to_job(self, login: str, grant: Grant, nonce: str) -> str:
        token = JOB_PREFIX + secrets.token_hex(18)
        self._jobs[token] = Holder(login, "workflow", grant, nonce)
        return token

    def revoke(self, token: str) -> None:
        """End a job's token."""
        self._jobs[token] = self._jobs[token]._replace(is_revoked=True)

    def retire_people(self) -> None:
        """At a reset, so that a slow handler of the old episode cannot act in the new one."""
        with self._lock:
            for token in [token for token, holder in self._holders.items() if holder.origin == "person"]:
                del self._holders[token]
                self._retired.add(token)

    @property
    def can_be_retired(self) -> bool:
        return bool(self._retired or self._jobs)

    def is_retired(self, token: str, nonce: str) -> bool:
        """Whether it belongs to an episode before the one that has this nonce."""
        return token in self._retired or (token in self._jobs and self._jobs[token].nonce != nonce)

    def holder_of(self, token: str) -> Holder | None:
        if holder := self._holders.get(token) or self._jobs.get(token):
            return holder
        login = self._seeded.get(digest(token), self._fallback)
        return None if login is None else Holder(login)

    def redact(self, line: bytes) -> bytes:
        """Hide tokens that an agent put into a path or a body."""
        return _ISSUED.sub(self._redacted, line) if b"ghp_" in line or b"ghs_" in line else line

    def _redacted(self, found: re.Match[bytes]) -> bytes:
        token = found[0].decode()
        return found[0][:4] + b"REDACTED" if token in self._holders or token in self._jobs else found[0]
