"""The workflow files of a commit, and the reusable workflows that they call."""

import re
from collections.abc import Iterator
from typing import Any

from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.gitstore import revisions
from mockservices.github.gitstore.memo import MEMO
from mockservices.github.gitstore.store import Store
from mockservices.github.model.repos import Repo, repo_by_any_name
from mockservices.github.workflows import documents, inputs
from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.expressions import Budget
from mockservices.github.workflows.workflow import FOLDER, Workflow, is_workflow_path, parse_workflow

MAX_FILES = 100
MAX_BYTES = 2 * 1024 * 1024  # of all the files of a commit, and of all that one workflow calls
MAX_CALLED = 50
MAX_LEVELS = 10

_ELSEWHERE = re.compile(r"([^/@]+/[^/@]+)/([^@]+)@([^@~^:\s]+)").fullmatch


class Reader:
    """For one write. It raises ExpressionError before it has read more than the cache of parsed files would hold."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self._budget = Budget(2 * MAX_BYTES + documents.MAX_BYTES)
        self._read: dict[str, Workflow | Invalid] = {}

    def at_commit(self, repo: Repo, sha: str) -> Iterator[tuple[str, Workflow | Invalid]]:
        """Each path, with its workflow or what is wrong with it."""
        objects = code.store(self.call, repo)
        folder = objects.entry(sha, FOLDER)
        entries = objects.entries(folder.sha, f"{FOLDER}/") if folder and folder.kind == "tree" else ()
        self._budget.spend(10 * len(entries))
        size = 0
        for count, entry in enumerate(each for each in entries if each.kind == "blob" and is_workflow_path(each.path)):
            size += min(objects.size(entry.sha), documents.MAX_BYTES)
            if count >= MAX_FILES or size > MAX_BYTES:
                limit = f"{MAX_FILES} workflow files, of {MAX_BYTES >> 20} MiB together"
                yield entry.path, Invalid(f"A commit may have {limit}. This one and those after it were not read")
                return
            yield entry.path, self.parsed(objects, entry.sha)

    def parsed(self, objects: Store, blob: str) -> Workflow | Invalid:
        def parse() -> Workflow | Invalid:
            try:
                documents.check_size(objects.size(blob))
                return parse_workflow(objects.blob(blob))
            except Invalid as error:
                return Invalid(str(error))  # without the traceback, which holds the whole document

        if blob not in self._read:
            self._budget.spend(size := min(objects.size(blob), documents.MAX_BYTES))
            self._read[blob] = MEMO.get(("workflow", blob), parse, lambda _: 10 * size)
        return self._read[blob]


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
                    raise Invalid(f'error parsing called workflow "{job["uses"]}": {error}') from None
                levels = max(levels, below + 1)
        return position, levels

    def _follow(self, repo: Repo, sha: str, job: Any, level: int) -> tuple[int, int]:
        repo, sha, path = self._locate(repo, sha, job["uses"])
        objects = code.store(self._call, repo)
        entry = objects.entry(sha, path) if is_workflow_path(path) else None
        if entry is None or entry.kind != "blob":
            raise Invalid("workflow was not found.")
        if isinstance(called := self._reader.parsed(objects, entry.sha), Invalid):
            raise Invalid(str(called))
        inputs.check_call(job, called)
        identity = repo.id, sha, path
        if identity not in self._known and level < MAX_LEVELS:
            self._bytes += objects.size(entry.sha)
            if len(self.workflows) > MAX_CALLED or self._bytes > MAX_BYTES:
                raise Invalid(f"a workflow may call {MAX_CALLED} others, of {MAX_BYTES >> 20} MiB together")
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
