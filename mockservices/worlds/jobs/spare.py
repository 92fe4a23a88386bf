"""A runner that is started ahead of its job, since starting one takes longer than a short job does."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack

from mockservices.worlds.jobs.machine import Machine, Runner

IDLE_SECONDS = 120.0
MAX_SPARES = 16  # for all the worlds of a process: each takes some 15 MB
_waiting: set["Spare"] = set()


class Spare:
    """It serves one job, as `Machine.runner()` would, or else is closed."""

    def __init__(self, machine: Machine, on_idle: Callable[[], None]) -> None:
        _waiting.add(self)
        self._stack = AsyncExitStack()
        self._starting = asyncio.create_task(self._start(machine))
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, on_idle)

    @staticmethod
    def has_room() -> bool:
        return len(_waiting) < MAX_SPARES

    @property
    def is_lost(self) -> bool:
        """It failed to start, or something has killed it since."""
        return self._starting.done() and (bool(self._starting.exception()) or self._starting.result().reader.at_eof())

    async def __aenter__(self) -> Runner:
        self._stop_waiting()
        return await self._starting

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._stop_waiting()
        await asyncio.gather(self._starting, return_exceptions=True)
        await self._stack.aclose()

    async def _start(self, machine: Machine) -> Runner:
        await asyncio.sleep(0.01)  # first answer whoever waits for what has just happened
        return await self._stack.enter_async_context(machine.runner())

    def _stop_waiting(self) -> None:
        _waiting.discard(self)
        self._timer.cancel()
