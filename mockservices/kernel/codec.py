"""The one stored form of an entity, shared by the journal, compiled seeds and records.

A change is `[table, id, fields]`, with null for `fields` when the row was deleted. In a journal,
its author's origin and login follow if they are not those of the line.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from mockservices.kernel.state import TABLES, Entity, State

Change = tuple[str, int, Entity | None]


def as_change(row: Entity) -> Change:
    return row.table, row.id, row


def apply_changes(state: State, changes: Iterable[Sequence[Any]]) -> None:
    for change in changes:
        apply_change(state, change)


def apply_change(state: State, change: Sequence[Any]) -> tuple[Entity | None, Entity | None]:
    """Replay a change that was parsed from JSON, and return the row before and after it.

    Raises KeyError, TypeError or ValueError if it is damaged.
    """
    table, id, fields, *_ = change
    kind = TABLES[table]
    row = None if fields is None else kind(**{name: _with_tuples(value) for name, value in fields.items()})
    return state.assign(kind, id, row), row


def _with_tuples(value: Any) -> Any:
    if type(value) is list:
        return tuple(map(_with_tuples, value))
    if type(value) is dict:
        return {key: _with_tuples(item) for key, item in value.items()}
    return value
