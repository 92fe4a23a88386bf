"""What can be done to a running world, whether this process serves it or another one does."""

from __future__ import annotations

import os
import subprocess
import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from mockservices.clients import user_env
from mockservices.errors import UsageError
from mockservices.evidence.api import Evidence


class Controls(Evidence, ABC):
    @property
    def env(self) -> dict[str, str]:
        """The variables that point gh, git and SDKs at this world, as the viewer. Lay them over `os.environ`."""
        return self.env_for(None)

    @property
    def proxy_env(self) -> dict[str, str]:
        """`env`, with the variables that send every client through the world's proxy."""
        return self.env_for(None, proxy=True)

    def env_for(self, login: str | None, *, proxy: bool = False) -> dict[str, str]:
        """`env` or `proxy_env` as another person."""
        variables, notes = user_env.adapt(self._variables(login, proxy), os.environ)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return variables

    @abstractmethod
    def _variables(self, login: str | None, proxy: bool) -> dict[str, str]: ...

    def run(
        self,
        *command: str | os.PathLike[str],
        as_user: str | None = None,
        proxy: bool = False,
        env: Mapping[str, str] | None = None,
        **options: Any,
    ) -> subprocess.CompletedProcess[str]:
        """Run a program in this world's environment, and capture its output as text.

        `env` adds variables. Other keywords, such as `cwd`, `input`, `timeout` and `check`, go to `subprocess.run`.
        """
        if not command or not all(isinstance(word, str | os.PathLike) for word in command):
            raise UsageError(
                'Give run() a program and its arguments as separate texts: run("gh", "issue", "view", "1").'
            )
        environment = {**os.environ, **self.env_for(as_user, proxy=proxy), **(env or {})}
        defaults: dict[str, Any] = {"text": True, "errors": "replace"} if options.get("text", True) else {}
        if options.pop("capture_output", True):
            defaults |= {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        if options.get("input") is None:
            defaults["stdin"] = subprocess.DEVNULL
        return subprocess.run(command, env=environment, **defaults | options)

    def inject(self, **fault: Any) -> None:
        """Add a fault until the next reset. The keywords are those of a seed's `faults`."""
        from mockservices.seed.loading import check_fault

        self._inject(check_fault(fault))

    @abstractmethod
    def _inject(self, fault: dict[str, Any]) -> None: ...

    @abstractmethod
    def reset(self) -> Evidence:
        """Go back to the seed, with a new journal and nonce. Ports and `env` stay. Returns the run that ended."""
