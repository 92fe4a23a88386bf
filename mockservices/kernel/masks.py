"""Finding secret values in text, in the spellings that requests give them, and putting a name in their place."""

import base64
import json
import os
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, quote_plus

from mockservices.kernel.content import ContentStore

MIN_LENGTH = 6  # a shorter value is part of ordinary text, where its mask would only show what it is
_MIN_LINE_LENGTH = 16
_MAX_LINES = 100
_SALT_BYTES = 16
_GO_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&\u2028\u2029"}  # as gh writes JSON


def put_salted(content: ContentStore, data: bytes) -> str:
    """Store it under a digest from which it cannot be guessed, however short it is."""
    return content.put(os.urandom(_SALT_BYTES) + data)


def get_salted(content: ContentStore, digest: str) -> bytes:
    return content.get(digest)[_SALT_BYTES:]


class Masks:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}  # of the secret, by each spelling of its value

    def __len__(self) -> int:
        return len(self._names)

    def add(self, name: str, value: bytes) -> None:
        for spelling in _spellings(value):
            self._names.setdefault(spelling, name)

    def text(self, text: str) -> str:
        """Matches that overlap get one mask, so that one secret cannot be used to lay part of another bare."""
        if len(text) < MIN_LENGTH:
            return text
        matches = []
        for spelling in [each for each in tuple(self._names) if each in text]:
            start = text.find(spelling)
            while start >= 0:
                matches.append((start, -len(spelling), self._names[spelling]))
                start = text.find(spelling, start + len(spelling))
        parts, position = [], 0
        for start, minus_length, name in sorted(matches):
            if start >= position:
                parts += [text[position:start], f"[secret {name}]"]
            position = max(position, start - minus_length)
        return "".join([*parts, text[position:]])

    def data(self, data: bytes) -> bytes:
        return self.text(data.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def within(self, value: Any) -> Any:
        """Mask every text in a JSON value, keys too. Lists and mappings keep their types."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return type(value)({self.within(key): self.within(item) for key, item in value.items()})
        return type(value)(map(self.within, value)) if isinstance(value, list | tuple) else value

    def fields(self, fields: Any) -> Any:
        """Mask the values of a mapping whose keys are our own words."""
        return type(fields)({key: self.within(value) for key, value in fields.items()})

    def occurring_in(self, line: bytes) -> "Masks":
        """The masks that a line of JSON needs. Few lines need any."""
        found, text = Masks(), line.decode()
        for spelling, name in tuple(self._names.items()):
            if (spelling if spelling.isalnum() else _in_json(spelling)) in text:
                found._names[spelling] = name
        return found


def _in_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _spellings(value: bytes) -> Iterator[str]:
    value = value.strip()  # a shell drops the last newline of a file
    text = value.decode(errors="replace")
    if len(text) < MIN_LENGTH:
        return
    escaped = _in_json(text)
    yield from (text, escaped, escaped.translate(_GO_ESCAPES), json.dumps(text)[1:-1])
    yield from (quote(value), quote(value, safe=""), quote(value, safe="/!$&'()*+,;=:@"), quote_plus(value))
    yield base64.b64encode(value).decode().rstrip("=")
    for offset in range(3):  # within a longer text, as in a file sent to the API: the part that no neighbour changes
        encoded = base64.b64encode(bytes(offset) + value).decode()
        yield encoded[(offset * 8 + 5) // 6 : (offset + len(value)) * 8 // 6]
    # A patch or a quotation puts a sign before each line of a key.
    lines = [line.strip() for line in text.splitlines()]
    yield from [line for line in lines if len(line) >= _MIN_LINE_LENGTH][:_MAX_LINES]
