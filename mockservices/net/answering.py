"""From a request to its answer: run the work, consult faults, append to the journal, and only then send."""

from __future__ import annotations

import asyncio
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import orjson
from aiohttp import web

from mockservices.kernel.faults import Fault
from mockservices.kernel.slow import Deferred, this_thread
from mockservices.kernel.transaction import JournalEntry, Outcome, Transaction
from mockservices.net.fault_replies import describe, drop_connection, fault_reply, has_rate_limit

T = TypeVar("T", bound=Transaction)
JSON = "application/json; charset=utf-8"


@dataclass(slots=True)
class Reply:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    outcome: Outcome = "ok"
    detail: str | None = None  # for the journal: why the outcome is not ok
    # Sends a large body in pieces, in place of `body`. It runs after the journal line, and must not touch the state.
    stream: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]] | None = None
    on_stored: Callable[[], None] | None = None  # runs once the request has taken effect, to count it outside the state


def json_reply(status: int, content: Any, outcome: Outcome = "ok", detail: str | None = None) -> Reply:
    return Reply(status, orjson.dumps(content), {"Content-Type": JSON}, outcome, detail)


def problem(status: int, message: str, outcome: Outcome) -> Reply:
    return json_reply(status, {"message": message, "status": str(status)}, outcome, message)


def printable(text: str) -> str:
    """aiohttp keeps bytes that are not UTF-8 as lone surrogates, which JSON cannot hold."""
    return text if text.isascii() else text.encode(errors="surrogateescape").decode(errors="backslashreplace")


def entry_for(request: web.BaseRequest, service: str, site: str | None = None) -> JournalEntry:
    headers = request.headers
    host, client = printable(headers.get("Host", "")), printable(headers.get("User-Agent", ""))
    return JournalEntry(service, request.method, host, printable(request.rel_url.raw_path_qs), client, site=site)


async def answer(request: web.BaseRequest, transaction: T, work: Callable[[T], Reply]) -> web.StreamResponse:
    """Answer a request whose body has been read.

    `work` is synchronous, so a request is atomic, and the journal's order is the order of the writes. It may run more
    than once, so it changes nothing but through the operation that it is given.
    """
    reply = _attempt(transaction, work, may_defer=True) or await _attempt_after_rehearsal(transaction, work)
    fault = None
    if transaction.episode.faults.armed and transaction.entry.may_fault:
        fault = transaction.episode.faults.claim(transaction, has_rate_limit(transaction))
    if fault is None:
        reply = _journalled(transaction, _unless_gone(request, transaction, reply))
    else:
        reply = await _faulted(request, transaction, work, reply, fault)
        if not reply.status:
            return drop_connection(request)
    if reply.stream is None:
        return web.Response(status=reply.status, body=reply.body or None, headers=reply.headers)
    seq = transaction.episode.journal.count
    try:
        return await reply.stream(request)
    except ConnectionError as error:
        is_ours = request.transport is not None and not request.transport.is_closing()
        detail = f"The answer to request {seq} was cut short: {error if is_ours else 'the client hung up'}"
        aside = Transaction(transaction.episode, replace(transaction.entry, extras={}))
        aside.events = [replace(attempt, ok=False) for attempt in transaction.events]
        journal_aside(aside, 0, "rejected", detail)
        return drop_connection(request)


def journal_aside(transaction: Transaction, status: int, outcome: Outcome, detail: str | None = None) -> None:
    """Journal what changes nothing and is never faulted, such as a request that could not be parsed."""
    _journalled(transaction, Reply(status, outcome=outcome, detail=detail))


def _unless_gone(request: web.BaseRequest, transaction: Transaction, reply: Reply) -> Reply:
    """A client that has hung up reads nothing. Its writes stand, as on a real server."""
    if request.transport is not None:
        return reply
    transaction.forget_reads()
    return replace(reply, detail=reply.detail or "The client hung up before the answer", stream=None)


async def _faulted(
    request: web.BaseRequest, transaction: T, work: Callable[[T], Reply], reply: Reply, fault: Fault
) -> Reply:
    if reply.outcome == "error":  # no fault hides a bug of ours
        return _journalled(transaction, reply)
    transaction.entry.extras["fault"] = describe(fault)
    waits_after = fault.stored and transaction.has_written
    if fault.delay and not waits_after:
        attempts = transaction.events
        transaction.restart()
        if not await _client_waits(request, transaction, fault.delay):
            transaction.events = attempts
            transaction.fail()
            return _journalled(transaction, Reply(0, outcome="fault", detail="The client hung up during the delay"))
        reply = _unless_gone(request, transaction, await _attempt_after_rehearsal(transaction, work))
    if fault.replaces_answer and reply.outcome != "error":
        if fault.stored:
            transaction.forget_reads()
        else:
            transaction.fail()
        reply = replace(fault_reply(transaction, fault), on_stored=reply.on_stored if fault.stored else None)
    reply = _journalled(transaction, reply if reply.outcome == "error" else replace(reply, outcome="fault"))
    if fault.refuse and not transaction.episode.ended:
        transaction.episode.faults.refuse(transaction.entry.site, fault.refuse)
    if fault.delay and waits_after:
        await _client_waits(request, transaction, fault.delay)
    return reply


async def _client_waits(request: web.BaseRequest, transaction: Transaction, seconds: float) -> bool:
    """Let the time pass, unless the client hangs up or the run ends. aiohttp has no signal for the first."""
    clock = asyncio.get_running_loop().time
    end = clock() + seconds
    while request.transport is not None and not transaction.episode.ended and clock() < end:
        await asyncio.sleep(min(end - clock(), 0.05))
    return request.transport is not None


def _attempt(transaction: T, work: Callable[[T], Reply], *, may_defer: bool) -> Reply | None:
    this_thread.in_first_attempt = may_defer
    try:
        return work(transaction)
    except Deferred:
        transaction.restart()
        return None
    except Exception as error:
        transaction.fail()
        transaction.entry.extras["traceback"] = printable("".join(traceback.format_exception(error)))
        return problem(500, printable(f"mockservices failed, which is its own bug: {error!r}"), "error")
    finally:
        this_thread.in_first_attempt = False


async def _attempt_after_rehearsal(transaction: T, work: Callable[[T], Reply]) -> Reply:
    with suppress(Exception):  # the real attempt meets the same error, and reports it
        await asyncio.to_thread(work, transaction.rehearsal())
    reply = _attempt(transaction, work, may_defer=False)
    assert reply is not None
    return reply


def _journalled(transaction: Transaction, reply: Reply) -> Reply:
    """The reply, once its line is stored. What cannot be journalled does not happen."""
    if transaction.episode.ended:
        transaction.fail()
        return problem(503, "The world was reset or stopped while this request ran. Nothing was stored.", "error")
    if reply.detail is not None:
        transaction.entry.extras["detail"] = printable(reply.detail)
    try:
        transaction.journal(reply.status, reply.outcome)
    except (OSError, orjson.JSONEncodeError) as error:
        transaction.fail()
        reply = problem(507, f"mockservices cannot write its journal, so nothing was stored: {error}", "error")
        transaction.events, transaction.entry.extras = [], {"detail": reply.detail}
        with suppress(OSError):
            transaction.journal(reply.status, reply.outcome)
    if reply.on_stored is not None:
        reply.on_stored()
    return reply
