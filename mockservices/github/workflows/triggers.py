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

_DEFAULT_TYPES = dict.fromkeys(("pull_request", "pull_request_target"), ("opened", "synchronize", "reopened"))
_WITH_TYPES = """branch_protection_rule check_run check_suite discussion discussion_comment issue_comment issues label
    merge_group milestone project project_card project_column pull_request_review pull_request_review_comment
    registry_package release repository_dispatch watch"""
_WITHOUT_TYPES = "create delete deployment deployment_status fork gollum image_version page_build public status"

_TYPES = some(word)
_PATTERNS = tested(some(word), lambda patterns: globs.compiled(tuple(patterns)))


def _event(filters: str = "", **fields: Shape) -> Shape:
    """As on GitHub, a key that the event does not have is ignored."""

    def one_of_each_pair(settings: Mapping[str, Any]) -> None:
        for name in filters.split():
            if name in settings and f"{name}-ignore" in settings:
                raise ValueError(f"You may only define one of `{name}` and `{name}-ignore` for a single event")

    fields |= {name + ending: _PATTERNS for name in filters.split() for ending in ("", "-ignore")}
    known = or_empty(tested(record(fields, others=anything), one_of_each_pair))
    return lambda value, at: {key: item for key, item in known(value, at).items() if key in fields}


def _at_most(count: int, what: str, shape: Shape) -> Shape:
    def test(items: Any) -> None:
        if len(items) > count:
            raise ValueError(f"You may only define up to {count} {what}")

    return tested(shape, test)


_DESCRIBED: dict[str, Shape] = {"description": text, "required": boolean}
_DISPATCH_INPUT = record(
    _DESCRIBED
    | {"type": choice("string boolean number choice environment"), "default": scalar, "options": sequence(text)},
    others=anything,
)
_CALL_INPUT = record(
    _DESCRIBED | {"type": choice("string boolean number"), "default": using("github inputs vars", scalar)}, "type"
)
_CALL_OUTPUT = record({"description": text, "value": using("github inputs vars jobs", text)}, "value")
_SCHEDULE = tested(record({"cron": word, "timezone": word}, "cron"), cron.check)
_EVENTS = record(
    {
        **dict.fromkeys(_WITHOUT_TYPES.split(), _event()),
        **dict.fromkeys(("pull_request", "pull_request_target"), _event("branches paths", types=_TYPES)),
        **dict.fromkeys(_WITH_TYPES.split(), _event(types=_TYPES)),
        "push": _event("branches tags paths"),
        "workflow_run": _event("branches", types=_TYPES, workflows=some(word)),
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
