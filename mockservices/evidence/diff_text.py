"""Changes in full, as `mockservices diff` prints them."""

import difflib
from collections.abc import Iterator
from typing import Any

from mockservices.evidence.change import Change, heading, shown_fields, signature, transition, updated_keys
from mockservices.evidence.code import Movement
from mockservices.evidence.phrases import harmless, harmless_lines, quoted, shortened

MOST_COMMITS = 20
MOST_PATCH_LINES = 400
_SIGNS = {"created": "+", "updated": "~", "deleted": "-"}


def is_long(*values: Any) -> bool:
    return any(isinstance(value, str) and ("\n" in value or len(value) > 70) for value in values)


def text_diff(old: str | None, new: str | None) -> list[str]:
    lines = difflib.unified_diff(harmless_lines(old or ""), harmless_lines(new or ""), lineterm="")
    return list(lines)[2:]


def commit_lines(movement: Movement) -> list[str]:
    lines = []
    for word, commits in (("commit", movement.added), ("dropped", movement.dropped)):
        for commit in commits[:MOST_COMMITS]:
            headline = shortened(commit.message.partition("\n")[0], 100)
            lines.append(harmless(f"{word} {commit.sha[:7]} {headline} ({commit.author_name})"))
        if len(commits) > MOST_COMMITS:
            lines.append(f"and {len(commits) - MOST_COMMITS} more")
    return lines


def patch_lines(movement: Movement) -> list[str]:
    lines = [line for line in movement.patch.split("\n")[:-1] if not line.startswith("index ")]
    shown = [harmless(shortened(line, 500), keep="\t") for line in lines[:MOST_PATCH_LINES]]
    return shown if len(shown) == len(lines) else [*shown, f"({len(lines) - len(shown):,} more lines)"]


def in_full(change: Change) -> Iterator[str]:
    yield f"{_SIGNS[change.verb]} {harmless(change.target)}: {heading(change)}{signature(change)}"
    if change.verb == "updated":
        for key in updated_keys(change):
            if is_long(change.before.get(key), change.after[key]):
                yield f"    {key}:"
                yield from (f"      {line}" for line in text_diff(change.before.get(key), change.after[key]))
            else:
                yield f"    {key}: {transition(change, key)}"
        return
    for key, value in shown_fields(change).items():
        if is_long(value):
            yield f"    {key}:"
            yield from (f"      | {line}" for line in harmless_lines(value))
        else:
            yield f"    {key}: {quoted(value, 1000)}"
