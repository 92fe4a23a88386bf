"""Caches. Only the supervisor of a job saves or restores one, so no client can."""

from collections.abc import Sequence

from mockservices.github.core import access
from mockservices.github.core.actions import progress
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Conflict, NotFound, Unprocessable
from mockservices.github.model.actions import CACHES_OF_REPO, Cache, Job, Removal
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


def listed(call: Call, repo: Repo, prefix: str | None = None, ref: str | None = None) -> list[Cache]:
    call.note("cache.list", repo.full_name)
    return [cache for cache in _of_ref(call, repo, ref) if cache.key.startswith(prefix or "")]


def _of_ref(call: Call, repo: Repo, ref: str | None) -> list[Cache]:
    held = call.state.find(CACHES_OF_REPO, repo.id)
    return [cache for cache in held if ref is None or cache.ref in (ref, f"refs/heads/{ref}")]


def delete(call: Call, repo: Repo, id_or_key: int | str, ref: str | None = None) -> list[Cache]:
    """A key must match exactly, and may name several caches."""
    found = [cache for cache in _of_ref(call, repo, ref) if id_or_key in (cache.id, cache.key)]
    if not found:
        raise NotFound
    for cache in found:
        with call.write("cache.delete", repo.full_name, id=cache.id, key=cache.key):
            access.require(call, repo, "write")
            call.delete(cache)
            call.put(Removal(id=call.new_id(), repo_id=repo.id, kind="cache", name=cache.key))
    return found
