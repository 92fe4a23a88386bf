"""Mistakes in a seed, and the one error that lists them all."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mockservices.errors import SeedError
from mockservices.seed.readers.text import KeyPath, Position

MOST_LISTED = 500


class Mistake(NamedTuple):
    """What is wrong at a key path. `other` is the key that it clashes with."""

    path: KeyPath
    message: str
    other: KeyPath | None = None


@dataclass
class Origin:
    """A file or dict that data came from. Lines are worked out only when there is a mistake to report."""

    name: str
    find_positions: Callable[[], Position] | None = None

    @cached_property
    def _positions(self) -> Position | None:
        return self.find_positions() if self.find_positions else None

    def line_of(self, path: KeyPath) -> int | None:
        return self._positions.line_of(path) if self._positions else None

    def report(self, path: KeyPath, message: str) -> "Report":
        return Report(self.name, self.line_of(path), f"{dotted(path)}: {message}" if path else message)


class Report(NamedTuple):
    """One line of the error."""

    source: str
    line: int | None
    message: str

    @property
    def place(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source

    def __str__(self) -> str:
        text = f"{self.place}: {self.message}"
        text = text if len(text) < 1000 else f"{text[:700]} ... {text[-200:]}"
        return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def dotted(path: KeyPath) -> str:
    """Return a key path as `github.repos[0].files['a.py']`."""
    steps = (f".{step}" if isinstance(step, str) and re.fullmatch(r"\w+", step) else f"[{step!r}]" for step in path)
    return "".join(steps).removeprefix(".")


class Reported(SeedError):
    """Keeps its lines apart, so that several errors can be joined."""

    reports: Sequence[Report] = ()


def seed_error(reports: Sequence[Report]) -> Reported:
    """Return one error with a line for each mistake, in the order of the files."""
    ordered = sorted(dict.fromkeys(reports), key=lambda report: (report.source, report.line or 0))
    lines = [str(report) for report in ordered[:MOST_LISTED]]
    if len(ordered) > MOST_LISTED:
        lines.append(f"... and {len(ordered) - MOST_LISTED:,} more.")
    error = Reported(lines[0] if len(lines) == 1 else "\n".join([f"{len(ordered):,} mistakes:", *lines]))
    error.reports = ordered
    return error


class Gathering:
    """Mistakes in parts that do not depend on each other. Leaving the `with` block raises them all as one."""

    def __init__(self) -> None:
        self._reports: list[Report] = []

    def __enter__(self) -> "Gathering":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._reports and (error is None or isinstance(error, Reported)):
            raise seed_error([*self._reports, *(error.reports if error else ())]) from None

    @contextmanager
    def part(self) -> Iterator[None]:
        """A mistake ends this block, and the work goes on after it."""
        try:
            yield
        except Reported as error:
            self._reports += error.reports
