"""Changes as text."""

import dataclasses
import difflib
from collections.abc import Iterator
from typing import Any

from mockservices.evidence.changes import Change
from mockservices.evidence.code import Movement
from mockservices.evidence.phrases import harmless, harmless_lines, quoted, short_sha, shortened

MOST_COMMITS = 20
MOST_PATCH_LINES = 400
_SIGNS = {"created": "+", "updated": "~", "deleted": "-"}
_WHO = ("author", "user", "creator")
_PLUMBING = ("repo", "thread", "review", "subject", "position", "diff_hunk", "base_sha")
_PROSE = (
    "title", "body", "name", "content", "state", "role", "conclusion", "labels", "head", "base", "path", "line", "sha",
    "method",
)  # fmt: skip


def heading(change: Change) -> str:
    """`comment by dana created`"""
    fields = change.after or change.before
    who = next((fields[key] for key in _WHO if fields.get(key)), None) if change.verb != "updated" else None
    by = "" if who is None else f" of {who}" if "role" in fields else f" by {who}"
    return harmless(f"{change.kind.replace('_', ' ')}{by} {change.verb}")


def shown_fields(change: Change) -> dict[str, Any]:
    """Of a row that came or went, the fields that say something."""
    fields = change.after or change.before
    defaults = {each.name: each.default for each in dataclasses.fields(change._row) if each.name not in _PROSE}
    return {
        key: short_sha(key, value)
        for key, value in fields.items()
        if value and value != defaults.get(key) and key not in (*_WHO, *_PLUMBING) and not key.endswith("_at")
    }


def transition(change: Change, key: str) -> str:
    """`"open" -> "closed"`, or for a list `+"bug" -"docs"`."""
    old, new = change.before.get(key), change.after[key]
    if isinstance(old, tuple) and isinstance(new, tuple) and set(old) != set(new):
        added = [f"+{quoted(item)}" for item in new if item not in old]
        return " ".join(added + [f"-{quoted(item)}" for item in old if item not in new])
    old, new = short_sha(key, old), short_sha(key, new)
    return f"{quoted(old)} -> {quoted(new)}" if key in change.before else quoted(new)


def updated_keys(change: Change) -> list[str]:
    return [key for key in change.after if not key.endswith("_at")] or list(change.after)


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


def one_line(change: Change) -> str:
    if change.verb == "updated":
        detail = ", ".join(f"{key} {transition(change, key)}" for key in updated_keys(change))
    else:
        fields = shown_fields(change)
        detail = ", ".join(f"{key} {quoted(fields[key], 60)}" for key in _PROSE if key in fields)
    return f"{harmless(change.target)}: {heading(change)}" + (f" ({detail})" if detail else "")


def in_full(change: Change) -> Iterator[str]:
    yield f"{_SIGNS[change.verb]} {harmless(change.target)}: {heading(change)}"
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
