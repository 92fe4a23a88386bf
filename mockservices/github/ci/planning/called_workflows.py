"""The reusable workflows that a workflow calls."""

import re
from typing import Any

from mockservices.github.core.actions.workflow_reader import MAX_BYTES, Reader
from mockservices.github.core.code import code
from mockservices.github.gitstore import revisions
from mockservices.github.model.repos import Repo, repo_by_any_name
from mockservices.github.workflows import inputs
from mockservices.github.workflows.documents import Invalid, OverLimit
from mockservices.github.workflows.workflow import Workflow, is_workflow_path

MAX_CALLED = 50
MAX_LEVELS = 10

_ELSEWHERE = re.compile(r"([^/@]+/[^/@]+)/([^@]+)@([^@~^:\s]+)").fullmatch


class Gathered:
    """A workflow and all that it calls, as JSON. Each has `calls`, from a job's key to a position in `workflows`."""

    def __init__(self, reader: Reader, repo: Repo, sha: str, workflow: Workflow) -> None:
        """Raises Invalid."""
        self._reader, self._call, self._home, self._bytes = reader, reader.call, repo, 0
        self._known: dict[tuple[int, str, str], tuple[int, int]] = {}  # each one's position, and its levels
        self.workflows: list[dict[str, Any]] = []
        self._add(repo, sha, workflow, 1)

    def _add(self, repo: Repo, sha: str, workflow: Workflow, level: int) -> tuple[int, int]:
        position, levels = len(self.workflows), 1
        calls: dict[str, int] = {}
        self.workflows.append({**workflow._asdict(), "calls": calls})
        for key, job in workflow.jobs.items():
            if "uses" in job:
                try:
                    calls[key], below = self._follow(repo, sha, job, level)
                except Invalid as error:
                    raise type(error)(f'error parsing called workflow "{job["uses"]}": {error}') from None
                levels = max(levels, below + 1)
        return position, levels

    def _follow(self, repo: Repo, sha: str, job: Any, level: int) -> tuple[int, int]:
        repo, sha, path = self._locate(repo, sha, job["uses"])
        objects = code.store(self._call, repo)
        entry = objects.entry(sha, path) if is_workflow_path(path) else None
        if entry is None or entry.kind != "blob":
            raise Invalid("workflow was not found.")
        if isinstance(called := self._reader.parsed(objects, entry.sha), Invalid):
            raise type(called)(str(called))
        inputs.check_call(job, called)
        identity = repo.id, sha, path
        if identity not in self._known and level < MAX_LEVELS:
            self._bytes += objects.size(entry.sha)
            if len(self.workflows) > MAX_CALLED or self._bytes > MAX_BYTES:
                raise OverLimit(f"a workflow may call {MAX_CALLED} others, of {MAX_BYTES >> 20} MiB together")
            self._known[identity] = self._add(repo, sha, called, level + 1)
        if identity not in self._known or level + self._known[identity][1] > MAX_LEVELS:
            raise Invalid(f"workflows may be nested {MAX_LEVELS} deep, and none may call itself")
        return self._known[identity]

    def _locate(self, repo: Repo, sha: str, uses: str) -> tuple[Repo, str, str]:
        if uses.startswith("./"):
            return repo, sha, uses[2:]
        if (parts := _ELSEWHERE(uses)) is None:
            raise Invalid("expected ./.github/workflows/FILE or OWNER/REPO/.github/workflows/FILE@REF")
        state, home = self._call.state, self._home
        other = repo_by_any_name(state, parts[1])
        if other is None or (other.private and not (home.private and other.owner_id == home.owner_id)):
            raise Invalid("workflow was not found.")
        if (commit := revisions.find_commit(state, code.store(self._call, other), other, parts[3])) is None:
            raise Invalid("reference to workflow should be either a valid branch, tag, or commit")
        return other, commit, parts[2]
