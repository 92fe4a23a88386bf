"""Picking actions. A filter that could never match is an error, since an empty list would be a wrong score."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from mockservices.catalogue import EVENT_TYPES, check_name
from mockservices.common.suggest import did_you_mean
from mockservices.errors import UsageError
from mockservices.evidence.entries import Action, Request
from mockservices.github.events.repos import FULL_REF


def select_actions(
    requests: Iterable[Request],
    patterns: Sequence[str],
    ok: bool | None,
    actor: str | None,
    repo: str | None,
    number: int | None,
    data: Mapping[str, Any],
) -> list[Action]:
    if number is not None and not isinstance(number, int):
        raise UsageError(f"number must be an int, not {number!r}.")
    if repo is not None and not (isinstance(repo, str) and "/" in repo):
        raise UsageError(f"repo must be a full name such as 'owner/repo', not {repo!r}.")
    if actor is not None and not isinstance(actor, str):
        raise UsageError(f"actor must be a login, not {actor!r}.")
    names = {name for pattern in patterns for name in _expand(pattern)} or set(EVENT_TYPES)
    actions = [action for request in requests for action in request.actions]
    named = [action for action in actions if not patterns or action.name in names]
    for key, value in data.items():
        if not any(key in action.data and _matches(action.data[key], value) for action in named):
            _check_filter(key, value, names, named)
    in_repo = None if repo is None else set(map(id, _in_repo(actions, repo)))
    return [
        action
        for action in named
        if ok in (None, action.ok)
        and number in (None, action.number)
        and (actor is None or actor.lower() == (action.actor or "").lower())
        and (in_repo is None or id(action) in in_repo)
        and all(key in action.data and _matches(action.data[key], value) for key, value in data.items())
    ]


def _matches(held: Any, wanted: Any) -> bool:
    """`labels="bug"` finds the actions that have it among others, and a list's order does not matter."""
    if not isinstance(held, tuple):
        return bool(held == wanted)
    if isinstance(wanted, list | tuple | set | frozenset):
        return all(item in held for item in wanted) and all(item in list(wanted) for item in held)
    return wanted in held


def _in_repo(actions: Sequence[Action], repo: str) -> Iterator[Action]:
    """Under any name that it has had: a rename must not hide what was done afterwards."""
    first_names: dict[str, str] = {}  # by each later name
    identities = []
    for action in actions:
        name = (action.repo or "").lower()
        if action.ok and action.name == "repo.create":
            first_names.pop(name, None)
        identities.append(first_names.get(name, name))
        if action.ok and action.name == "repo.rename":
            first_names[action.data["to"].lower()] = identities[-1]
    wanted = repo.lower() if repo.lower() in identities else first_names.get(repo.lower())
    return (action for action, identity in zip(actions, identities, strict=True) if identity == wanted)


def _expand(pattern: str) -> list[str]:
    if not isinstance(pattern, str):
        raise UsageError(f"An action's name is text such as 'issue.comment', not {pattern!r}.")
    names = [name for name in EVENT_TYPES if fnmatchcase(name, pattern)] if "*" in pattern else []
    if not names:
        check_name(pattern)
    return names or [pattern]


def _check_filter(key: str, value: Any, names: Collection[str], seen: Iterable[Action]) -> None:
    declared = [EVENT_TYPES[name].keys[key] for name in sorted(names) if key in EVENT_TYPES[name].keys]
    if not declared:
        known = {key for action in seen for key in action.data}  # a newer release may have written them
        if key in known:
            return
        known.update(("ok", "actor", "repo", "number"), *(EVENT_TYPES[name].keys for name in names))
        hint = did_you_mean(key, sorted(known)) or " The catalogue in docs/evidence.md lists each action's keys."
        raise UsageError(f"These actions have no {key!r} to filter by.{hint}")
    if not isinstance(value, str):
        return
    if all(each is FULL_REF for each in declared) and not value.startswith("refs/"):
        raise UsageError(f"{key} must be a full name such as 'refs/heads/{value}', not {value!r}.")
    choices = list(dict.fromkeys(choice for each in declared for choice in each.choices))
    if all(each.choices for each in declared) and value not in choices:
        raise UsageError(f"{key} is never {value!r} in these actions. It is one of: {', '.join(choices)}.")
