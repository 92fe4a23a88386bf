"""YAML 1.2 as GitHub reads it: `on` is text, `3.10` is a number, no key is repeated, and `<<` merges nothing.

An agent wrote the file, so its size and depth are bounded, and an alias counts as all that it stands for.
"""

import math
import re
from typing import Any, NamedTuple

import yaml

from mockservices.github.workflows.expressions.values import plain_number, to_number

MAX_BYTES = 256 * 1024
MAX_VALUES = 20_000
MAX_DEPTH = 32

Place = tuple[str | int, ...]  # the keys and positions that lead to a value

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_IS_NUMBER = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|0x[0-9a-fA-F]+|0o[0-7]+").fullmatch
_TAGS = {f"tag:yaml.org,2002:{name}": name for name in ("str", "int", "float", "bool", "null", "map", "seq")}


class Invalid(Exception):
    """A mistake in a workflow or an action, in words for whoever wrote it."""

    def __init__(self, message: str, place: Place = (), position: tuple[int, int] | None = None) -> None:
        super().__init__(f"(Line: {position[0]}, Col: {position[1]}): {message}" if position else message)
        self.message, self.place = message, place


class OverLimit(Invalid):
    """GitHub might accept it: the limit is ours."""


class Document(NamedTuple):
    value: Any
    positions: dict[Place, tuple[int, int]]  # line and column

    def located(self, error: Invalid) -> Invalid:
        places = (error.place[:length] for length in range(len(error.place), -1, -1))
        return type(error)(error.message, error.place, next(filter(None, map(self.positions.get, places)), None))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise OverLimit(f"The file is larger than {MAX_BYTES // 1024} KiB")


def load(content: bytes) -> Document:
    check_size(len(content))
    try:
        return _Reader(content.decode("utf-8-sig", errors="replace")).document()
    except yaml.MarkedYAMLError as error:
        position = (mark.line + 1, mark.column + 1) if (mark := error.problem_mark) else None
        raise Invalid(f"You have an error in your yaml syntax: {error.problem}", (), position) from None
    except (yaml.YAMLError, ValueError):
        raise Invalid("You have an error in your yaml syntax: a character is not allowed") from None


class _Reader:
    def __init__(self, text: str) -> None:
        self.next_event = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text).get_event
        self.positions: dict[Place, tuple[int, int]] = {}
        self.anchors: dict[str, Any] = {}
        self.values = self.characters = 0

    def document(self) -> Document:
        found: list[Any] = []
        for event in iter(self.next_event, None):
            if isinstance(event, yaml.NodeEvent):
                if found:
                    raise _invalid("Expected one YAML document", event)
                found.append(self.value(event, ()))
        return Document(found[0] if found else None, self.positions)

    def value(self, event: Any, place: Place) -> Any:
        self.positions.setdefault(place, _position(event))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise _invalid(f"Unknown anchor '{event.anchor}'", event)
            self.count(self.anchors[event.anchor], len(place), event)
            return self.anchors[event.anchor]
        if event.tag not in (None, "!", *_TAGS):
            raise _invalid(f"Unexpected tag '{event.tag}'", event)
        self.count(getattr(event, "value", None), len(place), event)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            is_text = _TAGS.get(event.tag, "str") == "str" if event.tag else event.style
            value = event.value.encode().decode() if is_text else _plain(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(inner := self.next_event(), yaml.SequenceEndEvent):
                value.append(self.value(inner, (*place, len(value))))
        else:
            value = self.mapping(place)
        if event.anchor is not None:
            self.anchors[event.anchor] = value
        return value

    def mapping(self, place: Place) -> dict[str, Any]:
        mapping, seen = {}, set()
        while not isinstance(key := self.next_event(), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise _invalid("A key must be a text", key)
            if key.value in seen:
                raise _invalid(f"'{key.value}' is already defined", key)
            seen.add(key.value)
            self.characters += len(key.value.encode())
            self.positions[*place, key.value] = _position(key)
            mapping[key.value] = self.value(self.next_event(), (*place, key.value))
        return mapping

    def count(self, value: Any, depth: int, event: Any) -> None:
        self.values += 1
        self.characters += len(value) if isinstance(value, str) else 0
        if depth > MAX_DEPTH:
            raise OverLimit(f"The file is nested more than {MAX_DEPTH} deep", (), _position(event))
        if self.values > MAX_VALUES or self.characters > 2 * MAX_BYTES:
            limit = f"{MAX_VALUES:,} values or {MAX_BYTES // 512} KiB of text"
            raise OverLimit(f"The file holds more than {limit}", (), _position(event))
        if isinstance(value, dict):
            self.characters += sum(map(len, value))
        for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            self.count(item, depth + 1, event)


def _plain(text: str) -> Any:
    if _IS_NUMBER(text) and math.isfinite(number := to_number(text)):
        return plain_number(number)
    return _WORDS.get(text, text)


def _position(event: Any) -> tuple[int, int]:
    return event.start_mark.line + 1, event.start_mark.column + 1


def _invalid(message: str, event: Any) -> Invalid:
    return Invalid(message, (), _position(event))
