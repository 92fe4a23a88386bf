"""What a branch, tag, SHA or expression such as `main~2` names in a repository."""

import re
from collections.abc import Sequence

from mockservices.github.gitstore.database import Database
from mockservices.github.gitstore.ref_names import HEADS, TAGS
from mockservices.github.model.repos import REF_BY_NAME, Ref, Repo
from mockservices.kernel.state import State

_PREFIXES = ("", "refs/", HEADS, TAGS)
_STEP = re.compile(r"([~^])(\d{0,6})")
_REVISION = re.compile(rf"([^~^]+)((?:{_STEP.pattern})*)")


def find_ref(state: State, repo: Repo, name: str, prefixes: Sequence[str] = _PREFIXES) -> Ref | None:
    """By its full name or a short one. A branch wins over a tag."""
    return next(filter(None, (state.first(REF_BY_NAME, (repo.id, prefix + name)) for prefix in prefixes)), None)


def find_object(state: State, objects: Database, repo: Repo, name: str | None) -> str | None:
    """The object that a ref or SHA names, which may be an annotated tag. None is HEAD."""
    if not name or name == "HEAD":
        name = HEADS + repo.default_branch
    ref = find_ref(state, repo, name)
    return objects.expand(name) if ref is None else ref.sha


def find_commit(state: State, objects: Database, repo: Repo, revision: str | None) -> str | None:
    """The commit that a ref or SHA names, with any `~N` and `^N` after it. None is HEAD."""
    match = _REVISION.fullmatch(revision or "HEAD")
    sha = match and find_object(state, objects, repo, match[1])
    if match is None or sha is None:
        return None
    sha = objects.peel(sha)
    if objects.kind(sha) != "commit":
        return None
    for sign, digits in _STEP.findall(match[2]):
        count = int(digits or 1)
        for parent in [1] * count if sign == "~" else [count] * (count > 0):
            parents = objects.commit(sha).parents
            if len(parents) < parent:
                return None
            sha = parents[parent - 1]
    return sha
