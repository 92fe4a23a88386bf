"""The `inputs` context of a workflow that is dispatched or called."""

import math
from collections.abc import Mapping
from typing import Any

from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.expressions.values import is_primitive, plain_number, to_number, to_text
from mockservices.github.workflows.workflow import Workflow

_WHEN_ABSENT = {"boolean": False, "number": 0}


def dispatch_inputs(workflow: Workflow, given: Mapping[str, Any]) -> dict[str, Any]:
    """With defaults, and booleans as such. Raises Invalid, with the message of GitHub's 422."""
    if "workflow_dispatch" not in workflow.triggers:
        raise Invalid("Workflow does not have 'workflow_dispatch' trigger")
    declared = workflow.triggers["workflow_dispatch"].get("inputs", {})
    if unknown := [f'"{name}"' for name in given if name not in declared]:
        raise Invalid(f"Unexpected inputs provided: [{', '.join(unknown)}]")
    inputs: dict[str, Any] = {}
    for name, wanted in declared.items():
        if not is_primitive(given.get(name)):
            raise Invalid(f"Invalid value for input '{name}'")
        value, kind = to_text(given.get(name)) or to_text(wanted.get("default")), wanted.get("type")
        if not value and wanted.get("required"):
            raise Invalid(f"Required input '{name}' not provided")
        allowed = ("true", "false") if kind == "boolean" else wanted.get("options", ()) if kind == "choice" else None
        if value and allowed is not None and value not in allowed:
            raise Invalid(f"Provided value '{value}' for input '{name}' not in the list of allowed values")
        if kind == "number" and not math.isfinite(to_number(value)):
            raise Invalid(f"Provided value '{value}' for input '{name}' is not a number")
        if value or kind == "boolean":
            inputs[name] = value == "true" if kind == "boolean" else value
    return inputs


def check_call(job: Mapping[str, Any], called: Workflow) -> None:
    """Raise Invalid unless a job passes what the workflow that it calls declares."""
    if "workflow_call" not in called.triggers:
        raise Invalid("workflow is not reusable as it is missing a `on.workflow_call` trigger")
    for noun, given in (("input", job.get("with", {})), ("secret", job.get("secrets", {}))):
        if given == "inherit":
            continue
        declared = {name.lower(): each for name, each in called.triggers["workflow_call"].get(f"{noun}s", {}).items()}
        for name in given:
            if name.lower() not in declared:
                raise Invalid(f"Invalid {noun}, {name} is not defined in the referenced workflow.")
        for name in sorted(declared.keys() - map(str.lower, given)):
            if declared[name].get("required"):
                raise Invalid(f"{noun.capitalize()} {name} is required, but not provided while calling.")


def call_inputs(declared: Mapping[str, Mapping[str, Any]], given: Mapping[str, Any]) -> dict[str, Any]:
    """The expressions in both have been filled in. Raises Invalid for a value of the wrong type."""
    inputs: dict[str, Any] = {}
    passed = {name.lower(): value for name, value in given.items()}
    for name, wanted in declared.items():
        value, kind = passed.get(name.lower(), wanted.get("default")), wanted["type"]
        if value is None:
            inputs[name] = _WHEN_ABSENT.get(kind, "")
        elif kind == "string" and is_primitive(value):
            inputs[name] = to_text(value)
        elif kind == "boolean" and isinstance(value, bool):
            inputs[name] = value
        elif kind == "number" and type(value) in (int, float):
            inputs[name] = plain_number(value)
        else:
            raise Invalid(f"Unexpected value '{to_text(value)}' for the {kind} input {name}")
    return inputs
