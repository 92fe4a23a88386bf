"""What the workflow files of a commit say. The parser is imported only when there is a file to parse."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson

from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.core.errors import Unprocessable
from mockservices.github.gitstore.memo import MEMO
from mockservices.github.model.repos import Repo

if TYPE_CHECKING:
    from mockservices.github.workflows.workflow import Workflow

FOLDER = ".github/workflows"
_EXPRESSION = re.compile(r"\$\{\{.*?(?:\}\}|\Z)", re.DOTALL)


class JobName(NamedTuple):
    """A job's name as far as it is known before a run."""

    parts: tuple[str, ...]  # the text around its expressions
    endings: tuple[str, ...]  # what may follow, for a matrix or a called workflow
    matrix: bytes  # as JSON, if the name is nothing but expressions

    def fits(self, name: str) -> bool:
        stems = (split(ending)[0] for ending in self.endings for split in (name.partition, name.rpartition))
        return any(map(self._is_stem, filter(None, (name, *stems))))

    def _is_stem(self, stem: str) -> bool:
        if self.matrix:
            return orjson.dumps(stem) in self.matrix
        if len(self.parts) == 1:
            return stem == self.parts[0]
        first, *middle, last = self.parts
        rest = stem.removeprefix(first)
        for part in filter(None, middle):
            _, found, rest = rest.partition(part)
            if not found:
                return False
        return stem.startswith(first) and rest.endswith(last)


class WorkflowFile(NamedTuple):
    path: str
    name: str  # the path, if the file gives none or is invalid
    jobs: tuple[JobName, ...]


def at(call: Call, repo: Repo, sha: str) -> tuple[WorkflowFile, ...]:
    store = code.store(call, repo)
    folder = store.entry(sha, FOLDER)
    if folder is None or folder.kind != "tree":
        return ()

    def compute() -> tuple[WorkflowFile, ...]:
        from mockservices.github.core.actions.workflow_reader import Reader

        return tuple(_summary(path, workflow) for path, workflow in Reader(call).at_commit(repo, sha))

    return MEMO.get(("workflow files", folder.sha), compute, lambda found: len(repr(found)))


def _summary(path: str, workflow: "Workflow | Exception") -> WorkflowFile:
    if isinstance(workflow, Exception):
        return WorkflowFile(path, path, ())
    jobs = {} if set(workflow.triggers) == {"workflow_call"} else workflow.jobs
    return WorkflowFile(path, workflow.name or path, tuple(_job_name(key, job) for key, job in jobs.items()))


def _job_name(key: str, job: Mapping[str, Any]) -> JobName:
    parts = tuple(_EXPRESSION.split(str(job.get("name") or key)))
    endings = tuple(ending for setting, ending in (("strategy", " ("), ("uses", " / ")) if setting in job)
    return JobName(parts, endings, b"" if "".join(parts).strip() else orjson.dumps(job.get("strategy")))


def dispatch_inputs(call: Call, repo: Repo, sha: str, path: str, given: Mapping[str, Any]) -> dict[str, str]:
    """The inputs as text, with their defaults. Refuses unless the file at that commit can be dispatched with them."""
    from mockservices.github.core.actions.workflow_reader import Reader
    from mockservices.github.workflows import inputs
    from mockservices.github.workflows.documents import Invalid
    from mockservices.github.workflows.expressions import to_text

    store = code.store(call, repo)
    file = store.entry(sha, path)
    if file is None or file.kind != "blob":
        raise Unprocessable("Workflow does not have 'workflow_dispatch' trigger")
    if isinstance(workflow := Reader(call).parsed(store, file.sha), Invalid):
        raise Unprocessable(f"Invalid workflow file: {workflow}")
    try:
        return {name: to_text(value) for name, value in inputs.dispatch_inputs(workflow, given).items()}
    except Invalid as error:
        raise Unprocessable(str(error)) from None
