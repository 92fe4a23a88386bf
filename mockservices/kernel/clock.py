"""Where times and ids come from. Both are functions of the state, so they roll back, replay and resume with it."""

import time
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

from mockservices.kernel.state import ALL, Entity, State, entity


@entity("counters", bookkeeping=ALL)
class Counters(Entity):
    id: int = 0
    last_id: int = 0
    writes: int = 0
    skipped: float = 0  # the seconds by which the clock has been moved on


_AT_START = Counters()


def counters_of(state: State) -> Counters:
    return state.get(Counters, 0) or _AT_START


@dataclass(frozen=True, slots=True)
class Clock:
    """The real time, or with `start`, one second for each write since then. Either can be moved on."""

    start: int | None
    real_start: float

    def elapsed(self, state: State, real: float) -> float:
        counters = counters_of(state)
        return counters.skipped + (real - self.real_start if self.start is None else counters.writes)

    def seconds(self, state: State, real: float) -> int:
        counters = counters_of(state)
        return int(counters.skipped + (real if self.start is None else self.start + counters.writes))


@dataclass(frozen=True, slots=True)
class IdSource:
    """Rising ids with irregular gaps, so that nobody takes one for an issue number. They fit GraphQL's Int."""

    random_seed: int = 0

    def after(self, last: int) -> int:
        noise = zlib.crc32(f"{self.random_seed}:{last}".encode())
        return last + 1 + noise % 16 if last else 100_000_000 + noise % 400_000_000


@lru_cache(maxsize=64)
def iso(seconds: int) -> str:
    """A time as GitHub writes it and as entities store it. Such texts sort in time order."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def iso_of(moment: datetime) -> str:
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def seconds_of(text: str) -> int:
    return int(datetime.fromisoformat(text).timestamp())
