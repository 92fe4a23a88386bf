"""The lines of one file's patch, with the line numbers and the position by which a review comment can name each."""

import re
from dataclasses import dataclass

from mockservices.github.model.pulls import Side

_HUNK_HEADER = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@")


@dataclass(frozen=True, slots=True)
class DiffLine:
    position: int  # lines below the first hunk header
    hunk_start: int  # the position of its own hunk's header
    old: int | None
    new: int | None

    def on(self, side: Side) -> int | None:
        return self.old if side == "LEFT" else self.new


def parse(patch: str) -> list[DiffLine]:
    """`patch` starts at its first hunk header."""
    lines = []
    old = new = hunk_start = 0
    for position, text in enumerate(patch.split("\n")):
        if header := _HUNK_HEADER.match(text):
            old, new, hunk_start = int(header[1]), int(header[2]), position
        elif text[:1] in (" ", "+", "-"):
            has_old, has_new = text[0] != "+", text[0] != "-"
            lines.append(DiffLine(position, hunk_start, old if has_old else None, new if has_new else None))
            old, new = old + has_old, new + has_new
    return lines


def find(lines: list[DiffLine], side: Side, number: int) -> DiffLine | None:
    return next((line for line in lines if line.on(side) == number), None)


def hunk_up_to(patch: str, line: DiffLine) -> str:
    return "\n".join(patch.split("\n")[line.hunk_start : line.position + 1])


def follow(patch: str, number: int) -> int | None:
    """The number in the new file of a line of the old file. None if the patch changes that line."""
    shift = 0
    for line in parse(patch):
        if line.old == number:
            return line.new
        if line.old is not None and line.old > number:
            break
        if line.old is not None and line.new is not None:
            shift = line.new - line.old  # a hunk that is not at the end of the file ends in context
    return number + shift
