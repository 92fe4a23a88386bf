"""What a client gets in place of its answer."""

from dataclasses import asdict
from http.client import responses
from typing import Any

from aiohttp import web

from mockservices.kernel.faults import Fault
from mockservices.net.replies import Reply


def describe(fault: Fault) -> dict[str, Any]:
    return {key: value for key, value in asdict(fault).items() if value and key != "matches"}


def plain_fault_reply(fault: Fault) -> Reply:
    if not fault.status:
        detail = f"Refusing connections for {fault.refuse:g} s" if fault.refuse else "The connection was dropped"
        return Reply(0, outcome="fault", detail=detail)
    phrase = responses.get(fault.status, "Error")
    headers = {"Content-Type": "text/plain; charset=utf-8"}
    if fault.retry_after is not None:
        headers["Retry-After"] = str(fault.retry_after)
    return Reply(fault.status, f"{fault.status} {phrase}\n".encode(), headers, outcome="fault", detail=phrase)


def drop_connection(request: web.BaseRequest) -> web.StreamResponse:
    if request.transport is not None:
        request.transport.abort()
    return web.Response()
