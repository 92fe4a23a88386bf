"""Runs one step of a job or of a composite action: its condition, its work, and what comes of a failure."""

import os
import time
from collections.abc import Callable
from functools import partial

from mockservices.github.workflows.expressions import ExpressionError, is_truthy, to_text
from mockservices.runner import actions, scripts, stand_ins
from mockservices.runner.actions import Action
from mockservices.runner.failures import StepFailed, Unsupported
from mockservices.runner.protocol import Conclusion
from mockservices.runner.state import Scope, Step


def attempt(step: Step, work: Callable[[], object]) -> Conclusion:
    """Do some of a step's work, and log why it failed, if it does. The work returns False to skip the step."""
    try:
        return "skipped" if work() is False else "success"
    except Unsupported as lack:
        message = f"mockservices does not support {lack}."
        step.job.unsupported = step.job.unsupported or message
    except TimeoutError:
        message = f"The action '{step.name}' has timed out."
    except (StepFailed, ExpressionError, OSError, ValueError) as error:
        message = str(error)
    if message:
        step.log.annotate("error", message)
    return "failure"


def run(step: Step) -> Conclusion:
    outcome = conclusion = attempt(step, partial(_run_if_due, step))
    if outcome == "failure" and step.job.unsupported is None and attempt(step, partial(_may_fail, step)) == "success":
        conclusion = "success"
    if "id" in step.spec:
        result = {"outputs": step.outputs, "outcome": outcome, "conclusion": conclusion}
        step.scope.steps[to_text(step.spec["id"])] = result
    step.scope.has_failed |= conclusion == "failure"
    return conclusion


def run_pre(step: Step, action: Action) -> bool:
    """The `pre` script of a Node action."""
    step.env |= step.mapping(step.spec.get("env"))
    if not step.evaluator().condition(action.runs.get("pre-if", "always()")):
        return False
    _run_node(step, action, "pre", _begin(step, action))
    return True


def _may_fail(step: Step) -> bool:
    value = step.evaluator().expand(step.spec.get("continue-on-error"))
    return is_truthy(value) and to_text(value).lower() != "false"


def _run_if_due(step: Step) -> bool:
    spec = step.spec
    step.env |= step.mapping(spec.get("env"))
    if not step.evaluator().condition(spec.get("if")):
        return False
    if (minutes := step.evaluator().text(spec.get("timeout-minutes"))) not in ("", "0"):
        try:
            step.deadline = min(step.deadline, time.monotonic() + float(minutes) * 60)
        except ValueError:
            raise StepFailed(f"timeout-minutes must be a number, not '{minutes}'") from None
    if "run" in spec:
        scripts.run(step)
    elif name := stand_ins.name_of(to_text(spec["uses"])):
        given = step.mapping(spec.get("with"))
        _show(step, given)
        stand_ins.run(name, step, given)
    else:
        _run_action(step, actions.find(step, to_text(spec["uses"]), step.depth))
    return True


def _run_action(step: Step, action: Action) -> None:
    if "pre" in action.runs and not action.repository:
        step.log.annotate("warning", f"`pre` is not run for the local action '{step.spec['uses']}', as on GitHub.")
    elif "pre" in action.runs and step.depth:  # those of the job's own steps ran at its start
        run_pre(step, action)
    inputs = _begin(step, action)
    if not action.is_composite:
        _run_node(step, action, "main", inputs)
        return
    scope = Scope(step.job, step, inputs)
    for spec in action.runs["steps"]:
        run(Step(scope, spec))
    values = {name: (about or {}).get("value") for name, about in action.outputs.items()}
    step.outputs |= Step(scope, {}).mapping(values)
    if scope.has_failed:
        raise StepFailed


def _begin(step: Step, action: Action) -> dict[str, str]:
    inputs = actions.inputs_of(step, action)
    step.github |= {"action_path": action.folder, "action_repository": action.repository, "action_ref": action.ref}
    _show(step, inputs)
    return inputs


def _run_node(step: Step, action: Action, stage: str, inputs: dict[str, str]) -> None:
    def run_stage(name: str) -> None:
        scripts.run_node(step, os.path.join(action.folder, to_text(action.runs[name])), inputs)

    if "post" in action.runs and not any(post.step is step for post in step.job.posts):
        step.at_the_end(action.runs.get("post-if", "always()"), partial(run_stage, "post"))
    run_stage(stage)


def _show(step: Step, inputs: dict[str, str]) -> None:
    lines = [f"  {name}: {value}" for name, value in inputs.items() if value]
    step.show(step.spec["uses"], ["with:", *lines] if lines else [])
