"""A seed's `ci` rules, which run no code. A push only queues their jobs: the files are judged as due work."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from mockservices.github.ci import rule_verdicts
from mockservices.github.ci.rule_verdicts import Rule
from mockservices.github.core import lookup
from mockservices.github.core.actions import progress, workflows
from mockservices.github.core.call import Call
from mockservices.github.core.pulls import pulls
from mockservices.github.gitstore.ref_names import HEADS, PULLS
from mockservices.github.model.actions import BOT, RULES_WORKFLOW, Job, WorkflowRun, jobs_of
from mockservices.github.model.issues import ISSUE_BY_NUMBER
from mockservices.github.model.pulls import Pull
from mockservices.github.model.repos import Repo, repo_by_any_name
from mockservices.kernel.due import Due, schedule
from mockservices.kernel.episode import Episode
from mockservices.kernel.events import Event
from mockservices.kernel.journal import JournalEntry
from mockservices.kernel.scheduler import Prepare
from mockservices.kernel.state import Index
from mockservices.kernel.transact import Result
from mockservices.kernel.transaction import Transaction

KIND = "rule"

_RUNS_OF_COMMIT = Index(WorkflowRun, lambda run: (run.repo_id, run.sha) if run.engine == "rule" else None)
_DUE_OF_RUN = Index(Due, lambda due: due.arguments["run_id"] if due.kind == KIND else None)


def create_run(call: Call, repo: Repo, actor_id: int, head: Mapping[str, Any]) -> WorkflowRun:
    """With no jobs yet. `head` comes from `branch_head` or `pull_head`."""
    path = workflows.path_without_file(RULES_WORKFLOW)
    return progress.create_run(call, repo, engine="rule", path=path, name=RULES_WORKFLOW, actor_id=actor_id, **head)


def branch_head(branch: str, sha: str) -> dict[str, Any]:
    return {"event": "push", "branch": branch, "sha": sha}


def pull_head(call: Call, pull: Pull) -> dict[str, Any]:
    issue = pulls.issue_of(call, pull)
    return branch_head(pull.head_ref, pull.head_sha) | {
        "event": "pull_request",
        "title": issue.title,
        "ref": f"{PULLS}{issue.number}/merge",
        "base_ref": HEADS + pull.base_ref,
        "head_repo_id": pull.head_repo_id,
    }


def react(call: Transaction, events: Sequence[Event]) -> None:
    """Unlike workflows, rules heed neither `[skip ci]` nor whose token pushed: either would be a way round them."""
    for event in events:
        reaction = _REACTIONS.get(event.name) if event.ok else None
        if reaction and isinstance(call, Call) and (repo := repo_by_any_name(call.state, event.repo or "")):
            reaction(call, repo, event)


def _after_push(call: Call, repo: Repo, event: Event) -> None:
    ref, sha = event.data["ref"], event.data["after"]
    if ref.startswith(HEADS) and sha != event.data["before"]:
        branch = ref.removeprefix(HEADS)
        _set_off(call, repo, event, branch_head(branch, sha))
        for pull in pulls.open_from(call, repo.id, branch):
            _cover(call, pull, event)


def _after_opening(call: Call, repo: Repo, event: Event) -> None:
    if issue := call.state.first(ISSUE_BY_NUMBER, (repo.id, event.number)):
        _cover(call, pulls.pull_of(call, issue), event)


def _cover(call: Call, pull: Pull, event: Event) -> None:
    """A head in the same repository has had its run as a branch. One in a fork has not."""
    if not call.state.find(_RUNS_OF_COMMIT, (pull.repo_id, pull.head_sha)):
        _set_off(call, pulls.repo_of(call, pull), event, pull_head(call, pull))


def _set_off(call: Call, repo: Repo, event: Event, head: Mapping[str, Any]) -> None:
    if rules := _rules_of(call, repo.id):
        actor = lookup.find_account(call, event.actor or "")
        _queue(call, create_run(call, repo, actor.id if actor else repo.owner_id, head), list(rules))


def _after_rerun(call: Call, repo: Repo, event: Event) -> None:
    run = call.state.need(WorkflowRun, event.data["id"])
    if run.engine == "rule":
        _queue(call, run, [call.state.need(Job, id).name for id in event.data["job_ids"]])


def _queue(call: Call, run: WorkflowRun, names: Sequence[str]) -> None:
    with progress.bookkeeping(call):
        for name in names:
            progress.add_job(call, run, name)
        schedule(call, KIND, "workflow", 0, run_id=run.id, job_id=None)


def _after_run(call: Call, repo: Repo, event: Event) -> None:
    """A cancelled run leaves nothing for the clock to wait for."""
    with progress.bookkeeping(call):
        for due in call.state.find(_DUE_OF_RUN, event.data["id"]):
            call.delete(due)


def _rules_of(call: Call, repo_id: int) -> dict[str, Rule]:
    return {rule["name"]: rule for rule in call.episode.seed.settings.ci_rules.get(str(repo_id), ())}


def _prepare(episode: Episode, due: Due) -> tuple[Call, Callable[[Call], Result]]:
    run_id, job_id = due.arguments["run_id"], due.arguments["job_id"]
    path = f"runs/{run_id}" if job_id is None else f"runs/{run_id}/job/{job_id}"
    call = Call(episode, JournalEntry("world", "RULE", path=path, origin=due.origin))
    call.entry.actor = BOT
    return call, partial(_move_on, run_id, job_id)


def _move_on(run_id: int, job_id: int | None, call: Call) -> Result:
    """Start the run's queued jobs, or with `job_id` end one that has taken its time."""
    run = call.state.get(WorkflowRun, run_id)
    if run is None or run.status == "completed":
        return Result(detail="Nothing to do: the run has ended")
    rules = _rules_of(call, run.repo_id)
    for job in jobs_of(call.state, run):
        rule = rules[job.name]
        if job.status == "queued":
            job = progress.start_job(call, job)
            if rule["takes"]:
                step = {"number": 1, "name": f"Run {job.name}", "status": "in_progress", "conclusion": None, "log": ""}
                progress.set_steps(call, job, [step])
                schedule(call, KIND, "workflow", rule["takes"], run_id=run_id, job_id=job.id)
        if job.status == "in_progress" and (job.id == job_id or not rule["takes"]):
            rule_verdicts.finish(call, run, job, rule)
    if all(job.status == "completed" for job in jobs_of(call.state, run)):
        progress.finish_run(call, run)
    return Result()


_REACTIONS: dict[str, Callable[[Call, Repo, Event], None]] = {
    "ref.create": _after_push,
    "ref.update": _after_push,
    "pull.create": _after_opening,
    "pull.reopen": _after_opening,
    "run.rerun": _after_rerun,
    "run.complete": _after_run,
}
DUE_WORK: dict[str, Prepare] = {KIND: _prepare}
