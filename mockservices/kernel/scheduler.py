"""Does an episode's due work, in order: before each request, and on a timer."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from mockservices.kernel.due import Due, waiting
from mockservices.kernel.episode import Episode
from mockservices.kernel.transact import NotStored, Result, crashed, transact
from mockservices.kernel.transaction import Transaction

# For a row: the transaction to do it in, and the work.
Prepare = Callable[[Episode, Due], tuple[Transaction, Callable[[Any], Result]]]


class Scheduler:
    """It lives on the episode's event loop. Each row gets a journal line of its own."""

    def __init__(self, episode: Episode, prepare: Prepare) -> None:
        self._episode = episode
        self._prepare = prepare
        self._working = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def catch_up(self) -> None:
        """Return once nothing is due. If the journal cannot be written, the work stays due until the next call."""
        async with self._working:
            while (due := self._next()) is not None and self._seconds_until(due) <= 0:
                transaction, work = self._prepare(self._episode, due)
                try:
                    await transact(transaction, partial(_perform, due, work))
                except NotStored:
                    return
            self.set_timer()

    def set_timer(self) -> None:
        """Call it after each journal line. A seed's clock moves only with those, so it needs no timer to wait."""
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if (due := self._next()) is not None:
            seconds = self._seconds_until(due)
            if seconds <= 0 or self._episode.clock.start is None:
                self._timer = asyncio.get_running_loop().call_later(seconds, self._catch_up_soon)

    def _catch_up_soon(self) -> None:
        task = asyncio.create_task(self.catch_up())
        self._tasks.add(task)  # the loop holds a task only weakly
        task.add_done_callback(self._tasks.discard)

    def _next(self) -> Due | None:
        return None if self._episode.ended else next(iter(waiting(self._episode.state)), None)

    def _seconds_until(self, due: Due) -> float:
        return due.at - self._episode.clock.elapsed(self._episode.state, time.time())


def _perform(due: Due, work: Callable[[Any], Result], transaction: Transaction) -> Result:
    """The row goes even if its work crashes, or it would be tried for ever."""
    with transaction.atomic(takes_time=False):
        transaction.delete(due)
    try:
        with transaction.atomic():
            return work(transaction)
    except Exception as error:
        return crashed(transaction, error)
