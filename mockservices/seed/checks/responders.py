"""Mistakes in responders. People and repositories are checked later, once the seed has been built."""

from collections.abc import Iterator
from typing import Any

from mockservices.catalogue.filters import check_key, declared_keys, expand
from mockservices.errors import UsageError
from mockservices.seed.mistakes import Mistake
from mockservices.seed.readers.text import KeyPath
from mockservices.seed.responder_models import ItemStepSpec, ResponderSpec, ReviewStepSpec, StepSpec, WhenSpec

_NOUNS_WITH_AN_ITEM = ("issue", "pull", "git", "ref", "file", "branch", "label", "notification")
_NOUNS_WITH_NO_REPO = ("page", "site", "proxy", "user", "org", "member", "team", "search", "issue_type")
_ONLY_ON_PULLS = ("reply", "resolve", "review", "merge")
_UNSEEN = "pull.start_review"


def responders_mistakes(responders: tuple[ResponderSpec, ...]) -> Iterator[Mistake]:
    for position, responder in enumerate(responders):
        at = ("github", "responders", position)
        found = list(_when_mistakes(responder, (*at, "when")))
        yield from found
        if responder.else_ and responder.if_ is None:
            yield Mistake((*at, "else"), "needs an `if`.")
        if not responder.do and not responder.else_:
            yield Mistake(at, "does nothing. Give it steps under `do`.")
        nouns = None if found else {name.partition(".")[0] for name in action_names(responder.when)}
        if responder.if_ and nouns is not None and not _has_repo(nouns) and not responder.if_.repo:
            yield Mistake((*at, "if"), "needs a `repo`, since what sets the responder off has none.")
        for path, step in steps_of(responder, at):
            yield from _step_mistakes(step, path, nouns)


def steps_of(responder: ResponderSpec, at: KeyPath) -> Iterator[tuple[KeyPath, StepSpec]]:
    for key, steps in (("do", responder.do), ("else", responder.else_)):
        yield from (((*at, key, index), step) for index, step in enumerate(steps))


def action_names(when: WhenSpec) -> set[str]:
    return {name for pattern in when.action for name in expand(pattern)}


def data_filters(when: WhenSpec) -> dict[str, Any]:
    """YAML's values come as text, and the actions' keys say what they are."""
    names = action_names(when)
    return {key: _typed(value, {each.kind for each in declared_keys(names, key)}) for key, value in _extras(when)}


def _extras(when: WhenSpec) -> Iterator[tuple[str, Any]]:
    return iter((when.model_extra or {}).items())


def _typed(value: Any, kinds: set[type]) -> Any:
    if isinstance(value, list | tuple):
        return [str(item) for item in value]
    text = str(value)
    if bool in kinds and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if int in kinds and text.isascii() and text.isdigit():
        return int(text)
    return value if isinstance(value, dict) else text


def _when_mistakes(responder: ResponderSpec, at: KeyPath) -> Iterator[Mistake]:
    when = responder.when
    if when.at is not None:
        others = sorted((when.model_fields_set | dict(_extras(when)).keys()) - {"at"})
        yield from (Mistake((*at, key), "cannot go with `at`, which is set off by the clock.") for key in others)
        return
    if not when.action:
        yield Mistake(at, "needs `action` or `at`.")
        return
    try:
        names = action_names(when)
    except UsageError as error:
        yield Mistake((*at, "action"), str(error))
        return
    if names == {_UNSEEN}:
        yield Mistake((*at, "action"), "is seen by nobody but its author. Use pull.review.")
    if when.matches and not declared_keys(names, "body"):
        yield Mistake((*at, "matches"), "searches the action's `body`, and this action has none.")
    if when.actor and when.actor.lower() == responder.as_.lower():
        yield Mistake((*at, "actor"), "is the responder's own person, who never sets it off.")
    for key, value in data_filters(when).items():
        try:
            check_key(names, key, value)
        except UsageError as error:
            yield Mistake((*at, key), str(error))
        else:
            kinds = [each.kind for each in declared_keys(names, key)]
            if not any(isinstance(value, kind) or (kind is list and isinstance(value, str)) for kind in kinds):
                yield Mistake((*at, key), f"is a {kinds[0].__name__} in this action, so it is never {value!r}.")


def _has_repo(nouns: set[str]) -> bool:
    return bool(nouns - set(_NOUNS_WITH_NO_REPO))


def _step_mistakes(step: StepSpec, at: KeyPath, nouns: set[str] | None) -> Iterator[Mistake]:
    """`nouns` are the first halves of the names of the actions that set it off, unless those are wrong."""
    if len(step.parts) != 1:
        yield Mistake(at, f"must be one step, and has {len(step.parts)}. Start each with its own dash.")
        return
    [(name, settings)] = step.parts.items()
    at = (*at, name)
    if nouns is not None and settings.repo is None and not _has_repo(nouns):
        yield Mistake(at, "needs a `repo`, since what sets the responder off has none.")
    if nouns is not None and isinstance(settings, ItemStepSpec) and settings.number is None:
        if settings.repo or nouns.isdisjoint(_NOUNS_WITH_AN_ITEM):
            yield Mistake(at, "needs the `number` of an issue or pull request.")
        elif name in _ONLY_ON_PULLS and nouns == {"issue"}:
            yield Mistake(at, "needs a pull request, and an issue sets the responder off. Give a `number`.")
    if why := _why_empty(name, settings):
        yield Mistake(at, why)


def _why_empty(name: str, settings: Any) -> str | None:
    if name in ("comment", "reply") and not settings.body.strip():
        return "has no text."
    if name in ("reply", "resolve") and settings.line and not settings.path:
        return "has a `line`, which needs a `path`."
    if name in ("label", "assign") and not settings.add and not settings.remove:
        return "has nothing to `add` or `remove`."
    if name == "commit" and not settings.files:
        return "has no `files`."
    if isinstance(settings, ReviewStepSpec) and settings.state != "approved":
        return (
            None if settings.body.strip() or settings.comments else "needs a `body` or `comments`, unless it approves."
        )
    return None
