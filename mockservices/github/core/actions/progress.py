"""How an engine makes runs and jobs and moves them on. All of it is the world's bookkeeping, and checks no access.

Each function may be called inside a write or outside one, and with a stale copy of its row.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mockservices.github.core.actions import logs
from mockservices.github.core.call import Call
from mockservices.github.core.checks import check_state
from mockservices.github.core.code import code
from mockservices.github.core.errors import Forbidden
from mockservices.github.model.actions import APP, BOT, RUN_COUNTS, Engine, Job, RunCount, Step, WorkflowRun, jobs_of
from mockservices.github.model.pulls import CHECK_RUNS_OF_COMMIT, CheckRun, CheckSuite, suite_of
from mockservices.github.model.repos import Repo

MAX_TITLE = 255
_NO_PLACE = {"path": ".github", "start_line": 1, "end_line": 1, "start_column": None, "end_column": None}


@contextmanager
def bookkeeping(call: Call) -> Iterator[None]:
    """A write of the world's own: it has the origin `workflow`, and takes no time."""
    entry = call.entry
    with call.atomic(takes_time=False):
        before = entry.actor, entry.origin
        entry.actor, entry.origin = BOT, "workflow"
        try:
            yield
        finally:
            entry.actor, entry.origin = before


def create_run(
    call: Call,
    repo: Repo,
    *,
    engine: Engine,
    path: str,
    name: str,
    event: str,
    sha: str,
    branch: str | None,
    actor_id: int,
    ref: str | None = None,
    base_ref: str | None = None,
    head_repo_id: int | None = None,
    title: str | None = None,
    status: str = "queued",
    data: Mapping[str, Any] | None = None,
) -> WorkflowRun:
    """By default `ref` is the branch, and `title` is the commit's subject."""
    title = title or code.store(call, repo).commit(sha).message.partition("\n")[0]
    with bookkeeping(call):
        id, suite_id = call.new_id(), call.new_id()
        suite = CheckSuite(id=suite_id, repo_id=repo.id, sha=sha, created_at=call.now, app=APP, run_id=id)
        call.put(replace(suite, series=f"{path}:{event}:{head_repo_id or repo.id}:{branch}"))
        run = WorkflowRun(
            id=id,
            repo_id=repo.id,
            engine=engine,
            path=path,
            name=name,
            title=title[:MAX_TITLE],
            number=_next_number(call, repo, path, name, id),
            event=event,
            branch=branch,
            sha=sha,
            ref=ref or f"refs/heads/{branch}",
            base_ref=base_ref,
            head_repo_id=head_repo_id or repo.id,
            suite_id=suite_id,
            actor_id=actor_id,
            triggering_actor_id=actor_id,
            status=status,
            data=data or {},
            created_at=call.now,
            started_at=call.now,
            updated_at=call.now,
        )
        with call.write("run.create", repo.full_name, **about(run), event=event, branch=branch):
            return call.put(run)


def _next_number(call: Call, repo: Repo, path: str, name: str, spare_id: int) -> int:
    row = next((each for each in call.state.find(RUN_COUNTS, repo.id) if each.path == path), None)
    id, count = (spare_id, 1) if row is None else (row.id, row.count + 1)
    return call.put(RunCount(id=id, repo_id=repo.id, path=path, name=name, count=count)).count


def about(run: WorkflowRun) -> dict[str, Any]:
    """The data that every event on a run has."""
    return {"id": run.id, "workflow": run.name, "sha": run.sha}


def update_run(call: Call, run: WorkflowRun, **fields: Any) -> WorkflowRun:
    """For `data`, and for a `status` short of completed."""
    with bookkeeping(call):
        return call.update(run, updated_at=call.now, **fields)


def finish_run(call: Call, run: WorkflowRun, conclusion: str | None = None, *, error: str | None = None) -> WorkflowRun:
    """Unfinished jobs are cancelled. By default the conclusion follows from the jobs, or is a failure with `error`."""
    run = call.state.need(WorkflowRun, run.id)
    if run.status == "completed":
        return run
    with bookkeeping(call):
        found = {finish_job(call, job, "cancelled").conclusion for job in jobs_of(call.state, run)}
        conclusion = conclusion or ("failure" if error else _conclusion_of(found))
        data = {**about(run), "event": run.event, "branch": run.branch, "conclusion": conclusion}
        with call.write("run.complete", _repo_name(call, run), **data):
            return update_run(call, run, status="completed", conclusion=conclusion, error=error)


def _conclusion_of(jobs: set[str | None]) -> str:
    if jobs - {"cancelled", *check_state.PASSING}:
        return "failure"
    return "cancelled" if "cancelled" in jobs else "success" if jobs - {"skipped"} else "skipped"


def add_job(
    call: Call,
    run: WorkflowRun,
    name: str,
    *,
    key: str | None = None,
    needs: Sequence[str] = (),
    labels: Sequence[str] = ("ubuntu-latest",),
    status: str = "queued",
    data: Mapping[str, Any] | None = None,
    takes_over: CheckRun | None = None,
) -> Job:
    """A job of the run's latest attempt, and its check. It can take over a seeded check run, with its id and output."""
    run = call.state.need(WorkflowRun, run.id)
    with bookkeeping(call):
        check = takes_over or CheckRun(id=call.new_id(), repo_id=run.repo_id, sha=run.sha, name=name, started_at="")
        call.put(replace(check, name=name, app=APP, suite_id=run.suite_id))
        if takes_over and all(each.app for each in call.state.find(CHECK_RUNS_OF_COMMIT, (run.repo_id, run.sha))):
            call.delete(suite_of(call.state, takes_over))
        job = Job(
            id=check.id,
            repo_id=run.repo_id,
            run_id=run.id,
            attempt=run.attempt,
            name=name,
            key=key or name,
            needs=tuple(needs),
            labels=tuple(labels),
            status=status,
            data=data or {},
            created_at=call.now,
        )
        return update_job(call, call.put(job))


def update_job(call: Call, job: Job, **fields: Any) -> Job:
    """For `data`, and for a `status` short of in progress. The job's check follows."""
    with bookkeeping(call):
        job = call.update(job, **fields)
        check = call.state.need(CheckRun, job.id)
        new = replace(check, status=job.status, conclusion=job.conclusion, completed_at=job.completed_at)
        if (new := replace(new, started_at=job.started_at or job.created_at)) != check:
            call.put(new)
        return job


def start_job(call: Call, job: Job) -> Job:
    with bookkeeping(call):
        update_run(call, call.state.need(WorkflowRun, job.run_id), status="in_progress")
        return update_job(call, job, status="in_progress", started_at=call.now)


def run_at_work(call: Call, job: Job) -> WorkflowRun:
    """The run of a job that is still in progress. No other job may store anything."""
    stored = call.state.get(Job, job.id)
    if stored is None or stored.status != "in_progress":
        raise Forbidden("The job is not in progress")
    return call.state.need(WorkflowRun, job.run_id)


def set_steps(call: Call, job: Job, steps: Sequence[Mapping[str, Any]]) -> Job:
    """Each has `number`, `name`, `status`, `conclusion` and `log`, which is all of its text so far."""
    job = call.state.need(Job, job.id)
    if job.status == "completed":
        return job
    known = {step["number"]: step for step in job.steps}
    return update_job(call, job, steps=tuple(_step(call, step, known.get(step["number"])) for step in steps))


def _step(call: Call, given: Mapping[str, Any], known: Step | None) -> Step:
    started, completed = (known["started_at"], known["completed_at"]) if known else (None, None)
    return Step(
        number=given["number"],
        name=given["name"],
        status=given["status"],
        conclusion=given["conclusion"],
        started_at=None if given["status"] == "queued" else started or call.now,
        completed_at=completed or call.now if given["status"] == "completed" else None,
        log=logs.store(call, given["log"]),
    )


def finish_job(
    call: Call,
    job: Job,
    conclusion: str,
    *,
    log: str | None = None,
    steps: Sequence[Mapping[str, Any]] | None = None,
    annotations: Sequence[Mapping[str, Any]] = (),
    outputs: Mapping[str, str] | None = None,
    summary: str | None = None,
) -> Job:
    """Give `steps` as for `set_steps`, or a `log` for a job of one step. A job that has ended stays as it is.

    An annotation has `level` and `message`, and may have `title`, `path`, and lines and columns as REST names them.
    """
    job = call.state.need(Job, job.id)
    if job.status == "completed":
        return job
    if log is not None:
        steps = [{"number": 1, "name": f"Run {job.name}", "status": "completed", "conclusion": conclusion, "log": log}]
    data = {"id": job.id, "name": job.name, "run_id": job.run_id, "conclusion": conclusion}
    with bookkeeping(call), call.write("job.complete", _repo_name(call, job), **data):
        job = job if steps is None else set_steps(call, job, steps)
        if annotations or summary:
            check = call.state.need(CheckRun, job.id)
            notes = (*check.annotations, *map(_annotation, annotations))
            call.update(check, annotations=notes, summary=summary or check.summary)
        return update_job(
            call,
            job,
            status="completed",
            conclusion=conclusion,
            steps=tuple(_ended(step, conclusion, call.now) for step in job.steps),
            outputs=outputs or {},
            started_at=job.started_at or job.created_at,
            completed_at=call.now,
        )


def _ended(step: Step, conclusion: str, now: str) -> Step:
    if step["status"] == "completed":
        return step
    result = "skipped" if step["status"] == "queued" else conclusion
    return {**step, "status": "completed", "conclusion": result, "completed_at": now}


def _annotation(given: Mapping[str, Any]) -> dict[str, Any]:
    place = {key: given.get(key) or default for key, default in _NO_PLACE.items()}
    texts = {"message": given["message"], "title": given.get("title") or "", "raw_details": ""}
    return {**place, "annotation_level": given["level"], **texts}


def _repo_name(call: Call, row: WorkflowRun | Job) -> str:
    return call.state.need(Repo, row.repo_id).full_name
