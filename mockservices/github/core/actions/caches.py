"""Caches. Only the supervisor of a job saves or restores one, so no client can."""

from collections.abc import Sequence

from mockservices.github.core.actions import progress
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Conflict, Unprocessable
from mockservices.github.model.actions import CACHES_OF_REPO, Cache, Job
from mockservices.github.model.repos import Repo

MAX_BYTES = 100 * 2**20
MAX_BYTES_OF_REPO = 500 * 2**20
MAX_KEY = 512


def save(call: Call, job: Job, key: str, version: str, archive: bytes) -> Cache:
    """For the ref of the job's run. A full repository loses the caches that were used longest ago."""
    run = progress.run_at_work(call, job)
    if not key or max(len(key), len(version)) > MAX_KEY or "," in key:
        raise Unprocessable(f"A cache's key must have 1 to {MAX_KEY} characters, and no comma")
    if len(archive) > MAX_BYTES:
        raise Unprocessable(f"The cache is over the limit of {MAX_BYTES >> 20} MiB")
    held = sorted(call.state.find(CACHES_OF_REPO, run.repo_id), key=lambda cache: cache.last_accessed_at)
    if any((cache.ref, cache.key, cache.version) == (run.ref, key, version) for cache in held):
        raise Conflict(f"A cache with the key {key} already exists")
    with progress.bookkeeping(call):
        while sum(cache.size for cache in held) + len(archive) > MAX_BYTES_OF_REPO:
            call.delete(held.pop(0))
        cache = Cache(
            id=call.new_id(),
            repo_id=run.repo_id,
            ref=run.ref,
            key=key,
            version=version,
            digest=call.episode.content.put(archive),
            size=len(archive),
            created_at=call.now,
            last_accessed_at=call.now,
        )
        return call.put(cache)


def restore(call: Call, job: Job, keys: Sequence[str], version: str) -> Cache | None:
    """Look in the run's ref, its base and the default branch. A key matches exactly, or else as the newest's prefix."""
    run = progress.run_at_work(call, job)
    held = [cache for cache in call.state.find(CACHES_OF_REPO, run.repo_id) if cache.version == version]
    for ref in (run.ref, run.base_ref, f"refs/heads/{call.state.need(Repo, run.repo_id).default_branch}"):
        for key in filter(None, keys):
            if found := [cache for cache in held if cache.ref == ref and cache.key.startswith(key)]:
                with progress.bookkeeping(call):
                    best = max(found, key=lambda cache: (cache.key == key, cache.id))
                    return call.update(best, last_accessed_at=call.now)
    return None
