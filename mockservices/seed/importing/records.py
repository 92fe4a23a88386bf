"""The objects in gh's output, however they are wrapped, under one spelling of their keys."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from mockservices.seed.mistakes import Origin, Report
from mockservices.seed.readers.json_files import json_positions, parse_json
from mockservices.seed.readers.text import Bare, KeyPath, UnreadableError, read_text

_NO_DATE = "0001-01-01T00:00:00Z"  # how gh prints a date that is not set
_ITEM_URL = re.compile(r"/([^/]+/[^/]+)/(issues|pulls?)/(\d+)/?(?:#.*)?$")
_OWN_KEYS = frozenset({"title", "number", "body", "color"})


@dataclass
class Record:
    """One object of a file. Its keys are in snake case, and it has no empty values."""

    fields: dict[str, Any]
    origin: Origin
    path: KeyPath
    used: set[str]

    def take(self, *keys: str) -> Any:
        """Return the first of `keys` that has a value, and count them all as kept."""
        self.used.update(keys)
        return next((self.fields[key] for key in keys if key in self.fields), None)

    def address(self) -> tuple[str, bool, int] | None:
        """Return the repository, whether it is a pull request, and the number, as this record's URLs give them."""
        for key in ("html_url", "url", "issue_url", "pull_request_url"):
            if match := _ITEM_URL.search(str(self.fields.get(key, ""))):
                return match[1].lower(), match[2] != "issues", int(match[3][:12])
        return None

    def report(self, message: str, key: str | int = "") -> Report:
        first, *rest = str(key).split("_")
        spellings = (key, first + "".join(map(str.title, rest)))
        line = max(self.origin.line_of((*self.path, spelling)) or 0 for spelling in spellings)
        return Report(self.origin.name, line, message)


def read_records(path: Path, reports: list[Report]) -> list[Record]:
    """Return a file's objects. What is wrong with it goes to `reports`."""
    notes: list[tuple[int, str]] = []
    try:
        text = read_text(path)
        values = parse_json(text, notes, Bare)
        if not values:
            raise UnreadableError("is empty. Did the gh command fail?")
    except UnreadableError as error:
        reports.append(Report(str(path), error.line, str(error)))
        return []
    reports += (Report(str(path), line, message) for line, message in notes)
    return list(_unwrap(values, Origin(str(path), lambda: json_positions(text, [])), (), reports))


def _unwrap(value: Any, origin: Origin, path: KeyPath, reports: list[Report]) -> Iterator[Record]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _unwrap(item, origin, (*path, index), reports)
    elif not isinstance(value, dict):
        if value is not None:
            reports.append(Report(origin.name, origin.line_of(path), f"expected an object, not {value!r}."))
    elif value.get("errors") or ("message" in value and "documentation_url" in value):
        message = f"this is an error from GitHub, not data: {value.get('message') or value['errors']}"
        reports.append(Report(origin.name, origin.line_of(path), message))
    elif inner := _wrapped(value):
        for key in inner:
            yield from _unwrap(value[key], origin, (*path, key), reports)
    else:
        yield Record(_tidied(value), origin, path, set())


def _wrapped(value: dict[str, Any]) -> list[str]:
    """Return the keys that lead on to records, if this is a search result, a GraphQL answer or the like."""
    if any(key.lower() in _OWN_KEYS for key in value):
        return []
    leads = {
        "items",
        "value",
        "data",
        "repository",
        "search",
        "issues",
        "pulls",
        "pullRequests",
        "nodes",
        "edges",
        "node",
    }
    return [key for key in value if key in leads and isinstance(value[key], list | dict)]


def _tidied(value: Any) -> Any:
    if isinstance(value, list):
        return [_tidied(item) for item in value if item is not None]
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("nodes"), list):
        return _tidied(value["nodes"])
    fields = {}
    for key, item in value.items():
        name = _snake_case(key)
        if item is None and name in ("author", "user"):
            fields[name] = {"login": ""}  # a deleted account
        elif (item := _tidied(item)) not in (None, "", [], {}, _NO_DATE) or name == "login":
            fields[name] = item
    return fields


@lru_cache(maxsize=1024)
def _snake_case(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key.strip()).lower()
