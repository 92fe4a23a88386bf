"""Checks that several sections need."""

import os
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path

from mockservices.common.suggest import did_you_mean
from mockservices.seed.mistakes import Mistake
from mockservices.seed.readers.text import KeyPath

_MOST_COMPARED = 200


def keyed(items: Iterable[object], at: KeyPath, key: str) -> Iterator[tuple[KeyPath, object]]:
    """Yield the path and value of `key` in each item of the list at `at`."""
    return (((*at, index, key), getattr(item, key)) for index, item in enumerate(items))


def repeats(what: str, *groups: Iterable[tuple[KeyPath, object]]) -> Iterator[Mistake]:
    """Yield a mistake for each value that came before in any of `groups`, whatever its case."""
    first: dict[object, KeyPath] = {}
    for group in groups:
        for path, value in group:
            earlier = first.setdefault(value.lower() if isinstance(value, str) else value, path)
            if value is not None and earlier is not path:
                yield Mistake(path, f"the {what} {value!r} is used twice.", earlier)


def missing(path: KeyPath, what: str, name: str, known: Collection[str], advice: str = "") -> Mistake:
    """Return the mistake of naming something that does not exist."""
    return Mistake(path, f"there is no {what} {name!r}.{did_you_mean(name, islice(known, _MOST_COMPARED)) or advice}")


def folder_mistakes(path: KeyPath, folder: Path | None) -> Iterator[Mistake]:
    if folder is not None and not os.path.isdir(folder):
        yield Mistake(path, f"{str(folder)!r} is not a folder. Paths are relative to the seed file.")


def nesting_mistakes(at: KeyPath, names: Collection[str]) -> Iterator[Mistake]:
    """Git keeps files and refs in folders, so `a` and `a/b` cannot both exist."""
    for name in names:
        folder = name
        while folder := folder.rpartition("/")[0]:
            if folder in names:
                yield Mistake((*at, name), f"cannot exist beside {folder!r}.", (*at, folder))
