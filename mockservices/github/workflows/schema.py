"""What may stand in a workflow file, and which contexts each place may use."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from mockservices.github.workflows import triggers
from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.shapes import (
    At,
    Shape,
    anything,
    boolean,
    choice,
    condition,
    either,
    number,
    record,
    scalar,
    sequence,
    some,
    table,
    tested,
    text,
    using,
    word,
)

SCOPES = """actions artifact-metadata attestations checks code-quality contents copilot-requests deployments discussions
    drives id-token issues models packages pages pull-requests repository-projects security-events statuses
    vulnerability-alerts"""
# GitHub can run steps side by side. A file that asks for that is valid, and its job is unsupported.
PARALLEL_KEYS = ("background", "wait", "wait-all", "cancel", "parallel")

_IN_WORKFLOW = "github inputs vars"
_BEFORE_MATRIX = f"{_IN_WORKFLOW} needs"
_IN_JOB = f"{_BEFORE_MATRIX} strategy matrix"
_ON_RUNNER = f"{_IN_JOB} steps job runner env"

IS_IDENTIFIER = re.compile(r"(?!__)[A-Za-z_][A-Za-z0-9_-]{0,99}").fullmatch
_IS_ACTION = re.compile(r"\./.*|docker://.+|[^/@\s]+/[^@\s]+@[^@\s]+").fullmatch


def _check_steps(steps: Sequence[Mapping[str, Any]]) -> None:
    seen = set()
    for step in steps:
        if "id" in step and not IS_IDENTIFIER(step["id"]):
            raise ValueError(f"The identifier '{step['id']}' is invalid")
        if "id" in step and step["id"].lower() in seen:
            raise ValueError(f"The identifier '{step['id']}' may not be used more than once within the same scope")
        seen.add(step.get("id", "").lower())


def _check_action(uses: str) -> None:
    if not _IS_ACTION(uses):
        raise ValueError(f"Expected format {{org}}/{{repo}}[/path]@ref. Actual '{uses}'")


def steps(names: str, names_in_if: str, *, in_action: bool = False) -> Shape:
    shared = {
        "id": word,
        "if": condition(names_in_if),
        "name": using(names, text),
        "env": using(names, table(text)),
        "continue-on-error": using(names, boolean),
    }
    if not in_action:
        shared |= {"timeout-minutes": using(names, number), **dict.fromkeys(PARALLEL_KEYS, anything)}
    script = {"run": using(names, text), "working-directory": using(names, text)}
    script["shell"] = using(names, word) if in_action else word
    run = record(shared | script, "shell" if in_action else "")
    uses = record(shared | {"uses": tested(word, _check_action), "with": using(names, table(text))})

    def step(value: Any, at: At) -> Any:
        keys = table(lambda item, _: item)(value, at).keys()
        if not keys & {"run", "uses", *PARALLEL_KEYS[1:]}:
            raise Invalid("Every step must define a `uses` or `run` key", at.place)
        return (run if "run" in keys else uses)(value, at)

    return tested(sequence(step), _check_steps)


def _defaults(value: Shape) -> Shape:
    return record({"run": record({"shell": value, "working-directory": value})})


CONCURRENCY = either(
    text, record({"group": word, "cancel-in-progress": boolean, "queue": choice("single max")}, "group")
)
RUNS_ON = either(word, record({"group": word, "labels": some(word)}), sequence(word))
_COMBINATIONS = sequence(table(anything))
STRATEGY = record(
    {
        "fail-fast": boolean,
        "max-parallel": number,
        "matrix": record({"include": _COMBINATIONS, "exclude": _COMBINATIONS}, others=sequence(anything)),
    }
)

_PERMISSIONS = either(choice("read-all write-all"), record(dict.fromkeys(SCOPES.split(), choice("read write none"))))
_ANY_JOB = {
    "name": using(_IN_JOB, text),
    "needs": some(word),
    "if": condition(_BEFORE_MATRIX),
    "strategy": using(_BEFORE_MATRIX, STRATEGY),
    "permissions": _PERMISSIONS,
    "concurrency": using(_IN_JOB, CONCURRENCY),
}
_ENVIRONMENT = record({"name": text, "url": using(_ON_RUNNER, text), "deployment": boolean}, "name")
_JOB_WITH_STEPS = record(
    _ANY_JOB
    | {
        "runs-on": using(_IN_JOB, RUNS_ON),
        "timeout-minutes": using(_IN_JOB, number),
        "cancel-timeout-minutes": using(_IN_JOB, number),
        "continue-on-error": using(_IN_JOB, boolean),
        "container": using(f"{_ON_RUNNER} secrets", anything),
        "services": using(f"{_ON_RUNNER} secrets", table(anything)),
        "snapshot": anything,
        "env": using(f"{_IN_JOB} secrets", table(text)),
        "environment": using(_IN_JOB, either(text, _ENVIRONMENT)),
        "outputs": table(using(f"{_ON_RUNNER} secrets", text)),
        "defaults": _defaults(using(f"{_IN_JOB} env", word)),
        "steps": steps(f"{_ON_RUNNER} secrets hashfiles", f"{_ON_RUNNER} hashfiles"),
    },
    "runs-on steps",
)
_JOB_THAT_CALLS = record(
    _ANY_JOB
    | {
        "uses": word,
        "with": table(using(_IN_JOB, scalar)),
        "secrets": either(choice("inherit"), table(using(f"{_IN_JOB} secrets", text))),
    }
)


def _job(value: Any, at: At) -> Any:
    if not IS_IDENTIFIER(str(at.place[-1])):
        raise Invalid(f"The identifier '{at.place[-1]}' is invalid", at.place)
    return (_JOB_THAT_CALLS if isinstance(value, Mapping) and "uses" in value else _JOB_WITH_STEPS)(value, at)


WORKFLOW = record(
    {
        "name": text,
        "description": text,
        "run-name": using(_IN_WORKFLOW, text),
        "on": triggers.shape,
        "env": using(f"{_IN_WORKFLOW} secrets", table(text)),
        "defaults": _defaults(word),
        "permissions": _PERMISSIONS,
        "concurrency": using(_IN_WORKFLOW, CONCURRENCY),
        "jobs": table(_job),
    },
    "on jobs",
)
