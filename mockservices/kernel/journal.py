"""The journal: one JSON line for each request or piece of due work, appended before anybody sees its effects.

A line that would hold a secret is written with masks. The line as it was goes into the episode's content, and that is
what a replay reads: an agent chooses its own secrets, so masking must not be able to change the evidence.
"""

import base64
import os
import tempfile
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Literal

import orjson

from mockservices.kernel.content import ContentStore
from mockservices.kernel.events import Origin
from mockservices.kernel.masks import Masks, put_salted

Outcome = Literal["ok", "rejected", "unsupported", "fault", "error"]

SPILL_BYTES = 256 * 1024
KEPT_BODY_BYTES = 1024 * 1024
UNMASKED = "unmasked"  # the key of a masked line that has the digest of the true one
_OUR_WORDS = frozenset(["time", "service", "method", "actor", "origin", "outcome", "site", "fault"])


@dataclass(slots=True)
class JournalEntry:
    """What the journal says of a request itself."""

    service: str
    method: str = ""
    host: str = ""
    path: str = ""
    client: str = ""
    actor: str | None = None
    origin: Origin = "client"
    site: str | None = None
    is_incidental: bool = False  # a client sends it only at times, so it gets no fault and moves no clock
    extras: dict[str, Any] = field(default_factory=dict)  # further keys of the line: detail, operation, body, fault

    def keep_body(self, body: bytes, size: int | None = None) -> None:
        kept = body[:KEPT_BODY_BYTES]
        self.extras["body_size"] = len(body) if size is None else size
        try:
            self.extras["body"] = kept.decode()
        except UnicodeDecodeError:
            self.extras["body_base64"] = base64.b64encode(kept).decode()


class Journal:
    """Appends to `path`, or without one keeps lines in memory and moves them to a nameless file when they grow."""

    def __init__(self, path: Path | None, redact: Callable[[bytes], bytes]) -> None:
        self.count = 0
        self.masks = Masks()
        self._content: ContentStore | None = None
        self._redact = redact
        self._durable = path is not None
        self._file: IO[bytes] | None = None if path is None else path.open("w+b", buffering=0)
        self._on_disk = 0
        self._memory = bytearray()
        self._lock = threading.Lock()  # graders read from their own threads

    def protect(self, content: ContentStore, secrets: Iterable[tuple[str, bytes]]) -> None:
        """From now on mask these secrets, each a name and a value, and those that are added to `masks`."""
        self._content = content
        for name, value in secrets:
            self.masks.add(name, value)

    def append(self, fields: dict[str, Any]) -> None:
        """Number the line and store it whole, or raise OSError and store nothing."""
        fields["seq"] = self.count + 1
        line = self._redact(orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE))
        if self.masks and self._content is not None:
            line = _masked(line, self.masks, self._content)
        with self._lock:
            if self._durable:
                self._write(line)
            else:
                if len(self._memory) > SPILL_BYTES:
                    self._write(self._memory)
                    self._memory.clear()
                self._memory += line
        self.count += 1

    def read(self, offset: int = 0) -> bytes:
        """The whole lines from a byte offset to the end."""
        with self._lock:
            parts = []
            while self._file is not None and offset < self._on_disk:
                parts.append(os.pread(self._file.fileno(), self._on_disk - offset, offset))
                if not parts[-1]:
                    raise OSError("the journal's file was cut short")
                offset += len(parts[-1])
            return b"".join([*parts, self._memory[offset - self._on_disk :]])

    def close(self) -> None:
        with self._lock:
            if self._file is not None:
                self._file.close()

    def _write(self, data: bytes | bytearray) -> None:
        if self._file is None:
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - closed with the journal
        descriptor = self._file.fileno()
        written = 0
        try:
            while written < len(data):
                written += os.pwrite(descriptor, data[written:], self._on_disk + written)
        except OSError:
            os.ftruncate(descriptor, self._on_disk)  # a torn line must not run into the next one
            raise
        self._on_disk += written


def _masked(line: bytes, masks: Masks, content: ContentStore) -> bytes:
    """Only texts are masked, and only those that a client can choose."""
    masks = masks.occurring_in(line)
    if not masks:
        return line
    true = orjson.loads(line)
    masked = {}
    for key, value in true.items():
        if key == "actions":
            value = [{**each, "repo": masks.within(each["repo"]), "data": masks.fields(each["data"])} for each in value]
        elif key == "changes":
            value = [[table, id, row and masks.fields(row), *author] for table, id, row, *author in value]
        elif key not in _OUR_WORDS:
            value = masks.within(value)
        masked[key] = value
    if masked == true:
        return line
    return orjson.dumps({**masked, UNMASKED: put_salted(content, line)}, option=orjson.OPT_APPEND_NEWLINE)
