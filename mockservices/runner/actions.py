"""Finds the action that a `uses` names, and reads its action.yml."""

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from mockservices.github.workflows.expressions import to_text
from mockservices.runner import git, stand_ins
from mockservices.runner.failures import StepFailed, Unsupported
from mockservices.runner.state import Scope, Step

MAX_DEPTH = 10  # of composite actions within each other, as on GitHub
_REMOTE = re.compile(r"([\w-]+/[\w.-]+)(/[^@]*)?@([^-\s]\S*)")


class Action(NamedTuple):
    folder: str
    inputs: Mapping[str, Any]
    outputs: Mapping[str, Any]
    runs: Mapping[str, Any]
    repository: str = ""  # empty for one in the workspace
    ref: str = ""

    @property
    def is_composite(self) -> bool:
        return bool(self.runs["using"] == "composite")


def prepare(step: Step, uses: str, depth: int = 0) -> Action | None:
    """Fetch an action and all that it uses, before any step runs. None for a stand-in, or one in the workspace."""
    if uses.startswith("./") or stand_ins.name_of(uses):
        return None
    action = find(step, uses, depth)
    for spec in action.runs["steps"] if action.is_composite else ():
        if "uses" in spec:
            prepare(step, to_text(spec["uses"]), depth + 1)
    return action


def find(step: Step, uses: str, depth: int) -> Action:
    if depth >= MAX_DEPTH:
        raise StepFailed(f"Composite actions may be nested at most {MAX_DEPTH} deep.")
    if uses.startswith("docker://"):
        raise Unsupported(f"the Docker action {uses}")
    if uses.startswith("./"):
        return _read(os.path.normpath(os.path.join(step.job.workspace, uses)), uses)
    if not (named := _REMOTE.fullmatch(uses)):
        raise StepFailed(f"Expected format {{org}}/{{repo}}[/path]@ref. Actual '{uses}'")
    repository, path, ref = named.groups("")
    folder = os.path.join(step.job.work, "_actions", repository, ref.replace("/", "-"))
    if not os.path.exists(folder):
        git.fetch_action(step, repository, ref, folder)
    return _read(os.path.normpath(folder + path), uses)._replace(repository=repository, ref=ref)


def inputs_of(step: Step, action: Action) -> dict[str, str]:
    given = {name.lower(): value for name, value in step.mapping(step.spec.get("with")).items()}
    declared = {name.lower(): (about or {}).get("default") for name, about in action.inputs.items()}
    if unknown := given.keys() - declared.keys():
        step.log.annotate("warning", f"Unexpected input(s) {sorted(unknown)}, valid inputs are {list(declared)}")
    defaults = Step(Scope(step.job), {})
    defaults.github = step.github
    return defaults.mapping({name: each for name, each in declared.items() if name not in given}) | given


def _read(folder: str, uses: str) -> Action:
    from mockservices.github.workflows.action import parse_action  # YAML is slow to import
    from mockservices.github.workflows.documents import Invalid

    paths = [os.path.join(folder, name) for name in ("action.yml", "action.yaml")]
    path = next(filter(os.path.isfile, paths), None)
    if path is None and os.path.isfile(os.path.join(folder, "Dockerfile")):
        raise Unsupported(f"the Docker action {uses}")
    if path is None:
        hint = " Did you forget to run actions/checkout before it?" if uses.startswith("./") else ""
        raise StepFailed(f"Can't find 'action.yml', 'action.yaml' or 'Dockerfile' under '{folder}'.{hint}")
    try:
        with open(path, "rb") as file:
            data = parse_action(file.read())
    except Invalid as error:
        raise StepFailed(f"Failed to load {path}: {error}") from None
    if data["runs"]["using"] == "docker":
        raise Unsupported(f"the Docker action {uses}")
    return Action(folder, data["inputs"] or {}, data["outputs"] or {}, data["runs"])
