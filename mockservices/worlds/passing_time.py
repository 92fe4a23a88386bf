"""`settle` and `advance`, on the side of whoever serves the episode."""

import asyncio
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypedDict

from mockservices.errors import MockServicesError, NotSettledError, UsageError
from mockservices.kernel.clock import seconds_of
from mockservices.kernel.due import waiting
from mockservices.kernel.journal import JournalEntry
from mockservices.kernel.transact import NotStored, Result, transact
from mockservices.kernel.transaction import Transaction
from mockservices.worlds.episodes import LiveEpisode

_POLL_SECONDS = 0.005
_LAST_SECOND = seconds_of("9000-01-01T00:00:00Z")


class Progress(TypedDict):
    """How far a process's handlers have got. They may be in another process than the episode."""

    nonce: str  # of the episode that they follow
    seen: int  # its journal's lines
    pending: Sequence[str]  # the calls that run or wait, in words


def check_seconds(name: str, seconds: float) -> None:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 <= seconds < math.inf:
        raise UsageError(f"{name} must be a number of seconds, 0 or more, not {seconds!r}.")


async def advance(episode: LiveEpisode, seconds: float) -> None:
    if episode.clock.seconds(episode.state, time.time()) + seconds >= _LAST_SECOND:
        raise UsageError(f"{seconds:g} seconds would take the clock past the year 8999.")

    def skip(transaction: Transaction) -> Result:
        with transaction.atomic(takes_time=False):
            transaction.skip(left)
        return Result(detail=f"The clock was moved on {seconds:.15g} s")

    with _explained(episode):
        if episode.jobs is not None:
            await episode.jobs.wait_until_begun()
        left = await episode.scheduler.catch_up(seconds)
        await transact(Transaction(episode, JournalEntry("world", "ADVANCE", origin="grader")), skip)
        await episode.scheduler.catch_up()


async def settle(episode: LiveEpisode, handlers: Mapping[object, Progress], timeout: float) -> None:
    """Jobs and handlers finish before the clock skips, so a slow model answers before a responder that waits."""
    deadline, lines = time.monotonic() + timeout, episode.journal.count
    with _explained(episode):
        while True:
            await episode.scheduler.catch_up()
            # Requests that a client sends from now on are not waited for, or one that polls would never let it end.
            busy = [*episode.pending_jobs(), *_busy_handlers(episode, handlers, max(lines, episode.last_own_line))]
            set_off = [due for due in waiting(episode.state) if not due.is_timed]
            if episode.ended or not (busy or set_off):
                return
            if not busy:
                await episode.scheduler.catch_up(max(episode.scheduler.seconds_until(set_off[0]), 0))
            elif time.monotonic() < deadline:
                await asyncio.sleep(_POLL_SECONDS)
            if time.monotonic() >= deadline and (pending := [*busy, *episode.scheduler.set_off_in_words()]):
                more = f"; and {len(pending) - 10} more" if len(pending) > 10 else ""
                raise NotSettledError(
                    f"The world did not settle in {timeout:g} s. Pending: {'; '.join(pending[:10])}{more}."
                )


def _busy_handlers(episode: LiveEpisode, handlers: Mapping[object, Progress], lines: int) -> Iterator[str]:
    for progress in tuple(handlers.values()):
        if progress["nonce"] == episode.nonce and progress["pending"]:
            yield from progress["pending"]
        elif progress["nonce"] != episode.nonce or progress["seen"] < lines:
            yield "handlers that have yet to read the latest requests"


@contextmanager
def _explained(episode: LiveEpisode) -> Iterator[None]:
    try:
        yield
    except NotStored as failure:
        if not episode.ended:
            raise MockServicesError(failure.message) from None
    if episode.ended:
        raise MockServicesError("The world was reset or stopped meanwhile, which cancelled all that was pending.")
