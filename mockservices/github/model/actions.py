"""What GitHub Actions stores. Workflows themselves are files, and have no rows."""

import re
from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal, TypedDict

from mockservices.github.model.owners import REPO
from mockservices.kernel.state import ALL, Entity, Index, Owner, State, by_owner, entity

APP = "github-actions"
APP_ID = 15368  # as on github.com, since people write it into branch protection
BOT = f"{APP}[bot]"
RULES_WORKFLOW = "CI"
LOG_TIME = re.compile(r"^\d{4}-\d\d-\d\dT[\d:.]+Z ", re.MULTILINE)  # before each line of a log

Engine = Literal["rule", "workflow", "seed"]  # what makes a run. A seed's history cannot be run again
RUN = Owner("run_id", "workflow_run")


class Step(TypedDict):
    number: int
    name: str
    status: str
    conclusion: str | None
    started_at: str | None
    completed_at: str | None
    log: str | None  # a digest


@entity("workflow_run", owner=REPO, bookkeeping=ALL)
class WorkflowRun(Entity):
    repo_id: int
    engine: Engine
    path: str  # the workflow's
    name: str  # the workflow's
    title: str
    number: int
    event: str
    branch: str | None  # or a tag
    sha: str  # where the checks are: for a pull request its head, and not the merge commit
    ref: str  # GITHUB_REF, which is the scope of its caches
    base_ref: str | None = None  # in full, for a pull request
    head_repo_id: int  # the repository may since have been deleted
    suite_id: int
    actor_id: int
    created_at: str
    data: Mapping[str, Any] = field(default_factory=dict)  # the engine's own
    has_logs: bool = True
    is_deleted: bool = False  # the row stays for its checks, which do
    earlier_attempts: tuple[Mapping[str, Any], ...] = ()  # each has the fields below, as it left them
    attempt: int = 1
    triggering_actor_id: int
    status: str = "queued"
    conclusion: str | None = None
    error: str | None = None  # why it could not start
    started_at: str
    updated_at: str


ATTEMPT_FIELDS = ("attempt", "triggering_actor_id", "status", "conclusion", "error", "started_at", "updated_at")


@entity("job", owner=RUN, name="name", bookkeeping=ALL)
class Job(Entity):
    """A job of one attempt. Its check run has the same id, holds its annotations, and outlives a deleted run."""

    repo_id: int
    run_id: int
    attempt: int
    name: str
    key: str  # its id in the workflow, which the jobs of a matrix share
    needs: tuple[str, ...] = ()  # keys
    labels: tuple[str, ...] = ()
    status: str = "queued"
    conclusion: str | None = None
    steps: tuple[Step, ...] = ()
    outputs: Mapping[str, str] = field(default_factory=dict)
    data: Mapping[str, Any] = field(default_factory=dict)  # the engine's own
    created_at: str
    started_at: str | None = None
    completed_at: str | None = None


@entity("artifact", owner=RUN, name="name", bookkeeping=ALL)
class Artifact(Entity):
    repo_id: int
    run_id: int
    attempt: int
    name: str
    digest: str  # of a zip
    size: int
    created_at: str
    expires_at: str


@entity("cache", owner=REPO, name="key", bookkeeping=ALL)
class Cache(Entity):
    repo_id: int
    ref: str
    key: str
    version: str
    digest: str
    size: int
    created_at: str
    last_accessed_at: str


@entity("run_count", owner=REPO, bookkeeping=ALL)
class RunCount(Entity):
    """How many runs a workflow has had. It also makes known a workflow that is not on the default branch."""

    repo_id: int
    path: str
    name: str
    count: int


@entity("disabled_workflow", owner=REPO, name="path", bookkeeping="repo_id created_at")
class DisabledWorkflow(Entity):
    repo_id: int
    path: str
    created_at: str


@entity("removal", owner=REPO, bookkeeping=ALL)
class Removal(Entity):
    """Somebody deleted what the world had made. Those rows are bookkeeping, so `changes()` shows this instead."""

    repo_id: int
    kind: Literal["workflow_run", "run_log", "artifact", "cache"]
    name: str


RUNS_OF_REPO = Index(WorkflowRun, lambda run: None if run.is_deleted else run.repo_id)
UNFINISHED_RUNS = Index(WorkflowRun, lambda run: None if run.status == "completed" else run.engine)
JOBS_OF_RUN = by_owner(Job)
UNFINISHED_JOBS = Index(Job, lambda job: None if job.status == "completed" else job.status)
ARTIFACTS_OF_RUN = by_owner(Artifact)
ARTIFACTS_OF_REPO = Index(Artifact, lambda artifact: artifact.repo_id)
CACHES_OF_REPO = by_owner(Cache)
RUN_COUNTS = by_owner(RunCount)
DISABLED_WORKFLOW = Index(DisabledWorkflow, lambda row: (row.repo_id, row.path))


def jobs_of(state: State, run: WorkflowRun) -> list[Job]:
    """Those of the run's attempt, in the order in which their names first came."""
    jobs = state.find(JOBS_OF_RUN, run.id)
    first_ids = {job.name: job.id for job in reversed(jobs)}
    return sorted((job for job in jobs if job.attempt == run.attempt), key=lambda job: first_ids[job.name])
