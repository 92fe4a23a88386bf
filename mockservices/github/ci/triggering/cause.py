"""One event as workflows see it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from mockservices.github.core.call import Call
from mockservices.github.core.code import refs
from mockservices.github.gitstore.objects import Diff
from mockservices.github.json.context import Context
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import Pull
from mockservices.github.model.repos import Repo

MAX_FILTERED_PATHS = 300
_SKIP_MARKS = ("[skip ci]", "[ci skip]", "[no ci]", "[skip actions]", "[actions skip]")
_SKIP_TRAILERS = ("\nskip-checks:true", "\nskip-checks: true")

Payload = Callable[[Context], dict[str, Any]]  # called only if a workflow runs


@dataclass(frozen=True, kw_only=True)
class Cause:
    repo: Repo
    event: str
    action: str | None = None
    sender: Account
    sha: str  # GITHUB_SHA, which is also where the workflows are read
    ref: str
    payload: Payload | None  # without what all events have. None for an event that we do not support
    title: str | None = None
    pull: Pull | None = None  # its head gets the checks
    filtered_ref: str | None = None  # what branch and tag filters see
    paths: Callable[[], Collection[str] | None] = lambda: None
    only_path: str | None = None  # if it is meant for one workflow
    inputs: Mapping[str, Any] = field(default_factory=dict)
    after_workflow: str | None = None  # for `workflow_run`
    depth: int = 0  # how many runs in a row led to it
    reports_invalid_files: bool = False

    @property
    def is_from_fork(self) -> bool:
        """Whether the workflow's file is a stranger's work. `pull_request_target` reads the repository's own."""
        return self.pull is not None and self.pull.head_repo_id != self.repo.id and self.event != "pull_request_target"


def on_default_branch(call: Call, repo: Repo, **fields: Any) -> list[Cause]:
    """None in an empty repository."""
    ref = refs.branch(call, repo, repo.default_branch)
    return [] if ref is None else [Cause(repo=repo, sha=ref.sha, ref=ref.name, **fields)]


def asks_to_skip(message: str) -> bool:
    return any(mark in message.lower() for mark in _SKIP_MARKS) or message.endswith(_SKIP_TRAILERS)


def paths_of(diff: Diff) -> set[str] | None:
    """None if there are too many to filter, so that padding a change cannot keep a workflow from running."""
    if len(diff.files) > MAX_FILTERED_PATHS:
        return None
    return {path for file in diff.files for path in (file.path, file.old_path)}
