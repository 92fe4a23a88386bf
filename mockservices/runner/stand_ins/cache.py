"""actions/cache, and its `restore` and `save`."""

import hashlib
import os
from functools import partial
from pathlib import Path

from mockservices.runner import globs
from mockservices.runner.failures import StepFailed
from mockservices.runner.stand_ins import Inputs
from mockservices.runner.state import Step


def restore_and_save(step: Step, inputs: Inputs) -> None:
    paths, key, found = _restore_as_asked(step, inputs)
    step.at_the_end("success()", partial(store_unless_found, step, paths, key, found))


def restore(step: Step, inputs: Inputs) -> None:
    _, key, found = _restore_as_asked(step, inputs)
    step.outputs |= {"cache-primary-key": key, "cache-matched-key": found or ""}


def save(step: Step, inputs: Inputs) -> None:
    paths, key = _paths_and_key(inputs)
    inputs.done()
    store_unless_found(step, paths, key, None)


def fetch(step: Step, paths: list[str], keys: list[str], *, only_looks: bool = False) -> str | None:
    """The key of the cache that was found."""
    answer, content = step.job.channel.ask("cache.restore", keys=keys, version=_version(paths))
    if answer["key"] is None:
        step.log.write(f"Cache not found for input keys: {', '.join(keys)}")
        return None
    if not only_looks:
        archive = Path(step.job.new_path("cache.tgz"))
        archive.write_bytes(content)
        step.tool("tar", "-xzPf", str(archive), is_quiet=True)
        archive.unlink()
    step.log.write(f"Cache {'found and can be restored' if only_looks else 'restored'} from key: {answer['key']}")
    return str(answer["key"])


def store_unless_found(step: Step, paths: list[str], key: str, found: str | None) -> None:
    """As on GitHub, a cache that cannot be saved is only a warning."""
    job = step.job
    if found == key:
        step.log.write(f"Cache hit occurred on the primary key {key}, not saving cache.")
        return
    try:
        files = globs.matching(paths, job.workspace, with_folders=True)
        if not files:
            raise StepFailed("the paths to cache do not exist")
        listing = job.new_file("cache.txt", "\0".join(os.path.relpath(file, job.workspace) for file in files))
        archive = Path(job.new_path("cache.tgz"))
        step.tool("tar", "-czPf", str(archive), "--no-recursion", "--null", "-T", listing, is_quiet=True)
        job.channel.ask("cache.save", archive.read_bytes(), key=key, version=_version(paths))
        archive.unlink()
    except StepFailed as failure:
        step.log.annotate("warning", f"Failed to save the cache {key}: {failure}")
    else:
        step.log.write(f"Cache saved with key: {key}")


def _restore_as_asked(step: Step, inputs: Inputs) -> tuple[list[str], str, str | None]:
    paths, key = _paths_and_key(inputs)
    keys = [key, *globs.lines_of(inputs.text("restore-keys"))]
    must_hit, only_looks = inputs.flag("fail-on-cache-miss"), inputs.flag("lookup-only")
    inputs.done()
    found = fetch(step, paths, keys, only_looks=only_looks)
    if found is not None:
        step.outputs["cache-hit"] = str(found == key).lower()
    elif must_hit:
        raise StepFailed(f"No cache was found for the key {key}, and fail-on-cache-miss is set.")
    return paths, key, found


def _paths_and_key(inputs: Inputs) -> tuple[list[str], str]:
    inputs.only("enablecrossosarchive", "false")
    paths, key = globs.lines_of(inputs.required("path")), inputs.required("key")
    if len(key) > 512 or "," in key:
        raise StepFailed(f"Key Validation Error: {key} may have at most 512 characters, and no comma.")
    return paths, key


def _version(paths: list[str]) -> str:
    """A cache serves only those who ask for the same paths."""
    return hashlib.sha256("|".join(paths).encode(errors="replace")).hexdigest()
