"""Scripted answers."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote, unquote

import orjson

from mockservices.net.replies import JSON, Reply

_PARAMETER = re.compile(r"\{(\w+)\}")
_PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}")


class Route:
    def __init__(self, spec: Mapping[str, Any]) -> None:
        self.method: str = spec["method"]
        self.parameters: list[str] = _PARAMETER.findall(spec["path"])
        self.replies: list[Mapping[str, Any]] = spec.get("replies") or [spec]
        self._segments = [_segment_pattern(segment) for segment in spec["path"].split("/")]

    def match(self, raw_path: str) -> dict[str, str] | None:
        """The parameters, if the path is this route's. An encoded slash stays within its segment."""
        segments = raw_path.split("/")
        if len(segments) != len(self._segments):
            return None
        values: list[str] = []
        for pattern, segment in zip(self._segments, segments, strict=True):
            found = pattern.fullmatch(unquote(segment))
            if found is None:
                return None
            values += found.groups()
        return dict(zip(self.parameters, values, strict=True))


def _segment_pattern(segment: str) -> re.Pattern[str]:
    first, *rest = (re.escape(unquote(text)) for text in _PARAMETER.split(segment)[::2])
    # All parameters but the last end at the first text that fits, so that matching never backtracks far.
    pattern = first + "".join(f"(?>(.+?){text})" for text in rest[:-1]) + "".join(f"(.+){text}" for text in rest[-1:])
    return re.compile(pattern, re.DOTALL)


def route_reply(route: Route, given: int, params: Mapping[str, str], nonce: str) -> Reply:
    """The reply that follows `given` earlier ones. The last repeats."""
    spec = route.replies[min(given, len(route.replies) - 1)]
    values = {**params, "nonce": nonce}
    headers = {name: _fill(text, values, lambda value: quote(value, safe="")) for name, text in spec["headers"].items()}
    declared = next((value.lower() for name, value in headers.items() if name.lower() == "content-type"), None)
    if spec["json"] is not None:
        body, kind = orjson.dumps(_fill_json(spec["json"], values)), JSON
    else:
        text = spec["body"] or ""
        is_page = text.lstrip()[:14].lower().startswith(("<!doctype html", "<html"))
        kind = declared or ("text/html; charset=utf-8" if is_page else "text/plain; charset=utf-8")
        escape = html.escape if "html" in kind or "xml" in kind else _json_escape if "json" in kind else str
        body = _fill(text, values, escape).encode()
    if body and declared is None:
        headers["Content-Type"] = kind
    return Reply(spec["status"], body, headers)


def _json_escape(value: str) -> str:
    return orjson.dumps(value).decode()[1:-1]


def _fill(text: str, values: Mapping[str, str], escape: Callable[[str], str] = str) -> str:
    return _PLACEHOLDER.sub(lambda found: escape(values[found[1]]) if found[1] in values else found[0], text)


def _fill_json(content: Any, values: Mapping[str, str]) -> Any:
    if isinstance(content, str):
        return _fill(content, values)
    if isinstance(content, dict):
        return {key: _fill_json(item, values) for key, item in content.items()}
    return [_fill_json(item, values) for item in content] if isinstance(content, list) else content
