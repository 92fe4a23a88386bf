"""What the workflow files of a commit say. The parser is imported only when there is a file to parse."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.core.errors import Unprocessable
from mockservices.github.gitstore.memo import MEMO
from mockservices.github.model.repos import Repo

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
        from mockservices.github.workflows.workflow import is_workflow_path

        files = (each for each in store.entries(folder.sha, f"{FOLDER}/") if each.kind == "blob")
        return tuple(_summary(each.path, store.blob(each.sha)) for each in files if is_workflow_path(each.path))

    return MEMO.get(("workflow files", folder.sha), compute, lambda found: len(repr(found)))


def _summary(path: str, content: bytes) -> WorkflowFile:
    from mockservices.github.workflows.documents import Invalid
    from mockservices.github.workflows.workflow import parse_workflow

    try:
        workflow = parse_workflow(content)
    except Invalid:
        return WorkflowFile(path, path, ())
    jobs = {} if set(workflow.triggers) == {"workflow_call"} else workflow.jobs
    return WorkflowFile(path, workflow.name or path, tuple(_job_name(key, job) for key, job in jobs.items()))


def _job_name(key: str, job: Mapping[str, Any]) -> JobName:
    parts = tuple(_EXPRESSION.split(str(job.get("name") or key)))
    endings = tuple(ending for setting, ending in (("strategy", " ("), ("uses", " / ")) if setting in job)
    return JobName(parts, endings, b"" if "".join(parts).strip() else orjson.dumps(job.get("strategy")))


def dispatch_inputs(call: Call, repo: Repo, sha: str, path: str, given: Mapping[str, Any]) -> dict[str, str]:
    """The inputs as text, with their defaults. Refuses unless the file at that commit can be dispatched with them."""
    from mockservices.github.workflows import inputs
    from mockservices.github.workflows.documents import Invalid
    from mockservices.github.workflows.expressions import to_text
    from mockservices.github.workflows.workflow import parse_workflow

    store = code.store(call, repo)
    file = store.entry(sha, path)
    if file is None or file.kind != "blob":
        raise Unprocessable("Workflow does not have 'workflow_dispatch' trigger")

    def parse() -> Any:
        try:
            return parse_workflow(store.blob(file.sha))
        except Invalid as error:
            return f"Invalid workflow file: {error}"

    workflow = MEMO.get(("dispatched workflow", file.sha), parse, lambda _: store.size(file.sha))
    if isinstance(workflow, str):
        raise Unprocessable(workflow)
    try:
        return {name: to_text(value) for name, value in inputs.dispatch_inputs(workflow, given).items()}
    except Invalid as error:
        raise Unprocessable(str(error)) from None
