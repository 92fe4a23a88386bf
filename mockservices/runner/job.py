"""A job from its order to its report."""

import ctypes
import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mockservices.github.workflows.expressions import ExpressionError, to_text
from mockservices.runner import actions, steps
from mockservices.runner.actions import Action
from mockservices.runner.channel import Channel
from mockservices.runner.failures import StepFailed
from mockservices.runner.protocol import MAX_OUTPUT_BYTES, Conclusion
from mockservices.runner.stand_ins import checkout  # noqa: F401 - nearly every job needs it, and we may start early
from mockservices.runner.state import Job, Post, Scope, Step

_PR_SET_DUMPABLE = 4


def main() -> None:
    """The argument is the descriptor of the line to the world."""
    ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)  # so that no step can read our memory or take our line
    os.nice(5)  # the world comes first
    channel = Channel(int(sys.argv[1]))
    message, _ = channel.receive()
    sys.path.append(message["yaml_path"])
    _Run(Job(message["order"], channel, message["node_path"])).run()
    channel.receive()  # the world ends us, and with us all that the steps have left running


class _Run:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._scope = Scope(job)
        self._own = Step(self._scope, {})  # for setting up and completing
        self._steps = [Step(self._scope, spec) for spec in job.order["steps"]]
        self._with_pre: list[tuple[Step, Action]] = []
        self._outputs: dict[str, str] = {}
        self._number = 0

    def run(self) -> None:
        job = self._job
        self._stage("Set up job", partial(steps.attempt, self._own, self._set_up))
        if not job.has_failed:
            names = [*(f"Pre {step.name}" for step, _ in self._with_pre), *(step.name for step in self._steps)]
            for number, name in enumerate(names, 2):
                job.log.step(number, name, "queued")
            for step, action in self._with_pre:
                self._stage(f"Pre {step.name}", partial(steps.attempt, step, partial(steps.run_pre, step, action)))
            for step in self._steps:
                step.name = _name(step)  # it may use what earlier steps gave
                self._stage(step.name, partial(steps.run, step))
            for post in reversed(job.posts):
                self._stage(f"Post {post.step.name}", partial(steps.attempt, post.step, partial(self._post, post)))
            self._stage("Complete job", partial(steps.attempt, self._own, self._complete))
        job.channel.send(
            "end",
            job.log.masks.hide(job.summary).encode(errors="replace")[:MAX_OUTPUT_BYTES],
            outputs=self._outputs,
            unsupported=job.unsupported and job.log.masks.hide(job.unsupported),
        )

    def _stage(self, name: str, work: Callable[[], Conclusion]) -> None:
        self._number += 1
        self._job.log.step(self._number, name, "in_progress")
        conclusion = work()
        self._job.has_failed = self._scope.has_failed = self._job.has_failed or conclusion == "failure"
        self._job.log.step(self._number, name, "completed", conclusion)

    def _set_up(self) -> None:
        job = self._job
        job.log.group("Operating System", [os.uname().sysname, os.uname().machine])
        for env in job.order["env"]:
            job.env |= self._own.mapping(env)
        seen: Counter[str] = Counter()
        for step in self._steps:
            uses = to_text(step.spec.get("uses"))
            plain = "__self" if uses.startswith("./") else f"__{uses.partition('@')[0].replace('/', '_') or 'run'}"
            seen[plain] += 1
            step.github["action"] = step.spec.get("id") or plain + (f"_{seen[plain]}" if seen[plain] > 1 else "")
            step.name = _name(step)
            if uses and (action := actions.prepare(self._own, uses)) and "pre" in action.runs:
                self._with_pre.append((step, action))
        job.log.write(f"Complete job name: {job.order['name']}")

    def _post(self, post: Post) -> bool:
        if not post.step.evaluator(self._job.has_failed).condition(post.condition):
            return False
        self._job.log.write("Post job cleanup.")
        post.step.deadline = self._own.deadline
        post.work()
        return True

    def _complete(self) -> None:
        job = self._job
        outputs = self._own.mapping(job.order["outputs"])
        if sum(len(f"{name}{value}".encode(errors="replace")) for name, value in outputs.items()) > MAX_OUTPUT_BYTES:
            raise StepFailed("A job's outputs may have at most 1 MiB.")
        for name, value in outputs.items():
            if job.log.masks.hide(value) != value:
                job.log.annotate("warning", f"Skip output '{name}' since it may contain secret.")
            elif value:
                self._outputs[name] = value
        job.log.write("Cleaning up orphan processes")


def _name(step: Step) -> str:
    spec = step.spec
    name = to_text(spec.get("name")) or f"Run {to_text(spec.get('uses') or spec.get('run')).strip()}"
    with suppress(ExpressionError, OSError):
        name = step.evaluator().text(name)
    return name.partition("\n")[0]
