"""What GitHub would have run and we do not. The write that led to it is stored, so this gets a line of its own."""

from collections.abc import Callable

from mockservices.github.core.actions import progress
from mockservices.github.core.call import Call
from mockservices.github.model.actions import BOT
from mockservices.kernel.due import Due, schedule, waiting
from mockservices.kernel.episode import Episode
from mockservices.kernel.journal import JournalEntry
from mockservices.kernel.transact import Result

KIND = "workflow_gap"
MAX_AT_ONCE = 10
_MAX_DETAIL = 1000


def report(call: Call, detail: str) -> None:
    """It is due at once, and is undone with the caller's write."""
    detail = detail[:_MAX_DETAIL]
    known = [due.arguments["detail"] for due in waiting(call.state) if due.kind == KIND]
    if detail not in known and len(known) < MAX_AT_ONCE:
        with progress.bookkeeping(call):
            schedule(call, KIND, "workflow", 0, detail=detail)


def prepare(episode: Episode, due: Due) -> tuple[Call, Callable[[Call], Result]]:
    call = Call(episode, JournalEntry("world", "RUN", path="workflows", actor=BOT, origin=due.origin))
    return call, lambda _: Result(outcome="unsupported", detail=due.arguments["detail"])
