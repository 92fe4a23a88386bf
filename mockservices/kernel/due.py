"""Work that waits for its time. It is rows, so it undoes, replays, resets and resumes like any other state."""

from collections.abc import Mapping, Sequence
from typing import Any

from mockservices.kernel.events import Origin
from mockservices.kernel.state import ALL, Entity, Index, State, entity
from mockservices.kernel.transaction import Transaction


@entity("due", bookkeeping=ALL)
class Due(Entity):
    at: float  # the world's seconds since the episode began
    kind: str  # which function does it
    origin: Origin
    arguments: Mapping[str, Any]
    is_timed: bool = False  # nobody set it off, so `settle` does not skip ahead to it


POLL_SECONDS = 10
_QUEUE = Index(Due, lambda _: True, order=lambda due: due.at)


def waiting(state: State) -> Sequence[Due]:
    """Earliest first."""
    return state.find(_QUEUE, True)


def schedule(transaction: Transaction, kind: str, origin: Origin, after: float, /, **arguments: Any) -> Due:
    """Inside the caller's write. `arguments` are JSON values, with tuples for lists."""
    at = transaction.elapsed + after
    return transaction.put(Due(id=transaction.new_id(), at=at, kind=kind, origin=origin, arguments=arguments))


def pass_time(transaction: Transaction) -> None:
    """A seed's clock stands still between writes, so each request moves it on, or polling would never end."""
    queue = waiting(transaction.state)
    if queue and transaction.episode.clock.start is not None and queue[-1].at > transaction.elapsed:
        transaction.fixed_seconds = transaction.seconds  # the request itself came before the step
        with transaction.atomic(takes_time=False):
            transaction.skip(POLL_SECONDS)
