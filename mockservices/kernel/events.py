"""Events: what somebody read, wrote or tried to. Graders know them as actions.

Each kind is declared once, with the keys of its data. The docs' table and the filters of `actions()` come from that.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from mockservices.common.suggest import did_you_mean
from mockservices.errors import UsageError

Origin = Literal["client", "workflow", "person", "grader"]
ORIGINS: tuple[Origin, ...] = get_args(Origin)
AGENTS_ORIGINS: tuple[Origin, ...] = ("client", "workflow")  # an agent writes its own workflows


@dataclass(slots=True)
class Event:
    """It can change until its transaction ends. orjson leaves the underscored fields out of the journal."""

    name: str
    ok: bool
    actor: str | None
    origin: Origin
    repo: str | None
    number: int | None
    data: dict[str, Any]
    _is_write: bool = False
    _place: Any = None  # where in the answer a read was delivered
    _reacted_as: bool | None = None  # what `ok` was when the reactors were given it


class Key(NamedTuple):
    """One key of an event's data. Any key may also be null or absent."""

    kind: type
    note: str = ""
    choices: tuple[str, ...] = ()

    def allows(self, value: object) -> bool:
        is_right_kind = isinstance(value, (list, tuple) if self.kind is list else self.kind)
        return value is None or (is_right_kind and (not self.choices or value in self.choices))


def one_of(*choices: str, note: str = "") -> Key:
    return Key(str, note, choices)


class EventType(NamedTuple):
    meaning: str
    keys: Mapping[str, Key]


EVENT_TYPES: dict[str, EventType] = {}


def declare(name: str, meaning: str, /, **keys: type | Key) -> None:
    if name in EVENT_TYPES:
        raise ValueError(f"the event {name} is declared twice")
    EVENT_TYPES[name] = EventType(meaning, {key: Key(it) if isinstance(it, type) else it for key, it in keys.items()})


def check_name(name: str) -> None:
    if name not in EVENT_TYPES:
        raise UsageError(f"There is no action named {name!r}.{did_you_mean(name, EVENT_TYPES)}")


def check_data(event: Event) -> None:
    """Raise TypeError, since a mismatch is our bug. A refused event may hold whatever values the client sent."""
    keys = EVENT_TYPES[event.name].keys
    for name, value in event.data.items():
        if name not in keys:
            raise TypeError(f"the event {event.name} has no key {name!r}")
        if event.ok and not keys[name].allows(value):
            raise TypeError(f"{name} of the event {event.name} cannot be {value!r}")
