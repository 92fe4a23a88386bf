"""Several seeds as one, remembering where each part came from."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeVar

from mockservices.seed.mistakes import Mistake, Origin, Report
from mockservices.seed.models import GitHubSpec, IssueSpec, MilestoneSpec, PullSpec, RepoSpec, SeedSpec
from mockservices.seed.readers.text import KeyPath
from mockservices.seed.values import Spec

S = TypeVar("S", bound=Spec)
Numbered = TypeVar("Numbered", IssueSpec, PullSpec, MilestoneSpec)

_HEAD_START = timedelta(days=1)


@dataclass
class Merger:
    """Collects seeds. Two that set one value differently clash here; repeated names are left to the checks."""

    clashes: list[Report] = field(default_factory=list)
    _values: dict[KeyPath, Any] = field(default_factory=dict)
    _lists: dict[KeyPath, list[Any]] = field(default_factory=dict)
    _origins: dict[KeyPath, tuple[Origin, KeyPath]] = field(default_factory=dict)

    def add(self, seed: SeedSpec, origin: Origin, folder: Path) -> None:
        """Add a seed whose relative paths start at `folder`."""
        self._origins.setdefault((), (origin, ()))
        self._values.setdefault(("description",), seed.description)
        self._set(("clock",), seed.clock, origin)
        self._set(("random_seed",), seed.random_seed, origin)
        self._set(
            ("github", "viewer"), seed.github.viewer if "viewer" in seed.github.model_fields_set else None, origin
        )
        for name, value in seed.env.items():
            self._set(("env", name), value, origin)
        repos = [_dated(_numbered(_anchored(repo, folder, "files_from", "git"))) for repo in seed.github.repos]
        self._extend(("github", "users"), seed.github.users, origin, once=True)
        self._extend(("github", "orgs"), seed.github.orgs, origin, once=True)
        self._extend(("github", "repos"), repos, origin)
        self._extend(("sites",), [_anchored(site, folder, "root") for site in seed.sites], origin)
        self._extend(("faults",), seed.faults, origin)

    def spec(self) -> SeedSpec:
        """Return the merged seed."""
        top: dict[str, Any] = {"env": {}}
        github: dict[str, Any] = {}
        for path, value in [*self._values.items(), *((path, tuple(items)) for path, items in self._lists.items())]:
            section = {"github": github, "env": top["env"]}.get(str(path[0]), top)
            section[path[-1]] = value
        return SeedSpec.model_construct(github=GitHubSpec.model_construct(**github), **top)

    def origin_of(self, path: KeyPath) -> tuple[Origin, KeyPath]:
        """Return the source of a key in the merged seed, and its path there."""
        prefix = next(path[:length] for length in (3, 2, 1, 0) if path[:length] in self._origins)
        origin, start = self._origins[prefix]
        return origin, start + path[len(prefix) :]

    def report(self, mistake: Mistake) -> Report:
        """Locate a mistake in the merged seed."""
        origin, path = self.origin_of(mistake.path)
        message = mistake.message
        if mistake.other is not None:
            other_origin, other_path = self.origin_of(mistake.other)
            message += f" See {other_origin.report(other_path, '').place}."
        return origin.report(path, message)

    def _set(self, path: KeyPath, value: object, origin: Origin) -> None:
        if value is None:
            return
        first, _ = self._origins.setdefault(path, (origin, path))
        if (earlier := self._values.setdefault(path, value)) != value:
            message = f"'{value}' clashes with '{earlier}' in {first.report(path, '').place}."
            self.clashes.append(origin.report(path, message))

    def _extend(self, path: KeyPath, items: Iterable[Spec], origin: Origin, once: bool = False) -> None:
        """Append `items`. With `once`, leave out those that an earlier seed described in just the same way."""
        merged = self._lists.setdefault(path, [])
        earlier = {repr(item) for item in merged} if once else set()
        for index, item in enumerate(items):
            if not earlier or repr(item) not in earlier:
                self._origins[*path, len(merged)] = (origin, (*path, index))
                merged.append(item)


def _anchored(spec: S, folder: Path, *keys: str) -> S:
    paths = {key: getattr(spec, key) for key in keys}
    absolute = {key: Path(os.path.realpath(folder / os.path.expanduser(path))) for key, path in paths.items() if path}
    return spec.model_copy(update=absolute)


def _dated(repo: RepoSpec) -> RepoSpec:
    """With no date, a repository and its first commits would be younger than its items."""
    dates = [item.created_at for item in (*repo.issues, *repo.pulls) if item.created_at]
    if repo.created_at or not dates or min(dates).year <= 1970:
        return repo
    return repo.model_copy(update={"created_at": min(dates) - _HEAD_START})


def _numbered(repo: RepoSpec) -> RepoSpec:
    taken = {item.number for item in (*repo.issues, *repo.pulls)}
    issues = _fill_numbers(repo.issues, taken, 0)
    pulls = _fill_numbers(repo.pulls, taken, max((issue.number or 0 for issue in issues), default=0))
    milestones = _fill_numbers(repo.milestones, {milestone.number for milestone in repo.milestones}, 0)
    return repo.model_copy(update={"issues": issues, "pulls": pulls, "milestones": milestones})


def _fill_numbers(items: Sequence[Numbered], taken: set[int | None], highest: int) -> tuple[Numbered, ...]:
    """Give each item with no number the first free one above all that came before it."""
    filled = []
    for item in items:
        number = item.number
        if number is None:
            number = highest + 1
            while number in taken:
                number += 1
            taken.add(number)
        filled.append(item if item.number else item.model_copy(update={"number": number}))
        highest = max(highest, number)
    return tuple(filled)
