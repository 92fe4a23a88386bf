"""Repository dispatch events. All that one does is to set off the workflows that listen for it."""

from typing import Any

import orjson

from mockservices.github.core import access
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Unprocessable
from mockservices.github.model.repos import Repo

MAX_TYPE_LENGTH = 100
MAX_PROPERTIES = 10
MAX_BYTES = 65_535
MAX_DEPTH = 32


def send(call: Call, repo: Repo, event_type: str, payload: dict[str, Any] | None) -> None:
    with call.write("repo.dispatch", repo.full_name, event_type=event_type[:MAX_TYPE_LENGTH]) as attempt:
        access.require(call, repo, "write")
        if not 0 < len(event_type) <= MAX_TYPE_LENGTH:
            raise Unprocessable(f"Invalid request.\n\nevent_type must have from 1 to {MAX_TYPE_LENGTH} characters.")
        if payload and len(payload) > MAX_PROPERTIES:
            supplied = f"{len(payload)} were supplied"
            raise Unprocessable(
                f"Invalid request.\n\nNo more than {MAX_PROPERTIES} properties are allowed; {supplied}."
            )
        if _is_too_deep(payload, MAX_DEPTH) or len(orjson.dumps(payload)) > MAX_BYTES:
            raise Unprocessable("client_payload is too large.")
        attempt.data["client_payload"] = payload


def _is_too_deep(value: Any, levels: int) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(_is_too_deep(item, levels - 1) for item in items)
