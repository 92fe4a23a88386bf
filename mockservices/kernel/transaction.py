"""The one write path: what a request reads and writes, held so that all of it can be undone or journalled."""

from __future__ import annotations

import base64
import copy
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import orjson

from mockservices.catalogue import ACTIONS
from mockservices.kernel.clock import Counters, iso
from mockservices.kernel.episode import Episode
from mockservices.kernel.state import E, Entity, State

Outcome = Literal["ok", "rejected", "unsupported", "fault", "error"]
KEPT_BODY_BYTES = 1024 * 1024
_START = Counters()


@dataclass(slots=True)
class JournalEntry:
    """What the journal says of a request itself."""

    service: str
    method: str
    host: str
    path: str
    client: str
    actor: str | None = None
    site: str | None = None
    may_fault: bool = True
    extras: dict[str, Any] = field(default_factory=dict)  # further keys of the line: detail, operation, body, fault

    def keep_body(self, body: bytes, size: int | None = None) -> None:
        kept = body[:KEPT_BODY_BYTES]
        self.extras["body_size"] = len(body) if size is None else size
        try:
            self.extras["body"] = kept.decode()
        except UnicodeDecodeError:
            self.extras["body_base64"] = base64.b64encode(kept).decode()


@dataclass(slots=True)
class Event:
    """An action while its request runs. orjson leaves the underscored fields out of the journal."""

    name: str
    ok: bool
    actor: str | None
    repo: str | None
    number: int | None
    data: dict[str, Any]
    _is_write: bool = False
    _place: Any = None  # where in the answer a read was delivered


class Transaction:
    """One request's view of a run. From its first write to its journal line nothing may await."""

    fixed_seconds: int | None = None  # in place of the clock, as when a seed gives a date

    def __init__(self, episode: Episode, entry: JournalEntry) -> None:
        self.episode = episode
        self.state: State = episode.state
        self.entry = entry
        self.real_time = time.time()
        self.place: Any = None
        self._forget()

    def _forget(self) -> None:
        self.events: list[Event] = []
        self._noted: set[tuple[Any, ...]] = set()
        self._undo: list[tuple[type[Entity], int, Entity | None]] = []
        self._depth = 0

    @property
    def seconds(self) -> int:
        if self.fixed_seconds is not None:
            return self.fixed_seconds
        clock = self.episode.clock
        return clock.seconds(0 if clock.start is None else self._counters().writes, self.real_time)

    @property
    def now(self) -> str:
        return iso(self.seconds)

    @property
    def has_written(self) -> bool:
        return bool(self._undo)

    def new_id(self) -> int:
        counters = self._counters()
        return self.put(Counters(last_id=self.episode.ids.after(counters.last_id), writes=counters.writes)).last_id

    def put(self, row: E) -> E:
        self._assign(type(row), row.id, row)
        return row

    def update(self, row: E, /, **fields: Any) -> E:
        """Change fields of the row as it is stored now, so that a stale copy cannot undo another change."""
        return self.put(replace(self.state.need(type(row), row.id), **fields))

    def delete(self, row: Entity) -> None:
        self._assign(type(row), row.id, None)

    @contextmanager
    def write(self, name: str, repo: str | None, number: int | None = None, /, **data: Any) -> Iterator[Event]:
        """Run one named write. Check access and input inside it, so that a refused attempt is kept as well.

        Writes nest, as when a merge closes an issue. If the block raises, nothing of it remains but the attempt.
        """
        attempt = self._attempt(name, repo, number, data, is_write=True)
        position = len(self.events)
        try:
            with self.atomic():
                yield attempt
        except Exception:
            attempt.ok = False
            del self.events[position:]
            raise

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Make several writes one: all are stored at the same second, or none is."""
        mark, position = len(self._undo), len(self.events)
        self._depth += 1
        try:
            if self._depth == 1 and self.episode.clock.start is not None:
                counters = self._counters()
                self.put(replace(counters, writes=counters.writes + 1))
            yield
        except Exception:
            self._roll_back(mark)
            for attempt in self.events[position:]:
                attempt.ok = False
            raise
        finally:
            self._depth -= 1

    def note(self, name: str, repo: str | None, number: int | None = None, /, **data: Any) -> None:
        """Record a read. The same read counts once in a request."""
        key = (name, repo, number, orjson.dumps(data))
        if key not in self._noted:
            self._noted.add(key)
            self._attempt(name, repo, number, data, is_write=False)

    def note_refused(self, name: str, repo: str | None, number: int | None = None, /, **data: Any) -> None:
        """Record an attempt that failed before it reached its rule, as on an issue that does not exist."""
        self._attempt(name, repo, number, data, is_write=False).ok = False

    def forget_reads(self) -> None:
        """For an answer that carries no content after all."""
        self.events = [attempt for attempt in self.events if attempt._is_write or not attempt.ok]

    def fail(self) -> None:
        """Undo every write, and keep the attempts as refused."""
        self._roll_back(0)
        for attempt in self.events:
            attempt.ok = False

    def restart(self) -> None:
        """Undo everything, to run the request again."""
        self._roll_back(0)
        self._forget()

    def rehearsal(self) -> Self:
        """A twin whose writes go nowhere."""
        twin = copy.copy(self)
        twin.state = self.state.fork()
        twin.entry = replace(self.entry, extras={})
        twin._forget()
        return twin

    def journal(self, status: int, outcome: Outcome) -> None:
        """Append the request's line, with the rows that it changed."""
        entry = self.entry
        line = {
            "seq": 0,
            "time": self.now,
            "service": entry.service,
            "method": entry.method,
            "host": entry.host,
            "path": entry.path,
            "status": status,
            "client": entry.client,
            "actor": entry.actor,
            "outcome": outcome,
            "actions": self.events,
            **entry.extras,
        }
        if entry.site is not None:
            line["site"] = entry.site
        if self._undo:
            touched = dict.fromkeys((kind, id) for kind, id, _ in self._undo)
            line["changes"] = [(kind.table, id, self.state.get(kind, id)) for kind, id in touched]
        self.episode.journal.append(line)
        self._undo = []

    def _attempt(
        self, name: str, repo: str | None, number: int | None, data: dict[str, Any], *, is_write: bool
    ) -> Event:
        if name not in ACTIONS:
            raise KeyError(f"action {name!r} is not in the catalogue")
        attempt = Event(name, True, self.entry.actor, repo, number, data, is_write, self.place)
        self.events.append(attempt)
        return attempt

    def _counters(self) -> Counters:
        return self.state.get(Counters, 0) or _START

    def _assign(self, kind: type[Entity], id: int, row: Entity | None) -> None:
        if not self._depth:
            raise RuntimeError(f"a {kind.table} was written outside write()")
        self._undo.append((kind, id, self.state.assign(kind, id, row)))

    def _roll_back(self, mark: int) -> None:
        while len(self._undo) > mark:
            self.state.assign(*self._undo.pop())
