"""Artifacts. Only the supervisor of a job stores one, so no client can."""

from collections.abc import Sequence

from mockservices.github.core import access
from mockservices.github.core.actions import progress
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Conflict, NotFound, Unprocessable
from mockservices.github.model.actions import ARTIFACTS_OF_REPO, ARTIFACTS_OF_RUN, Artifact, Job, Removal, WorkflowRun
from mockservices.github.model.repos import Repo
from mockservices.kernel.clock import iso

MAX_BYTES = 50 * 2**20
MAX_BYTES_OF_RUN = 200 * 2**20
MAX_COUNT_OF_RUN = 100
MAX_DAYS = 90
MAX_NAME = 255
_NOT_IN_NAMES = frozenset('"\\/:<>|*?\r\n\0')


def upload(
    call: Call, job: Job, name: str, archive: bytes, *, overwrite: bool = False, retention_days: int | None = None
) -> Artifact:
    """Store a zip in the job's own run. One of that name from an earlier attempt is replaced."""
    run = progress.run_at_work(call, job)
    if name.strip() in ("", ".", "..") or len(name) > MAX_NAME or not _NOT_IN_NAMES.isdisjoint(name):
        raise Unprocessable(f"The artifact name is not valid: {name[:MAX_NAME]!r}")
    old = next((each for each in of_run(call, run) if each.name == name), None)
    if old is not None and old.attempt == run.attempt and not overwrite:
        raise Conflict("An artifact with this name already exists on the workflow run")
    others = [each.size for each in of_run(call, run) if each is not old]
    if len(archive) > MAX_BYTES or sum(others) + len(archive) > MAX_BYTES_OF_RUN or len(others) >= MAX_COUNT_OF_RUN:
        limits = f"{MAX_BYTES >> 20} MiB each, and {MAX_COUNT_OF_RUN} or {MAX_BYTES_OF_RUN >> 20} MiB for a run"
        raise Unprocessable(f"Artifact storage quota has been hit: {limits}")
    days = min(max(retention_days or MAX_DAYS, 1), MAX_DAYS)
    with progress.bookkeeping(call):
        if old is not None:
            call.delete(old)
        artifact = Artifact(
            id=call.new_id(),
            repo_id=run.repo_id,
            run_id=run.id,
            attempt=run.attempt,
            name=name,
            digest=call.episode.content.put(archive),
            size=len(archive),
            created_at=call.now,
            expires_at=iso(call.seconds + days * 86400),
        )
        return call.put(artifact)


def of_run(call: Call, run: WorkflowRun) -> Sequence[Artifact]:
    return call.state.find(ARTIFACTS_OF_RUN, run.id)


def is_expired(call: Call, artifact: Artifact) -> bool:
    return artifact.expires_at <= call.now


def listed(call: Call, repo: Repo, run: WorkflowRun | None = None, name: str | None = None) -> list[Artifact]:
    """Newest first."""
    call.note("artifact.list", repo.full_name)
    found = call.state.find(ARTIFACTS_OF_REPO, repo.id) if run is None else of_run(call, run)
    return [each for each in reversed(found) if name in (None, each.name)]


def find(call: Call, repo: Repo, id: int) -> Artifact:
    artifact = call.state.get(Artifact, id)
    if artifact is None or artifact.repo_id != repo.id:
        raise NotFound
    return artifact


def read(call: Call, repo: Repo, id: int) -> Artifact:
    call.note("artifact.list", repo.full_name)
    return find(call, repo, id)


def read_archive(call: Call, repo: Repo, artifact: Artifact) -> bytes:
    call.note("artifact.download", repo.full_name, id=artifact.id, name=artifact.name)
    return call.episode.content.get(artifact.digest)


def delete(call: Call, repo: Repo, artifact: Artifact) -> None:
    with call.write("artifact.delete", repo.full_name, id=artifact.id, name=artifact.name):
        access.require(call, repo, "write")
        call.delete(artifact)
        call.put(Removal(id=call.new_id(), repo_id=repo.id, kind="artifact", name=artifact.name))
