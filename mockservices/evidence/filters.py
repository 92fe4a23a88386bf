"""Picking the actions of a journal."""

from collections.abc import Iterator, Sequence

from mockservices.catalogue.filters import Filter
from mockservices.evidence.entries import Action

NAMING_ACTIONS = ("repo.create", "repo.rename")


def select_actions(actions: Sequence[Action], wanted: Filter) -> list[Action]:
    """`actions` must have the episode's NAMING_ACTIONS so far."""
    return list(filter(wanted.matches, actions if wanted.repo is None else _in_repo(actions, wanted.repo)))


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
