"""Workflow runs and their jobs, for graders."""

from dataclasses import dataclass, field

from mockservices.evidence.frozen import FrozenList
from mockservices.evidence.replay import Snapshot
from mockservices.github.model import actions


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    id: int
    name: str
    status: str
    conclusion: str | None
    _digests: tuple[str, ...] = field(repr=False)
    _at: Snapshot = field(repr=False, compare=False)

    @property
    def log(self) -> str:
        """What its steps have printed so far, without the time before each line."""
        return actions.LOG_TIME.sub("", b"".join(map(self._at.source.content.get, self._digests)).decode())


@dataclass(frozen=True, slots=True, kw_only=True)
class WorkflowRun:
    """A run as its latest attempt has left it."""

    id: int
    name: str  # the workflow's
    event: str
    branch: str | None
    head_sha: str = field(repr=False)
    status: str
    conclusion: str | None
    attempt: int
    jobs: tuple[Job, ...] = field(repr=False)


def run_view(at: Snapshot, row: actions.WorkflowRun) -> WorkflowRun:
    return WorkflowRun(
        id=row.id,
        name=row.name,
        event=row.event,
        branch=row.branch,
        head_sha=row.sha,
        status=row.status,
        conclusion=row.conclusion,
        attempt=row.attempt,
        jobs=FrozenList(_job_view(at, job) for job in actions.jobs_of(at.state, row)),
    )


def _job_view(at: Snapshot, row: actions.Job) -> Job:
    digests = tuple(step["log"] for step in row.steps if step["log"])
    return Job(id=row.id, name=row.name, status=row.status, conclusion=row.conclusion, _digests=digests, _at=at)
