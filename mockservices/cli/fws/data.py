"""fws's data folder, its seed, and the instance that serves it."""

from __future__ import annotations

import os

from mockservices.cli.lifecycle import status_of
from mockservices.daemon.instance import Instance, check_name
from mockservices.errors import MockServicesError, SeedError, UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from mockservices.kernel.built_seed import Seed

SEEDED_LOGIN = "testuser"


def data_folder() -> str:
    return os.path.abspath(os.environ.get("FWS_DATA_DIR") or os.path.expanduser("~/.local/share/fws"))


def snapshots_folder() -> str:
    """Apart from fws's own snapshots, which have another format."""
    return os.path.join(data_folder(), "mockservices-snapshots")


def snapshot_path(name: str) -> str:
    return os.path.join(snapshots_folder(), f"{check_name(name, 'a snapshot')}.record")


def existing_snapshot(name: str) -> str:
    if not os.path.isfile(path := snapshot_path(name)):
        raise UsageError(f"There is no snapshot {name!r}. See `fws snapshot list`; those of fws itself cannot be read.")
    return path


def server_status() -> dict[str, Any] | None:
    """The status of the server that belongs to this data folder, if it runs."""
    status = status_of(Instance())
    return status if status.get("fws_folder") == data_folder() else None


def running_server(port: int | None = None) -> dict[str, Any]:
    if (status := server_status()) is None:
        raise MockServicesError("No fws server is running. Start one with `fws server start`.")
    if port not in (None, status["ports"][0]):
        raise MockServicesError(f"The fws server is on port {status['ports'][0]}, not {port}.")
    return status


def seed_for(snapshot: str | None) -> Seed:
    """A snapshot; or `triage` for the person in FWS_USER_LOGIN, without GH_REPO."""
    from dataclasses import replace

    from mockservices.worlds.seed_loader import load_seed

    if snapshot is not None:
        seed = load_seed(existing_snapshot(snapshot))
    else:
        try:
            seed = load_seed(_triage())
        except SeedError as error:
            raise SeedError(f"FWS_USER_LOGIN, FWS_USER_NAME or FWS_USER_EMAIL cannot be used: {error}") from None
    seed.settings = replace(seed.settings, names=("triage" if snapshot is None else f"snapshot {snapshot}",))
    return seed


def _triage() -> dict[str, Any]:
    from mockservices.seed.sources import read_source

    login = os.environ.get("FWS_USER_LOGIN") or SEEDED_LOGIN
    triage: dict[str, Any] = _renamed(read_source("triage", 1).data, login)
    del triage["env"]["GH_REPO"]
    viewer = next(user for user in triage["github"]["users"] if user["login"] == login)
    for key in ("name", "email"):
        if value := os.environ.get(f"FWS_USER_{key.upper()}"):
            viewer[key] = value
    return triage


def _renamed(value: Any, login: str) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(item, login) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, login) for item in value]
    return value.replace(SEEDED_LOGIN, login) if isinstance(value, str) and SEEDED_LOGIN in value else value
