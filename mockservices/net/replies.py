"""An answer, as it is before it has been journalled and sent."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson
from aiohttp import web

from mockservices.kernel.journal import Outcome
from mockservices.kernel.transact import Result

JSON = "application/json; charset=utf-8"


@dataclass(slots=True)
class Reply(Result):
    """Status 0 stands for a connection that is closed with no answer."""

    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    # Sends the headers and a large body, in pieces. It runs after the journal line, and must not touch the state.
    stream: Callable[[web.BaseRequest, Mapping[str, str]], Awaitable[web.StreamResponse]] | None = None


def json_reply(status: int, content: Any, outcome: Outcome = "ok", detail: str | None = None) -> Reply:
    return Reply(status, orjson.dumps(content), {"Content-Type": JSON}, outcome=outcome, detail=detail)


def problem(status: int, message: str, outcome: Outcome) -> Reply:
    return json_reply(status, {"message": message, "status": str(status)}, outcome, message)
