"""One pass over a run, which adds, releases and cancels its jobs.

It keeps nothing between passes: the plan and the rows of the jobs say it all. So a rerun needs only to leave some rows
out. Each job's row has its `place`, such as `deploy/1/test/0/`: keys and positions in matrices, through any calls.
"""

from collections.abc import Callable, Mapping
from functools import partial
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from mockservices.github.ci.planning import briefs, concurrency, outcomes, plan
from mockservices.github.ci.planning.briefs import Brief, Leg, Passing
from mockservices.github.ci.planning.concurrency import Claims, Mode
from mockservices.github.ci.planning.outcomes import Outcome
from mockservices.github.core.actions import progress
from mockservices.github.core.call import Call
from mockservices.github.model.actions import UNFINISHED_JOBS, Job, WorkflowRun, jobs_of
from mockservices.github.workflows import inputs, shapes
from mockservices.github.workflows.documents import Invalid, OverLimit
from mockservices.github.workflows.expressions import Budget, Evaluator, ExpressionError, Status

MAX_JOBS_OF_RUN = 512
MAX_WAITING_JOBS = 1000
MAX_MESSAGE = 2000
_COST_OF_A_JOB = 4000


class _Scope(NamedTuple):
    """A workflow within the run: the run's own, or one that a job calls."""

    workflow: int
    inputs: Mapping[str, Any]
    place: str = ""
    key_prefix: str = ""
    name_prefix: str = ""
    needs: frozenset[str] = frozenset()  # the keys that its caller waited for
    permissions: Mapping[str, str] | None = None
    passings: tuple[Passing, ...] = ()


class _Task(NamedTuple):
    """A job of a workflow file, whose needs have ended."""

    scope: _Scope
    key: str
    written: Mapping[str, Any]
    needs: Mapping[str, Outcome]

    @property
    def place(self) -> str:
        return f"{self.scope.place}{self.key}/"

    @property
    def contexts(self) -> dict[str, Any]:
        return {"inputs": self.scope.inputs, "needs": outcomes.as_context(self.needs)}

    @property
    def needed_keys(self) -> frozenset[str]:
        return self.scope.needs.union(*(each.keys for each in self.needs.values()))


def fail_job(call: Call, job: Job, message: str) -> Job:
    note = {"level": "failure", "message": message[:MAX_MESSAGE]}
    return progress.finish_job(call, job, "failure", log=f"##[error]{note['message']}", annotations=[note])


class Walk:
    def __init__(self, call: Call, run: WorkflowRun, claims: Claims, budget: Budget) -> None:
        self._call, self._run, self._claims, self._budget = call, run, claims, budget
        self._plan = plan.of_run(call, run)
        self._shared = {"github": plan.github_context(call, run), "vars": self._plan["vars"]}
        self._jobs = {job.data["place"]: job for job in jobs_of(call.state, run)}

    def own_workflow(self) -> tuple[Mode, Outcome | None]:
        """Raises Invalid or ExpressionError for what ends the whole run."""
        scope = _Scope(0, self._plan["inputs"])
        mode = self._claims.ask(scope.place, self._group_of(scope), "run")
        return mode, self._workflow(scope, mode)

    def _fresh(self, job: Job) -> Job:
        return self._call.state.need(Job, job.id)

    def _evaluator(self, contexts: Mapping[str, Any], status: Status | None = None) -> Evaluator:
        return Evaluator(self._shared | dict(contexts), status=status, budget=self._budget)

    def _group_of(self, scope: _Scope) -> Mapping[str, Any] | None:
        written = self._plan["workflows"][scope.workflow]["settings"].get("concurrency")
        return concurrency.settings(written, self._evaluator({"inputs": scope.inputs}))

    def _workflow(self, scope: _Scope, mode: Mode) -> Outcome | None:
        workflow = self._plan["workflows"][scope.workflow]
        jobs = workflow["jobs"]
        ended: dict[str, Outcome] = {}
        earlier: dict[str, set[str]] = {}  # the results of all that a job needs, directly or not, and "unsupported"
        for key in TopologicalSorter({key: job["needs"] for key, job in jobs.items()}).static_order():
            if all(needed in ended for needed in jobs[key]["needs"]):
                needs = {needed: ended[needed] for needed in jobs[key]["needs"]}
                earlier[key] = {result for needed in needs for result in (ended[needed].result, *earlier[needed])}
                earlier[key] |= {"unsupported" for each in needs.values() if each.is_unsupported}
                task = _Task(scope, key, jobs[key], needs)
                if outcome := self._guarded(task, task.place, partial(self._task, task, earlier[key], mode)):
                    ended[key] = outcome
        if len(ended) < len(jobs):
            return None
        declared = workflow["triggers"]["workflow_call"].get("outputs", {}) if scope.place else {}
        evaluator = self._evaluator({"inputs": scope.inputs, "jobs": outcomes.as_context(ended)})
        values = {name: evaluator.text(output["value"]) for name, output in declared.items()}
        return outcomes.combined(ended.values())._replace(outputs=values)

    def _guarded(self, task: _Task, place: str, work: Callable[[], Outcome | None]) -> Outcome | None:
        """A mistake in an expression fails this part, as a job that stands in for it."""
        if (stand_in := self._jobs.get(f"{place}!")) is not None:
            return outcomes.of_job(self._fresh(stand_in), self._run.attempt)
        try:
            return work()
        except (Invalid, ExpressionError) as error:
            if isinstance(error, OverLimit) or self._budget.left < 0:
                raise
            message = f"Error when evaluating job '{task.key}': {error}"
            if place in self._jobs:
                return outcomes.of_job(fail_job(self._call, self._jobs[place], message), self._run.attempt)
            for job in [job for at, job in self._jobs.items() if at.startswith(place)]:
                progress.finish_job(self._call, job, "cancelled")
            return outcomes.of_job(fail_job(self._call, self._stand_in(task, place), message), self._run.attempt)

    def _stand_in(self, task: _Task, place: str) -> Job:
        return self._add(task, f"{place}!", (task.written.get("name") or task.key)[: briefs.MAX_NAME], [], {})

    def _task(self, task: _Task, earlier: set[str], mode: Mode) -> Outcome | None:
        first = self._jobs.get(f"{task.place}0/")
        strategy = first.data["strategy"] if first else {}
        legs: list[Leg] = []
        if not first or any(f"{task.place}{index}/" not in self._jobs for index in range(strategy["job-total"])):
            was_cancelled = "cancelled" in earlier and "failure" not in earlier
            # A cancel still holds when some other job is rerun, or a gate with `!cancelled()` would pass.
            status = Status(earlier <= {"success"}, "failure" in earlier, was_cancelled and self._run.attempt > 1)
            evaluator = self._evaluator(task.contexts, status)
            has_begun = any(place.startswith(task.place) for place in self._jobs)
            if not has_begun and (mode == "cancel" or not evaluator.condition(task.written.get("if"))):
                # A skipped check passes, so a job that was cancelled or unsupported must not skip those that need it.
                is_cancelled = mode == "cancel" or was_cancelled or "unsupported" in earlier
                job, conclusion = self._stand_in(task, task.place), "cancelled" if is_cancelled else "skipped"
                return outcomes.of_job(progress.finish_job(self._call, job, conclusion), self._run.attempt)
            legs = briefs.legs(task.written, evaluator, self._budget)
            strategy = legs[0].contexts["strategy"]
        ended: dict[int, Outcome] = {}
        for _ in range(2):  # again if a failure cancels the rest
            free = strategy["max-parallel"]
            for index in [index for index in range(strategy["job-total"]) if index not in ended]:
                place, leg = f"{task.place}{index}/", legs[index] if legs else None
                work = partial(self._leg, task, place, leg, "hold" if mode == "run" and free <= 0 else mode)
                if outcome := self._guarded(task, place, work):
                    self._claims.release(place)
                    ended[index] = outcome
                else:
                    free -= 1
            if not (strategy["fail-fast"] and any(each.failed_now for each in ended.values())):
                break
            mode = "cancel"
        return outcomes.combined(ended.values()) if len(ended) == strategy["job-total"] else None

    def _leg(self, task: _Task, place: str, leg: Leg | None, mode: Mode) -> Outcome | None:
        if (job := self._jobs.get(place)) is None:
            assert leg is not None
            if "uses" in task.written:
                return self._called(task, place, leg, mode)
            job = self._new_job(task, place, leg)
        if (job := self._fresh(job)).status != "completed":
            mode = self._claims.ask(place, job.data["concurrency"], mode)
            if mode == "cancel":
                job = progress.finish_job(self._call, job, "cancelled")
            elif mode == "run" and job.status == "pending":
                job = progress.update_job(self._call, job, status="queued")
        return outcomes.of_job(job, self._run.attempt)

    def _permissions(self, task: _Task) -> Mapping[str, str]:
        of_workflow = self._plan["workflows"][task.scope.workflow]["settings"].get("permissions")
        return briefs.permissions(task.written.get("permissions", of_workflow), task.scope.permissions)

    def _new_job(self, task: _Task, place: str, leg: Leg) -> Job:
        written, contexts = task.written, task.contexts | leg.contexts
        evaluator = self._evaluator(contexts)
        labels = briefs.labels(written, evaluator)
        minutes = evaluator.expand(written.get("timeout-minutes", briefs.DEFAULT_MINUTES))
        brief = Brief(
            workflow=task.scope.workflow,
            key=task.key,
            contexts=contexts,
            permissions=self._permissions(task),
            environment=briefs.environment(written, evaluator),
            minutes=shapes.expanded(shapes.number, minutes),
            passings=list(task.scope.passings),
            unsupported=briefs.unsupported(written, labels, evaluator),
        )
        data = {
            "brief": plan.store(self._call, brief, self._budget),
            "strategy": leg.contexts["strategy"],
            "concurrency": concurrency.settings(written.get("concurrency"), evaluator),
            "may_fail": shapes.expanded(shapes.boolean, evaluator.expand(written.get("continue-on-error")) or False),
        }
        return self._add(task, place, briefs.name(task.key, written, leg, evaluator), labels, data)

    def _add(self, task: _Task, place: str, name: str, labels: list[str], data: dict[str, Any]) -> Job:
        self._budget.spend(_COST_OF_A_JOB + len(task.needed_keys) * 50)
        if len(self._jobs) >= MAX_JOBS_OF_RUN:
            raise OverLimit(f"A run may have {MAX_JOBS_OF_RUN} jobs")
        if sum(len(self._call.state.find(UNFINISHED_JOBS, each)) for each in ("pending", "queued")) >= MAX_WAITING_JOBS:
            raise OverLimit(f"{MAX_WAITING_JOBS:,} jobs are waiting already, which is the limit")
        self._jobs[place] = progress.add_job(
            self._call,
            self._run,
            task.scope.name_prefix + name,
            key=task.scope.key_prefix + task.key,
            needs=sorted(task.needed_keys),
            labels=labels,
            status="pending",
            data=data | {"place": place, "attempt": self._run.attempt},
        )
        return self._jobs[place]

    def _called(self, task: _Task, place: str, leg: Leg, mode: Mode) -> Outcome | None:
        written, contexts = task.written, task.contexts | leg.contexts
        evaluator = self._evaluator(contexts)
        position = self._plan["workflows"][task.scope.workflow]["calls"][task.key]
        declared = self._plan["workflows"][position]["triggers"]["workflow_call"].get("inputs", {})
        declared = {name: each | {"default": evaluator.expand(each.get("default"))} for name, each in declared.items()}
        scope = _Scope(
            workflow=position,
            inputs=inputs.call_inputs(declared, evaluator.expand(written.get("with", {}))),
            place=f"{place}>",
            key_prefix=f"{task.scope.key_prefix}{task.key}/",
            name_prefix=f"{task.scope.name_prefix}{briefs.name(task.key, written, leg, evaluator)} / ",
            needs=task.needed_keys,
            permissions=self._permissions(task),
            passings=(*task.scope.passings, Passing(secrets=written.get("secrets", {}), contexts=contexts)),
        )
        wanted, wanted_inside = concurrency.settings(written.get("concurrency"), evaluator), self._group_of(scope)
        if mode == "run" and (wanted or wanted_inside):
            if outcome := self._workflow(scope, "hold"):  # with no work left, it must not claim a group again
                return outcome
            mode = self._claims.ask(scope.place, wanted_inside, self._claims.ask(place, wanted, mode))
        return self._workflow(scope, mode)
