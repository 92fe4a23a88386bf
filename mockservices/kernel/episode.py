"""A run: all that `reset` replaces."""

from __future__ import annotations

import secrets
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from mockservices.kernel.clock import Clock, IdSource, iso, seconds_of
from mockservices.kernel.faults import Faults
from mockservices.kernel.journal import Journal
from mockservices.kernel.state import State
from mockservices.kernel.tokens import Tokens

if TYPE_CHECKING:
    from mockservices.kernel.built_seed import Seed

T = TypeVar("T")


class Episode:
    """A `durable` run keeps `folder/journal.jsonl`. Otherwise the folder appears only when git first needs it."""

    def __init__(self, seed: Seed, tokens: Tokens, folder: Path, *, durable: bool = False) -> None:
        self.seed = seed
        self.tokens = tokens
        self.folder = folder
        self.state = State(seed.base)
        self.clock = Clock(None if seed.settings.clock is None else seconds_of(seed.settings.clock))
        self.ids = IdSource(seed.settings.random_seed or 0)
        self.faults = Faults(seed.settings.faults)
        self.nonce = secrets.token_hex(8)
        self.started_at = iso(int(time.time()))
        self.ended = False
        if durable:
            folder.mkdir(parents=True)
        self.journal = Journal(folder / "journal.jsonl" if durable else None, tokens.redact)
        self._parts: dict[Callable[[Episode], Any], Any] = {}

    @property
    def git_folder(self) -> Path:
        """Where the objects made during this run go. Those of the seed stay in `seed.git_folder`."""
        return self.folder / "git"

    def part(self, make: Callable[[Episode], T]) -> T:
        """What a service keeps for the length of a run, outside the state: made once by `make(run)`.

        If it has a `close` method, that is called when the run is discarded.
        """
        if make not in self._parts:
            self._parts.setdefault(make, make(self))
        return cast(T, self._parts[make])

    def close(self) -> None:
        """Release descriptors. The folder stays."""
        self.ended = True
        self.journal.close()
        for part in self._parts.values():
            if hasattr(part, "close"):
                part.close()
        self._parts.clear()

    def discard(self) -> None:
        self.close()
        shutil.rmtree(self.folder, ignore_errors=True)
