"""A workflow file, parsed and checked."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from mockservices.github.workflows import documents, schema
from mockservices.github.workflows.documents import Invalid, OverLimit
from mockservices.github.workflows.shapes import At

FOLDER = ".github/workflows"
MAX_JOBS = 256


class Workflow(NamedTuple):
    """Everything has the keys of the file, and expressions as they were written. It is plain JSON."""

    name: str | None
    triggers: Mapping[str, Mapping[str, Any]]  # by event, however `on` was written
    jobs: Mapping[str, Mapping[str, Any]]  # `needs` is a list
    settings: Mapping[str, Any]  # the other keys at the top


def is_workflow_path(path: str) -> bool:
    return path.rpartition("/")[0] == FOLDER and path.endswith((".yml", ".yaml"))


def parse_workflow(content: bytes) -> Workflow:
    """Raises Invalid."""
    document = documents.load(content)
    try:
        settings = schema.WORKFLOW(document.value or {"on": None}, At())
        _check_jobs(settings["jobs"])
    except Invalid as error:
        raise document.located(error) from None
    return Workflow(settings.pop("name", None) or None, settings.pop("on"), settings.pop("jobs"), settings)


def _check_jobs(jobs: Mapping[str, dict[str, Any]]) -> None:
    if not 0 < len(jobs) <= MAX_JOBS:
        raise (OverLimit if jobs else Invalid)(f"A workflow must have from 1 to {MAX_JOBS} jobs", ("jobs",))
    spelled = {key.lower(): key for key in jobs}
    for key, job in jobs.items():
        if spelled[key.lower()] != key:
            raise Invalid(f"'{key}' is already defined", ("jobs", spelled[key.lower()]))
        if job.get("steps") == []:
            raise Invalid("No steps defined in `steps` and no workflow called in `uses`", ("jobs", key, "steps"))
        for needed in job.get("needs", ()):
            if needed.lower() not in spelled:
                raise Invalid(f"Job '{key}' depends on unknown job '{needed}'.", ("jobs", key, "needs"))
        job["needs"] = list(dict.fromkeys(spelled[needed.lower()] for needed in job.get("needs", ())))
    try:
        TopologicalSorter({key: job["needs"] for key, job in jobs.items()}).prepare()
    except CycleError as error:
        needed, key = error.args[1][:2]
        message = f"Job '{key}' depends on job '{needed}' which creates a cycle in the dependency graph."
        raise Invalid(message, ("jobs", key, "needs")) from None
