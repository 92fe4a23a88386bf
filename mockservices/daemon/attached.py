"""An instance that the command line started."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import Any

from mockservices.daemon import control
from mockservices.daemon.instance import Instance
from mockservices.errors import MockServicesError
from mockservices.evidence.api import Evidence, load
from mockservices.evidence.replay import Replay
from mockservices.evidence.sources import FolderSource
from mockservices.worlds.controls import Controls


class Attached(Controls):
    """Reads the instance's latest run, be its server running, stopped or killed. The rest needs it running."""

    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._lock = threading.Lock()
        super().__init__(FolderSource(*instance.folders(), f"instance {instance.name!r}"))

    @property
    def running(self) -> bool:
        return self._instance.is_running()

    def _current(self) -> Replay:
        # Without the instance's folders, as after `stop` with `--rm`, the latest run is the one that we know.
        with self._lock, suppress(MockServicesError):
            known = self._replay.source
            latest = FolderSource(*self._instance.folders(), known.name)
            if latest.facts != known.facts:
                self._replay = Replay(latest)
        return self._replay

    def _variables(self, login: str | None, proxy: bool) -> dict[str, str]:
        return dict(control.request(self._instance, "env", login=login, proxy=proxy)["variables"])

    def _inject(self, fault: dict[str, Any]) -> None:
        control.request(self._instance, "inject", fault=fault)

    def reset(self) -> Evidence:
        return load(control.request(self._instance, "reset")["record"])


def attach(name: str | None = None) -> Attached:
    """The instance of that name: by default the one in MOCKSERVICES_NAME, or else `default`."""
    return Attached(Instance(name))
