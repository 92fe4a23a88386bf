"""Moves runs on after something has happened to them."""

from collections.abc import Iterable

from mockservices.github.ci import gaps
from mockservices.github.ci.planning import outcomes
from mockservices.github.ci.planning.concurrency import Claims
from mockservices.github.ci.planning.walk import Walk, fail_job
from mockservices.github.core.actions import progress
from mockservices.github.core.call import Call
from mockservices.github.model.actions import WorkflowRun, jobs_of
from mockservices.github.workflows.documents import Invalid, OverLimit
from mockservices.github.workflows.expressions import Budget, ExpressionError


def advance(call: Call, run_ids: Iterable[int], budget: Budget) -> None:
    """In order, and with them the runs that wait for their concurrency groups."""
    affected = dict.fromkeys(run_ids)
    while affected:
        del affected[id := next(iter(affected))]
        if (run := call.state.get(WorkflowRun, id)) is None or run.engine != "workflow":
            continue
        claims = Claims(call, run, affected)
        if run.status != "completed":
            _step(call, run, claims, budget)
        if call.state.need(WorkflowRun, id).status == "completed":
            claims.release("")


def _step(call: Call, run: WorkflowRun, claims: Claims, budget: Budget) -> None:
    try:
        mode, outcome = Walk(call, run, claims, budget).own_workflow()
    except (Invalid, ExpressionError) as error:
        fail(call, run, str(error), is_our_limit=isinstance(error, OverLimit) or budget.left < 0)
        return
    if outcome is not None:
        ended = outcomes.combined(filter(None, (outcomes.of_job(job, run.attempt) for job in jobs_of(call.state, run))))
        progress.finish_run(call, run, "cancelled" if mode == "cancel" else ended.result)
    elif run.status != "in_progress" and run.status != (status := "pending" if mode == "hold" else "queued"):
        progress.update_run(call, run, status=status)


def fail(call: Call, run: WorkflowRun, message: str, *, is_our_limit: bool = True) -> None:
    """With a failed job, since a run without one leaves no red check."""
    if is_our_limit:
        gaps.report(call, f"A run of {run.path} was failed by a limit of mockservices: {message}")
    job = progress.add_job(call, run, "Set up run", labels=(), data={"place": "!", "attempt": run.attempt})
    fail_job(call, job, message)
    progress.finish_run(call, run, "failure", error=None if "plan" in run.data else message)  # an error bars reruns
