"""Who wrote which fields of which rows."""

from collections.abc import Collection, Iterable
from dataclasses import fields
from typing import NamedTuple

from mockservices.kernel.events import Origin
from mockservices.kernel.state import Entity


class Author(NamedTuple):
    origin: Origin
    login: str | None


class Touch(NamedTuple):
    """One write to one row."""

    author: Author
    before: Entity | None
    after: Entity | None


def differing_fields(old: Entity, new: Entity) -> set[str]:
    return {each.name for each in fields(old) if getattr(old, each.name) != getattr(new, each.name)}


class Authorship:
    def __init__(self, touches: Iterable[Touch]) -> None:
        self._by_row: dict[tuple[str, int], list[Touch]] = {}
        for touch in touches:
            if row := touch.after or touch.before:
                self._by_row.setdefault((row.table, row.id), []).append(touch)

    def of(self, row: Entity, keys: Collection[str]) -> list[Author]:
        """Those who created or deleted a row, or changed one of these fields."""
        return [
            author
            for author, old, new in self._by_row.get((row.table, row.id), ())
            if old is None or new is None or not differing_fields(old, new).isdisjoint(keys)
        ]
