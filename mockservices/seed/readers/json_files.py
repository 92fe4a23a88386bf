"""JSON: one value or several back to back, which covers JSON Lines and `gh api --paginate`."""

import json
import re
from collections.abc import Callable
from typing import Any

from mockservices.seed.readers.text import (
    MAX_DEPTH,
    SURROGATE,
    TOO_DEEP,
    TOO_MANY,
    Position,
    UnreadableError,
    check_shape,
)

_GAP = re.compile(r"[\s\ufeff]*")  # files joined with `cat` keep their byte order marks
_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}\n]|[^\s\ufeff\[\]{},:"]+')


def parse_json(text: str, notes: list[tuple[int, str]], number: Callable[[str], Any] | None = None) -> list[Any]:
    """Return the values in `text`, adding each repeated key to `notes`. `number` receives numbers as typed."""
    repeats = False

    def to_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        mapping = dict(pairs)
        repeats = repeats or len(mapping) < len(pairs)
        return mapping

    decoder = json.JSONDecoder(object_pairs_hook=to_dict, parse_int=number, parse_float=number, parse_constant=number)
    values, at = [], 0
    try:
        while (gap := _GAP.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            check_shape(value)
            values.append(value)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"not valid JSON: {_cause(error)}", error.lineno) from None
    except RecursionError:
        raise UnreadableError(TOO_DEEP, _first_line(text, too_deep=True)) from None
    except UnreadableError as error:
        if str(error) != TOO_MANY:
            error.line = _first_line(text, too_deep=str(error) == TOO_DEEP)
        raise
    except ValueError:
        raise UnreadableError("holds a number with thousands of digits.") from None
    if repeats:
        json_positions(text, notes)
    return values


def _first_line(text: str, *, too_deep: bool) -> int | None:
    """Return the line of the first value that is too deep, or else of the first half of a surrogate pair."""
    depth = 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > MAX_DEPTH if too_deep else "\\u" in token and SURROGATE.search(json.loads(token)):
            return text.count("\n", 0, match.start()) + 1
    return None


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 200].lstrip()
    if not rest or (error.msg.startswith("Unterminated") and "\n" not in error.doc[error.pos :].rstrip()):
        return "the file ends in the middle of a value. Was it cut short?"
    if rest.startswith(("//", "/*", "#")):
        return "it has no comments. Remove this one."
    if rest.startswith("```"):
        return "remove the ``` lines around it."
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return "remove the comma before the closing bracket."
    if rest[0] == "\x1b":
        return "it holds terminal colours. Save it again with NO_COLOR=1."
    return f"{error.msg.removesuffix(' at').lower()} at column {error.colno}, where it has {rest[:20]!r}."


def json_positions(text: str, notes: list[tuple[int, str]]) -> Position:
    """Return the positions of the values in valid JSON text, as children 0, 1, ... of the result."""
    root = Position(1)
    open_values = [(root, False)]
    awaiting_value: Position | None = None
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        parent, is_object = open_values[-1]
        if token == "\n":
            line += 1
        elif token in ("]", "}"):
            open_values.pop()
        elif is_object and awaiting_value is None:
            key = json.loads(token)
            if key in parent.children:
                notes.append((line, f"the key {key!r} is repeated (first on line {parent.children[key].line})."))
            awaiting_value = parent.children[key] = Position(line)
        else:
            position = awaiting_value or parent.children.setdefault(len(parent.children), Position(line))
            awaiting_value = None
            if token in ("[", "{"):
                open_values.append((position, token == "{"))
    return root
