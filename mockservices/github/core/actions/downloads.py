"""The signed addresses that GitHub redirects to for logs and artifacts. They work without a token.

A signature is a hash of the content's digests, so only a reader can know it, and it is the same in every episode.
"""

import hashlib
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mockservices.github.core.actions import artifacts, logs, runs
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Gone, NotFound
from mockservices.github.model.actions import Job, jobs_of
from mockservices.github.model.repos import Repo, repo_by_any_name


class Download(NamedTuple):
    file_name: str
    signature: str
    read: Callable[[], bytes]


def find(call: Call, repo: Repo, kind: str, id: int, attempt: int | None = None) -> Download:
    """`kind` is artifact, job or run."""
    if kind == "artifact":
        artifact = artifacts.find(call, repo, id)
        if artifacts.is_expired(call, artifact):
            raise Gone("Artifact has expired")
        signature = _signed(id, artifact.created_at, [artifact.digest])
        return Download(f"{artifact.name}.zip", signature, lambda: artifacts.read_archive(call, repo, artifact))
    if kind == "job":
        job = runs.find_job(call, repo, id)
        if not (digests := _digests([job])):
            raise NotFound
        # Of the first step alone, since the others may still grow.
        signature = _signed(id, job.created_at, digests[:1])
        return Download(f"{id}.txt", signature, lambda: b"".join(logs.read_steps(call, job).values()))
    run = runs.find(call, repo, id, attempt)
    if kind != "run" or run.status != "completed" or not run.has_logs:
        raise NotFound
    signature = _signed(id, run.sha, _digests(jobs_of(call.state, run)))
    return Download(f"logs_{id}.zip", signature, lambda: logs.read_archive(call, run))


def find_signed(call: Call, full_name: str, kind: str, id: int, attempt: int | None, signature: str) -> Download:
    repo = repo_by_any_name(call.state, full_name)
    if repo is None or (download := find(call, repo, kind, id, attempt)).signature != signature:
        raise NotFound
    return download


def _digests(jobs: Iterable[Job]) -> list[str]:
    return [step["log"] for job in jobs for step in job.steps if step["log"]]


def _signed(id: int, salt: str, digests: Iterable[str]) -> str:
    return hashlib.sha256(" ".join([str(id), salt, *digests]).encode()).hexdigest()
