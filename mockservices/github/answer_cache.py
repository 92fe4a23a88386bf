"""Answers to reads, kept only until the next write. A repeated read is journalled like the first."""

from dataclasses import replace
from typing import Any, NamedTuple

from mockservices.github.core.call import Call
from mockservices.github.incoming import Incoming
from mockservices.kernel.episode import Episode
from mockservices.kernel.transaction import Event
from mockservices.net.answering import Reply

MAX_BYTES = 192 * 1024
_BYTES_OF_AN_ENTRY = 2048


class _Kept(NamedTuple):
    reply: Reply
    actions: list[Event]
    operation: str | None
    may_fault: bool


class AnswerCache:
    def __init__(self, episode: Episode) -> None:
        self._state = episode.state
        self._version = -1
        self._bytes = 0
        self._kept: dict[tuple[Any, ...], _Kept] = {}

    def replay(self, call: Call, incoming: Incoming) -> Reply | None:
        if call.state is not self._state or self._version != self._state.version:
            return None
        kept = self._kept.get((incoming, call.api, call.entry.actor))
        if kept is None:
            return None
        # A fault marks actions as failed, so then they cannot be shared.
        call.events = _copies(kept.actions) if call.episode.faults.armed else kept.actions
        call.entry.may_fault = kept.may_fault
        if kept.operation is not None:
            call.entry.extras["operation"] = kept.operation
        return kept.reply

    def keep(self, call: Call, incoming: Incoming, reply: Reply) -> None:
        size = len(reply.body) + len(incoming.body) + _BYTES_OF_AN_ENTRY
        is_read = not call.has_written and not any(attempt._is_write for attempt in call.events)
        if not (is_read and call.cacheable and call.state is self._state):
            return
        if reply.outcome != "ok" or reply.stream is not None or size > MAX_BYTES:
            return
        if self._version != self._state.version or self._bytes + size > MAX_BYTES:
            self._kept.clear()
            self._version, self._bytes = self._state.version, 0
        self._bytes += size
        self._kept[incoming, call.api, call.entry.actor] = _Kept(
            reply, _copies(call.events), call.entry.extras.get("operation"), call.entry.may_fault
        )


def _copies(actions: list[Event]) -> list[Event]:
    return [replace(attempt) for attempt in actions]
