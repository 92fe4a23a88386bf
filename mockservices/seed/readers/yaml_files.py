"""YAML, built straight from the parser's events.

PyYAML's own loaders turn `no` into False and `1.10` into 1.1, keep the last of two equal keys, and take several times
as long. Here no tag constructs anything, and aliases are measured without being expanded.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

from mockservices.seed.readers.text import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_VALUES,
    TOO_DEEP,
    TOO_MANY,
    Bare,
    Position,
    UnreadableError,
)
from mockservices.seed.readers.yaml_hints import explain, find_cut

MAX_ALIAS_GROWTH = 100  # times the values that are written out
_FREE_ALIAS_VALUES = 100_000

_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_LOOKS_TYPED = re.compile(r"-?\d[\d.eE+-]*|true|True|TRUE|false|False|FALSE").fullmatch
_COMMENT = re.compile(r"[ \t]*(?:\n[ \t]+)?#.*").match
_CORE = "tag:yaml.org,2002:"
_TEXT_TAGS = frozenset({"!", _CORE + "str"})
_TAGS = _TEXT_TAGS | {_CORE + name for name in ("int", "float", "bool", "null", "timestamp", "map", "seq", "merge")}


def _events(text: str) -> Iterator[Any]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    return iter(loader.get_event, None)


def parse_yaml(text: str, notes: list[tuple[int, str]]) -> Any:
    """Return the document in `text`. Mistakes that we can read past go to `notes`, each with its line."""
    try:
        return _Builder(text, notes).document()
    except yaml.YAMLError as error:
        raise explain(error, text) from None


class _Builder:
    def __init__(self, text: str, notes: list[tuple[int, str]]) -> None:
        self.text = text
        self.notes = notes
        self.events = _events(text)
        self.anchors: dict[str, tuple[Any, int, int, int]] = {}  # value, count of values, characters, height
        self.written = self.aliased = self.aliased_characters = self.deepest = 0
        self.reached = 0  # where the last finished value ends

    def document(self) -> Any:
        found = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self.value(event, 0, "", "")) is not None:
                if found is not None:
                    raise UnreadableError(
                        "a second document starts here. A seed is one: remove the '---'.", _line(event)
                    )
                found = value
        return found

    def value(self, event: Any, depth: int, key: str, outer_key: str) -> Any:
        """Build the value that starts at `event`. `key` and `outer_key` are the two nearest keys above it."""
        kind = type(event)
        if kind is AliasEvent:
            return self.alias(event, depth)
        if event.anchor is not None:
            return self.anchored(event, depth, key, outer_key)
        if event.tag is not None and event.tag not in _TAGS:
            tag = event.tag.replace(_CORE, "!!")
            raise UnreadableError(
                f"a seed takes no tag such as {tag!r}. If it is text, put it in quotes.", _line(event)
            )
        self.written += 1
        if self.written > MAX_VALUES:
            raise UnreadableError(TOO_MANY, _line(event))
        if kind is ScalarEvent:
            return self.scalar(event, key, outer_key)
        if depth >= MAX_DEPTH:
            raise UnreadableError(TOO_DEEP, _line(event))
        if depth >= self.deepest:
            self.deepest = depth + 1
        if kind is MappingStartEvent:
            return self.mapping(depth + 1, key)
        items = []
        for inner in self.events:
            if type(inner) is SequenceEndEvent:
                self.reached = _end(inner)
                break
            item = self.value(inner, depth + 1, key, outer_key)
            items.append(Bare("null") if item is None and getattr(inner, "value", "") == "null" else item)
        return items

    def scalar(self, event: Any, key: str, outer_key: str) -> str | None:
        text: str = event.value
        if event.style:
            return text
        if (comment := _COMMENT(self.text, event.end_mark.index)) and (
            cut := find_cut(comment[0], text, key, outer_key)
        ):
            self.notes.append((event.end_mark.line + 1, cut))
            return text + comment[0].rstrip() if text else comment[0].strip()
        if event.tag in _TEXT_TAGS:
            return text
        if not text and outer_key == "files":
            return Bare("")  # an empty file, or in a commit perhaps a deleted one
        if text in _NULLS:
            return text if text and key == "title" and outer_key in ("issues", "pulls", "milestones") else None
        return Bare(text) if _LOOKS_TYPED(text) else text

    def mapping(self, depth: int, outer_key: str) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        events = self.events
        for event in events:
            if type(event) is MappingEndEvent:
                self.reached = _end(event)
                break
            is_simple = type(event) is ScalarEvent and event.anchor is None and event.tag is None
            key = event.value if is_simple else self.value(event, depth, "", "")
            if not isinstance(key, str):
                raise UnreadableError("a key must be text. Put a value that starts with '{{' in quotes.", _line(event))
            value = self.value(next(events), depth, key, outer_key)
            if key == "<<" and not getattr(event, "style", None):
                for source in value if isinstance(value, list) else [value]:
                    if not isinstance(source, dict):
                        raise UnreadableError("'<<' takes a mapping, or a list of them.", _line(event))
                    merged = source | merged
            elif key in mapping:
                self.notes.append(
                    (_line(event), f"the key {key!r} is repeated. Keep one, or start a new item with '-'.")
                )
            else:
                mapping[key] = value
        return merged | mapping if merged else mapping

    def anchored(self, event: Any, depth: int, key: str, outer_key: str) -> Any:
        name, event.anchor = event.anchor, None
        values, characters, deepest = self.written + self.aliased, self.aliased_characters, self.deepest
        self.deepest = depth
        value = self.value(event, depth, key, outer_key)
        if type(event) is ScalarEvent:
            self.reached = _end(event)
        self.anchors[name] = (
            value,
            self.written + self.aliased - values,
            self.aliased_characters - characters + self.reached - event.start_mark.index,
            self.deepest - depth,
        )
        self.deepest = max(deepest, self.deepest)
        return value

    def alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            message = f"no finished anchor &{event.anchor} comes before this alias. If it is text, put it in quotes."
            raise UnreadableError(message, _line(event))
        value, values, characters, height = self.anchors[event.anchor]
        self.written += 1
        self.aliased += values
        self.aliased_characters += characters
        self.deepest = max(self.deepest, depth + height)
        if self.deepest > MAX_DEPTH:
            raise UnreadableError(TOO_DEEP, _line(event))
        allowed = min(_FREE_ALIAS_VALUES + MAX_ALIAS_GROWTH * self.written, MAX_VALUES - self.written)
        if self.aliased > allowed or self.aliased_characters > MAX_BYTES:
            message = f"aliases expand this file past the limit: {MAX_ALIAS_GROWTH} times its values, or 256 MiB."
            raise UnreadableError(message, _line(event))
        return value


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _end(event: Any) -> int:
    return int(event.end_mark.index)


def yaml_positions(text: str) -> Position:
    """Return the positions in a document that `parse_yaml` has accepted."""
    events = _events(text)
    anchors: dict[str, Position] = {}

    def position_of(event: Any, line: int) -> Position:
        if type(event) is AliasEvent:
            return Position(line, anchors[event.anchor].children if event.anchor in anchors else {})
        position = Position(line)
        children = position.children
        if type(event) is SequenceStartEvent:
            while type(inner := next(events)) is not SequenceEndEvent:
                children[len(children)] = position_of(inner, _line(inner))
        elif type(event) is MappingStartEvent:
            while type(key := next(events)) is not MappingEndEvent:
                value = position_of(next(events), _line(key))
                if (name := getattr(key, "value", "")) != "<<":
                    children[name] = value
                    continue
                for source in value.children.values() if 0 in value.children else [value]:
                    children.update(source.children | children)
        if event.anchor:
            anchors[event.anchor] = position
        return position

    documents = (position_of(event, _line(event)) for event in events if isinstance(event, yaml.NodeEvent))
    return next((position for position in documents if position.children), Position(1))
