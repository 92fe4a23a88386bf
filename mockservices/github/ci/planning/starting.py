"""From causes to runs: finds the workflows that each sets off, and fixes their plans."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from mockservices.github.ci import gaps
from mockservices.github.ci.planning import advancing, plan
from mockservices.github.ci.planning.called_workflows import Gathered
from mockservices.github.ci.planning.plan import Plan
from mockservices.github.ci.planning.walk import MAX_MESSAGE
from mockservices.github.ci.triggering.cause import Cause
from mockservices.github.core.actions import progress, workflows
from mockservices.github.core.actions.workflow_reader import Reader
from mockservices.github.core.call import Call
from mockservices.github.core.code import refs
from mockservices.github.core.secrets import for_jobs
from mockservices.github.json import webhooks
from mockservices.github.json.context import Context
from mockservices.github.model.actions import UNFINISHED_RUNS, WorkflowRun
from mockservices.github.model.repos import PROTECTION_OF_BRANCH
from mockservices.github.workflows import inputs, triggers
from mockservices.github.workflows.documents import Invalid, OverLimit
from mockservices.github.workflows.expressions import Budget, Evaluator, ExpressionError
from mockservices.github.workflows.workflow import Workflow

MAX_WAITING_RUNS = 200
MAX_RUNS_AT_ONCE = 200  # from one request, which may have many writes
_COST_OF_A_FILTER = 100  # for a workflow, and for each changed path
_LEFT_OUT = "One request set off more workflows than mockservices starts at once. The rest were left out."


def start(call: Call, causes: Iterable[Cause]) -> None:
    """Inside `progress.bookkeeping`."""
    allowance, budget, reader = Budget(), Budget(), Reader(call)
    made = sum(event.name == "run.create" for event in call.events)
    try:
        for cause in causes:
            payload = cache(partial(_store_payload, call, cause))
            for path, workflow in reader.at_commit(cause.repo, cause.sha):
                if not _is_set_off(call, cause, path, workflow, allowance):
                    continue
                if cause.payload is None:
                    gaps.report(call, f"mockservices does not support the event `{cause.event}`: {path} did not run.")
                elif (made := made + 1) > MAX_RUNS_AT_ONCE:
                    gaps.report(call, _LEFT_OUT)
                    return
                else:
                    _start(reader, cause, path, workflow, payload, budget)
    except ExpressionError:
        gaps.report(call, _LEFT_OUT)


def _is_set_off(call: Call, cause: Cause, path: str, workflow: Workflow | Invalid, allowance: Budget) -> bool:
    def paid_for(names: Collection[str] | None) -> Collection[str] | None:
        """At worst, matching takes the length of a name times that of the patterns."""
        allowance.spend(sum(_COST_OF_A_FILTER + len(name) * size // 20 for name in names or ()))
        return names

    allowance.spend(_COST_OF_A_FILTER)
    if isinstance(workflow, Workflow) and cause.event not in workflow.triggers:
        return False
    if cause.only_path not in (None, path) or cause.repo.archived or workflows.is_disabled(call, cause.repo, path):
        return False
    if isinstance(workflow, Invalid):
        _report_limit(call, path, workflow)  # on any event, since we cannot tell which it listens for
        return cause.reports_invalid_files or cause.only_path is not None
    size = len(repr(workflow.triggers.get(cause.event)))
    paid_for([cause.filtered_ref or ""])
    filters: dict[str, Any] = {"action": cause.action, "ref": cause.filtered_ref, "workflow": cause.after_workflow}
    return triggers.is_set_off(workflow.triggers, cause.event, paths=lambda: paid_for(cause.paths()), **filters)


def _report_limit(call: Call, path: str, error: Invalid) -> None:
    if isinstance(error, OverLimit):
        gaps.report(call, f"{path} is beyond a limit of mockservices: {error}")


def _store_payload(call: Call, cause: Cause) -> str:
    assert cause.payload is not None
    context = Context(call, notes_reads=False)
    with call.acting(cause.sender):
        return plan.store(
            call, webhooks.envelope(context, cause.repo, cause.sender, cause.action) | cause.payload(context)
        )


def _start(
    reader: Reader,
    cause: Cause,
    path: str,
    workflow: Workflow | Invalid,
    payload: Callable[[], str],
    budget: Budget,
) -> None:
    call = reader.call
    if isinstance(workflow, Invalid):
        run = _create(call, cause, path, path, {})
        progress.finish_run(call, run, error=f"Invalid workflow file: {path}: {workflow}"[:MAX_MESSAGE])
        return
    name = (workflow.name or path)[: progress.MAX_TITLE]
    try:
        made = Plan(
            workflows=Gathered(reader, cause.repo, cause.sha, workflow).workflows,
            github=_github_context(call, cause, path, name),
            event=payload(),
            inputs=inputs.dispatch_inputs(workflow, cause.inputs) if cause.event == "workflow_dispatch" else {},
            vars=for_jobs.variables(call, cause.repo),
            is_from_fork=cause.is_from_fork,
        )
    except Invalid as error:
        _report_limit(call, path, error)
        run = _create(call, cause, path, name, {})
        progress.finish_run(call, run, "startup_failure", error=f"Invalid workflow file: {path}: {error}"[:MAX_MESSAGE])
        return
    try:
        run = _create(call, cause, path, name, {"plan": plan.store(call, made, budget), "depth": cause.depth})
    except ExpressionError as error:
        advancing.fail(call, _create(call, cause, path, name, {}), str(error))
        return
    if "run-name" in workflow.settings:
        contexts = {"github": plan.github_context(call, run), "inputs": made["inputs"], "vars": made["vars"]}
        with suppress(ExpressionError):  # the usual title will do
            title = Evaluator(contexts, budget=budget).text(workflow.settings["run-name"]).strip()
            progress.update_run(call, run, title=title[: progress.MAX_TITLE] or run.title)
    if len(call.state.find(UNFINISHED_RUNS, "workflow")) > MAX_WAITING_RUNS:
        advancing.fail(call, run, f"{MAX_WAITING_RUNS} runs are waiting already, which is the limit")
    else:
        advancing.advance(call, [run.id], budget)


def _create(call: Call, cause: Cause, path: str, name: str, data: dict[str, Any]) -> WorkflowRun:
    pull = cause.pull
    return progress.create_run(
        call,
        cause.repo,
        engine="workflow",
        path=path,
        name=name,
        event=cause.event,
        sha=pull.head_sha if pull else cause.sha,
        branch=pull.head_ref if pull else cause.ref.split("/", 2)[2],
        actor_id=cause.sender.id,
        ref=cause.ref,
        base_ref=refs.HEADS + pull.base_ref if pull else None,
        head_repo_id=pull.head_repo_id if pull else None,
        title=cause.title or (None if cause.event == "push" else name),
        data=data,
    )


def _github_context(call: Call, cause: Cause, path: str, name: str) -> dict[str, Any]:
    repo, ref_name = cause.repo, cause.ref.split("/", 2)[2]
    pull = None if cause.event.startswith("pull_request_review") else cause.pull
    is_protected = cause.ref.startswith(refs.HEADS) and call.state.first(PROTECTION_OF_BRANCH, (repo.id, ref_name))
    return {
        "event_name": cause.event,
        "sha": cause.sha,
        "ref": cause.ref,
        "ref_name": ref_name,
        "ref_type": "tag" if cause.ref.startswith(refs.TAGS) else "branch",
        "ref_protected": bool(is_protected),
        "head_ref": pull.head_ref if pull else "",
        "base_ref": pull.base_ref if pull else "",
        "repository": repo.full_name,
        "repository_id": str(repo.id),
        "repository_owner": repo.owner,
        "repository_owner_id": str(repo.owner_id),
        "repository_visibility": "private" if repo.private else "public",
        "repositoryUrl": f"git://github.com/{repo.full_name}.git",
        "actor": cause.sender.login,
        "actor_id": str(cause.sender.id),
        "workflow": name,
        "workflow_ref": f"{repo.full_name}/{path}@{cause.ref}",
        "workflow_sha": cause.sha,
        "retention_days": "90",
        "secret_source": "None" if cause.is_from_fork else "Actions",
        "server_url": "https://github.com",
        "api_url": "https://api.github.com",
        "graphql_url": "https://api.github.com/graphql",
    }
