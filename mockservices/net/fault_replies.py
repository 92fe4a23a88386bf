"""What a client gets in place of its answer."""

from __future__ import annotations

from dataclasses import asdict
from http.client import responses
from typing import TYPE_CHECKING, Any

from aiohttp import web

from mockservices.kernel.faults import Fault
from mockservices.kernel.transaction import Transaction

if TYPE_CHECKING:
    from mockservices.net.answering import Reply

_GITHUB_MESSAGES = {401: "Bad credentials", 500: "Server Error", 502: "Server Error"}


def describe(fault: Fault) -> dict[str, Any]:
    return {key: value for key, value in asdict(fault).items() if value and key != "matches"}


def has_rate_limit(transaction: Transaction) -> bool:
    from mockservices.github import rate_limit

    return rate_limit.limited_resource(transaction.entry) is not None


def fault_reply(transaction: Transaction, fault: Fault) -> Reply:
    """Status 0 stands for a connection that is closed with no answer."""
    from mockservices.github import rate_limit
    from mockservices.net.answering import Reply, problem

    if fault.rate_limit:
        return rate_limit.limit_reply(transaction, fault)
    if not fault.status:
        detail = f"Refusing connections for {fault.refuse:g} s" if fault.refuse else "The connection was dropped"
        return Reply(0, outcome="fault", detail=detail)
    phrase = responses.get(fault.status, "Error")
    if transaction.entry.site is None:
        reply = problem(fault.status, _GITHUB_MESSAGES.get(fault.status, phrase), "fault")
    else:
        text = f"{fault.status} {phrase}\n".encode()
        reply = Reply(fault.status, text, {"Content-Type": "text/plain; charset=utf-8"}, "fault", phrase)
    if fault.retry_after is not None:
        reply.headers["Retry-After"] = str(fault.retry_after)
    return reply


def drop_connection(request: web.BaseRequest) -> web.StreamResponse:
    if request.transport is not None:
        request.transport.abort()
    return web.Response()
