"""Hooks for a harness that serves a task's `www` folder as MOCK_PAGE. This is a whole hooks file:

from mockservices.hooks import prepare_runtime, cleanup_runtime
"""

from __future__ import annotations

import hashlib
import json
import os
import secrets
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from mockservices.common.state_folder import state_home
from mockservices.daemon import control, launch, locks, records
from mockservices.daemon.instance import Instance
from mockservices.errors import MockServicesError, RecordError, UsageError

if TYPE_CHECKING:
    from mockservices.evidence.api import Evidence

__all__ = ["cleanup_runtime", "evidence_for", "prepare_runtime"]

RECORDS_KEPT = 5000
RECORDS_VARIABLE = "MOCKSERVICES_RECORDS"


def prepare_runtime(runtime: Mapping[str, Any]) -> dict[str, Any]:
    """Serve `runtime["workspace"]/www`, and return once it answers.

    The result is flat: `MOCK_PAGE`, `HTTP_PORT`, `server_pid`, `tunnel_pid` (None without a tunnel), `instance`, and
    `record`, the file that `cleanup_runtime` or a SIGTERM to the server writes.
    """
    if not runtime.get("workspace"):
        raise UsageError('prepare_runtime needs runtime["workspace"], the folder that holds www/.')
    workspace = Path(runtime["workspace"])
    name = f"{records.time_stamp()}-{_digest(workspace)}-{secrets.token_hex(4)}"
    folder = _records_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.environ.get(RECORDS_VARIABLE):
        records.prune(folder, RECORDS_KEPT)
    record = folder / f"{name}.record"
    options = [f"--name={name}", "--seed=page", f"--pages={workspace / 'www'}", f"--save={record}", "--rm", "--json"]
    if template := os.environ.get("HARNESSBENCH_PUBLIC_URL_TEMPLATE", "").strip():
        options.append(f"--public-url={template}")
    elif command := os.environ.get("HARNESSBENCH_TUNNEL_CMD", "").strip():
        options.append(f"--tunnel={command}")
    # Through the command line, so that the server is no child of the harness, which would have to reap it.
    done = subprocess.run(
        [*launch.python_command("mockservices.cli"), "start", *options],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        message = done.stderr.strip().removeprefix("mockservices: ")
        raise MockServicesError(message or f"`mockservices start` ended with status {done.returncode}.")
    status = json.loads(done.stdout)
    page = status["sites"]["page"]
    return {
        "MOCK_PAGE": page["url"],
        "HTTP_PORT": str(urlsplit(page["local_url"]).port),
        "server_pid": status["pid"],
        "tunnel_pid": status["tunnel_pid"],
        "instance": name,
        "record": str(record),
    }


def cleanup_runtime(runtime: Mapping[str, Any], state: Mapping[str, Any] | None) -> None:
    """Stop what `prepare_runtime` started, and return once the record is written. A second call does nothing."""
    if not state or "instance" not in state:
        return
    instance = Instance(state["instance"])
    control.stop(instance)
    if not instance.has_episode():
        return
    lock = locks.take(instance.start_lock)
    try:
        if instance.has_episode():  # the server was killed, and all that it answered is in its folder
            _, episode = instance.folders()
            records.keep(episode, instance, state["record"])
            os.unlink(instance.current)
            records.remove_start(episode.parent.parent)
        locks.remove_if_empty(instance)
    finally:
        os.close(lock)


def evidence_for(workspace: str | os.PathLike[str]) -> Evidence:
    """The latest episode in a workspace, running or finished, for a grader that is given nothing else."""
    from mockservices import attach, load

    pattern = f"*-{_digest(Path(workspace))}-*"
    names = [each.name for each in Instance.all() if fnmatchcase(each.name, pattern) and each.has_episode()]
    names += [path.stem for path in _records_folder().glob(f"{pattern}.record")]
    if not names:
        raise RecordError(f"No episode has been prepared in {os.fspath(workspace)!r}.")
    record = _records_folder() / f"{max(names)}.record"
    if not record.exists():
        # A copy, since the instance's own files go when it stops.
        with suppress(MockServicesError, OSError), tempfile.TemporaryDirectory() as scratch:
            return load(attach(max(names)).save(Path(scratch, "so-far.record")))
    return load(record)


def _digest(workspace: Path) -> str:
    return hashlib.sha256(os.fsencode(workspace.resolve())).hexdigest()[:16]


def _records_folder() -> Path:
    chosen = os.environ.get(RECORDS_VARIABLE)
    return Path(chosen).absolute() if chosen else Path(state_home(), "episodes")
