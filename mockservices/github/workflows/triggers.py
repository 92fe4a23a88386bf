"""A workflow's `on`: what may stand there, and whether an event passes its filters."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from mockservices.github.workflows import cron, globs
from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.shapes import (
    At,
    Shape,
    anything,
    boolean,
    choice,
    or_empty,
    record,
    scalar,
    sequence,
    some,
    table,
    tested,
    text,
    using,
    word,
)

MAX_DISPATCH_INPUTS = 25
MAX_SCHEDULES = 20

_ITEM_TYPES = (
    "opened edited closed reopened assigned unassigned labeled unlabeled locked unlocked milestoned demilestoned"
)
_PULL_TYPES = f"""{_ITEM_TYPES} synchronize converted_to_draft ready_for_review review_requested review_request_removed
    auto_merge_enabled auto_merge_disabled enqueued dequeued stacked"""
_ISSUE_TYPES = f"{_ITEM_TYPES} deleted transferred pinned unpinned typed untyped field_added field_removed"
_DEFAULT_TYPES = dict.fromkeys(("pull_request", "pull_request_target"), ("opened", "synchronize", "reopened"))
# GitHub has these too. A workflow may name them, and nothing here sets them off.
NEVER_FIRED = """branch_protection_rule check_run check_suite create delete deployment deployment_status discussion
    discussion_comment fork gollum image_version label merge_group milestone page_build project project_card
    project_column public pull_request_review_comment registry_package status watch"""

_PATTERNS = tested(some(word), lambda patterns: globs.compiled(tuple(patterns)))


def _event(types: str = "", filters: str = "", **others: Shape) -> Shape:
    def one_of_each_pair(settings: Mapping[str, Any]) -> None:
        for name in filters.split():
            if name in settings and f"{name}-ignore" in settings:
                raise ValueError(f"You may only define one of `{name}` and `{name}-ignore` for a single event")

    fields = {name + ending: _PATTERNS for name in filters.split() for ending in ("", "-ignore")}
    fields |= {"types": some(choice(types))} if types else {}
    return or_empty(tested(record(fields | others), one_of_each_pair))


def _at_most(count: int, what: str, shape: Shape) -> Shape:
    def test(items: Any) -> None:
        if len(items) > count:
            raise ValueError(f"You may only define up to {count} {what}")

    return tested(shape, test)


_DESCRIBED: dict[str, Shape] = {"description": text, "required": boolean}
_DISPATCH_INPUT = record(
    _DESCRIBED
    | {"type": choice("string boolean number choice environment"), "default": scalar, "options": sequence(text)}
)
_CALL_INPUT = record(
    _DESCRIBED | {"type": choice("string boolean number"), "default": using("github inputs vars", scalar)}, "type"
)
_CALL_OUTPUT = record({"description": text, "value": using("github inputs vars jobs", text)}, "value")
_SCHEDULE = tested(record({"cron": word, "timezone": word}, "cron"), cron.check)
_EVENTS = record(
    {
        **dict.fromkeys(NEVER_FIRED.split(), or_empty(table(anything))),
        "push": _event("", "branches tags paths"),
        "pull_request": _event(_PULL_TYPES, "branches paths"),
        "pull_request_target": _event(_PULL_TYPES, "branches paths"),
        "pull_request_review": _event("submitted edited dismissed"),
        "issues": _event(_ISSUE_TYPES),
        "issue_comment": _event("created edited deleted"),
        "release": _event("published unpublished created edited deleted prereleased released"),
        "repository_dispatch": or_empty(record({"types": some(word)})),
        "workflow_run": _event("requested in_progress completed", "branches", workflows=some(word)),
        "workflow_dispatch": _event(
            inputs=_at_most(MAX_DISPATCH_INPUTS, "inputs", or_empty(table(or_empty(_DISPATCH_INPUT))))
        ),
        "workflow_call": _event(
            inputs=or_empty(table(_CALL_INPUT)),
            secrets=or_empty(table(or_empty(record(_DESCRIBED)))),
            outputs=or_empty(table(_CALL_OUTPUT)),
        ),
        "schedule": lambda value, at: {"entries": _at_most(MAX_SCHEDULES, "schedules", sequence(_SCHEDULE))(value, at)},
    }
)


def shape(value: Any, at: At) -> Any:
    """Each of the three ways to write `on` gives a mapping from events to their settings."""
    if not value:
        raise Invalid("No event triggers defined in `on`", at.place)
    return _EVENTS(value if isinstance(value, Mapping) else dict.fromkeys(some(word)(value, at)), at)


def is_set_off(
    triggers: Mapping[str, Mapping[str, Any]],
    event: str,
    *,
    action: str | None = None,
    ref: str | None = None,
    paths: Callable[[], Iterable[str] | None] = lambda: None,
    workflow: str | None = None,
) -> bool:
    """`ref` is what branch and tag filters see. `paths` gives the changed files, or None if they do not count."""
    if (settings := triggers.get(event)) is None:
        return False
    types = settings.get("types") or _DEFAULT_TYPES.get(event)
    if types and action not in types:
        return False
    if workflow is not None and workflow.lower() not in map(str.lower, settings.get("workflows", ())):
        return False
    if ref is not None:
        kind, other = ("tags", "branches") if ref.startswith("refs/tags/") else ("branches", "tags")
        if _has(settings, other) and not _has(settings, kind):
            return False
        if not _passes(settings, kind, ref.split("/", 2)[2]):
            return False
    changed = paths() if _has(settings, "paths") else None
    return changed is None or any(_passes(settings, "paths", path) for path in changed)


def _has(settings: Mapping[str, Any], kind: str) -> bool:
    return kind in settings or f"{kind}-ignore" in settings


def _passes(settings: Mapping[str, Any], kind: str, name: str) -> bool:
    if kind in settings:
        return globs.selects(settings[kind], name)
    return not globs.selects(settings.get(f"{kind}-ignore", ()), name)
