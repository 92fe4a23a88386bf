"""For whoever runs jobs: which are ready, what each is to do, and how it went."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from mockservices.github.ci.planning import plan, starting
from mockservices.github.ci.planning.briefs import Brief
from mockservices.github.ci.planning.plan import Plan
from mockservices.github.ci.triggering import events, items, pushes, schedules
from mockservices.github.core.actions import progress as records
from mockservices.github.core.call import Call
from mockservices.github.core.code import code, refs
from mockservices.github.core.issues import issues
from mockservices.github.core.secrets import environments, for_jobs
from mockservices.github.model.actions import UNFINISHED_JOBS, Job, WorkflowRun
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo
from mockservices.github.model.secrets import SECRETS
from mockservices.github.workflows.expressions import Budget, Evaluator, ExpressionError
from mockservices.kernel.state import State
from mockservices.runner.protocol import Annotation, Order, Report, StepReport


class Assignment(NamedTuple):
    order: Order
    token: str | None  # revoke it when the job ends
    refusal: Report | None  # if there is one, the job cannot run: give this to `end`


def ready(state: State) -> list[Job]:
    """Oldest first."""
    return [job for job in state.find(UNFINISHED_JOBS, "queued") if "brief" in job.data]


def running(state: State) -> list[Job]:
    return [job for job in state.find(UNFINISHED_JOBS, "in_progress") if "brief" in job.data]


def begin(call: Call) -> None:
    """Call it once when an episode starts. It arms the schedules."""
    schedules.arm(call)


def run_seeded_head(call: Call, entry: Mapping[str, Any]) -> None:
    """Set off what a push of a seed's `branch` would, or the opening of its pull request `number`."""
    repo = call.state.need(Repo, entry["repo_id"])
    with records.bookkeeping(call):
        if "number" in entry:
            issue = issues.find(call, repo, entry["number"])
            causes = items.of_item(call, call.state.need(Account, issue.author_id), issue, "opened")
            starting.start(call, (replace(each, reports_invalid_files=each.event == "pull_request") for each in causes))
        elif ref := refs.branch(call, repo, entry["branch"]):
            author = code.account_of_email(call, code.store(call, repo).commit(ref.sha).author.email)
            sender = author or call.state.need(Account, repo.owner_id)
            starting.start(call, pushes.causes(call, repo, sender, ref.name, None, ref.sha))


def start(call: Call, job: Job) -> Assignment | None:
    """None if the job is no longer ready. The order holds secrets, so store none of it."""
    stored = call.state.get(Job, job.id)
    if stored is None or stored.status != "queued":
        return None
    run, repo = call.state.need(WorkflowRun, job.run_id), call.state.need(Repo, job.repo_id)
    with records.bookkeeping(call):
        records.start_job(call, job)
        if run.status != "in_progress":
            starting.start(call, events.of_run(call, call.state.need(WorkflowRun, run.id), "in_progress"))
    brief: Brief = plan.load(call, job.data["brief"])
    fixed = plan.of_run(call, run)
    variables = dict(fixed["vars"]) | (
        for_jobs.variables(call, repo, brief["environment"]) if brief["environment"] else {}
    )
    contexts: dict[str, Any] = {"github": plan.github_context(call, run) | {"job": brief["key"]}, "vars": variables}
    contexts["job"] = {"check_run_id": job.id}
    if run.data.get("debug"):
        contexts["runner"] = {"debug": "1"}
    secrets: dict[str, str] = {}
    order = _order(job, brief, fixed, {**brief["contexts"], **contexts, "secrets": secrets})
    if brief["unsupported"] is not None:
        return Assignment(order, None, _refusal(f"mockservices does not support {brief['unsupported']}.", True))
    if fixed["is_from_fork"]:
        return Assignment(order, for_jobs.issue_token(call, repo, dict.fromkeys(brief["permissions"], "read")), None)
    token = for_jobs.issue_token(call, repo, brief["permissions"])
    try:
        secrets |= _secrets(call, repo, brief, contexts, token)
    except ExpressionError:  # its message could quote a secret
        return Assignment(order, token, _refusal("An expression in the `secrets` of a calling job failed.", False))
    return Assignment(order, token, None)


def _order(job: Job, brief: Brief, fixed: Plan, contexts: dict[str, Any]) -> Order:
    workflow = fixed["workflows"][brief["workflow"]]
    outer, written = workflow["settings"], workflow["jobs"][brief["key"]]
    return Order(
        name=job.name,
        steps=written["steps"],
        env=[each["env"] for each in (outer, written) if "env" in each],
        defaults=outer.get("defaults", {}).get("run", {}) | written.get("defaults", {}).get("run", {}),
        outputs=written.get("outputs", {}),
        timeout_minutes=brief["minutes"],
        contexts=contexts,
    )


def _secrets(call: Call, repo: Repo, brief: Brief, contexts: Mapping[str, Any], token: str) -> dict[str, str]:
    """A called workflow has only what its callers pass, and those of its job's environment."""
    secrets, budget = for_jobs.secrets(call, repo), Budget()
    for passing in brief["passings"]:
        if not isinstance(passing["secrets"], str):  # else it is `inherit`
            with_token = {"github": contexts["github"] | {"token": token}, "secrets": secrets | {"GITHUB_TOKEN": token}}
            evaluator = Evaluator({**passing["contexts"], **contexts, **with_token}, budget=budget)
            secrets = {name.upper(): evaluator.text(value) for name, value in passing["secrets"].items()}
    if environment := environments.find(call, repo, brief["environment"] or ""):
        values = for_jobs.secrets(call, repo, environment.name)
        secrets |= {row.name: values[row.name] for row in call.state.find(SECRETS, environment.id)}
    return secrets


def _refusal(message: str, is_unsupported: bool) -> Report:
    step = StepReport(number=1, name="Set up job", status="completed", conclusion="failure", log=f"##[error]{message}")
    note = Annotation(
        level="failure",
        message=message,
        title="",
        path=".github",
        start_line=1,
        end_line=1,
        start_column=None,
        end_column=None,
    )
    unsupported = message if is_unsupported else None
    return Report(
        conclusion="failure", steps=[step], annotations=[note], outputs={}, summary="", unsupported=unsupported
    )


def progress(call: Call, job: Job, steps: Sequence[StepReport]) -> None:
    if _is_running(call, job):
        records.set_steps(call, job, steps)


def end(call: Call, job: Job, report: Report) -> None:
    """Nothing happens to a job that has been cancelled meanwhile. The jobs that need it follow in the same write."""
    if not _is_running(call, job):
        return
    with records.bookkeeping(call):
        if report["unsupported"] is not None:
            records.update_job(call, job, data={**job.data, "is_unsupported": True})
        conclusion = report["conclusion"] if report["unsupported"] is None else "failure"
        details: dict[str, Any] = {key: report[key] for key in ("steps", "annotations", "outputs", "summary")}
        records.finish_job(call, job, conclusion, **details)


def _is_running(call: Call, job: Job) -> bool:
    stored = call.state.get(Job, job.id)
    return stored is not None and stored.status == "in_progress"
