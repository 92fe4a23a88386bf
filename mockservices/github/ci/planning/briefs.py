"""What is decided about one job before it waits for a runner: its name, its machine, its rights and its contexts."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

from mockservices.github.workflows import matrix, schema, shapes
from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.expressions import Budget, Evaluator, to_json

DEFAULT_PERMISSIONS = {"contents": "read", "packages": "read"}  # as a new repository on GitHub has them
DEFAULT_MINUTES = 360
MAX_NAME = 100
MAX_LABELS = 20

_LEVELS = ("none", "read", "write")
_IS_OURS = re.compile(r"ubuntu-(latest|slim|\d\d\.\d\d)(-arm|-\d+-?cores?)?|linux|self-hosted|x64|arm64").fullmatch


class Passing(TypedDict):
    """How a job hands secrets to the workflow that it calls. They are looked up only when a job starts."""

    secrets: Mapping[str, str] | str
    contexts: Mapping[str, Any]


class Brief(TypedDict):
    workflow: int  # its position in the plan
    key: str
    contexts: Mapping[str, Any]  # inputs, needs, matrix and strategy
    permissions: Mapping[str, str]
    environment: str | None
    minutes: float
    passings: list[Passing]  # from the outermost caller inwards
    unsupported: str | None


class Leg(NamedTuple):
    """One combination of a job's matrix."""

    label: str
    contexts: dict[str, Any]


def legs(job: Mapping[str, Any], evaluator: Evaluator, budget: Budget) -> list[Leg]:
    given = evaluator.expand(job.get("strategy", {}))
    to_json(given, budget)  # pays for its whole size, which a few references to a context can make huge
    given = shapes.expanded(schema.STRATEGY, given)
    combinations: list[Any] = matrix.combinations(given["matrix"], budget) if "matrix" in given else [None]
    strategy = {"fail-fast": given.get("fail-fast", True), "job-total": len(combinations)}
    strategy["max-parallel"] = max(int(given.get("max-parallel", 0)), 0) or len(combinations)
    return [
        Leg(
            matrix.label(given["matrix"], each) if each else "",
            {"matrix": each, "strategy": strategy | {"job-index": index}},
        )
        for index, each in enumerate(combinations)
    ]


def name(key: str, job: Mapping[str, Any], leg: Leg, evaluator: Evaluator) -> str:
    """A name that has an expression gets no values of the matrix added."""
    written = job.get("name") or key
    text = " ".join((evaluator.text(written) if "${{" in written else written + leg.label).split()) or key
    return text if len(text) <= MAX_NAME else f"{text[: MAX_NAME - 3]}..."


def labels(job: Mapping[str, Any], evaluator: Evaluator) -> list[str]:
    """A runner group with no labels stands as one, and so as a runner that we lack."""
    given = shapes.expanded(schema.RUNS_ON, evaluator.expand(job["runs-on"]))
    if isinstance(given, dict):
        given = given.get("labels") or [given.get("group")]
    found: list[str] = shapes.expanded(shapes.some(shapes.word), given or None)
    if len(found) > MAX_LABELS:
        raise Invalid(f"`runs-on` may have {MAX_LABELS} labels")
    return [label[:MAX_NAME] for label in found]


def unsupported(job: Mapping[str, Any], runner_labels: list[str], evaluator: Evaluator) -> str | None:
    """Completes "mockservices does not support ..."."""
    if others := [label for label in runner_labels if not _IS_OURS(label.lower())]:
        return f"the runner '{others[0]}' (jobs run only on Linux, as ubuntu-latest)"
    container = job.get("container")
    if evaluator.expand(container.get("image") if isinstance(container, Mapping) else container):
        return "jobs in a container"
    if job.get("services"):
        return "service containers"
    if "snapshot" in job:
        return "snapshots of runner images"
    if any(key in step for step in job["steps"] for key in schema.PARALLEL_KEYS):
        return "steps that run in the background or in parallel"
    return None


def environment(job: Mapping[str, Any], evaluator: Evaluator) -> str | None:
    given = job.get("environment")
    given = evaluator.expand(given["name"] if isinstance(given, Mapping) else given)
    return shapes.expanded(shapes.text, given.get("name") if isinstance(given, Mapping) else given) or None


def permissions(written: Any, ceiling: Mapping[str, str] | None) -> Mapping[str, str]:
    """`ceiling` is what the calling job has. A called workflow may only give some of that up."""
    if written is None:
        return DEFAULT_PERMISSIONS if ceiling is None else ceiling
    asked = dict.fromkeys(schema.SCOPES.split(), written.removesuffix("-all")) if isinstance(written, str) else written
    for scope, level in asked.items() if ceiling is not None else ():
        if _LEVELS.index(level) > _LEVELS.index(allowed := (ceiling or {}).get(scope, "none")):
            raise Invalid(f"The nested job is requesting '{scope}: {level}', but is only allowed '{scope}: {allowed}'")
    return {scope: level for scope, level in asked.items() if level != "none"}
