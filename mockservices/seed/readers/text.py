"""A file's text in any Unicode encoding, the limits on it, and what the two readers share."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

MAX_BYTES = 256 * 2**20  # of a file, and of its text once aliases are expanded
MAX_VALUES = 20_000_000
MAX_DEPTH = 64
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep, which is the limit."
TOO_MANY = f"holds more than {MAX_VALUES:,} values, which is the limit."

KeyPath = tuple[str | int, ...]

SURROGATE = re.compile("[\ud800-\udfff]")
_MARKS = (  # UTF-32's little-endian mark starts with UTF-16's, so it goes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Bare(str):
    """An unquoted number, boolean or null from a file. It stays as typed until a field says what it is."""

    __slots__ = ()


class UnreadableError(Exception):
    """A fault in a file past which we cannot read."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class Position:
    """The line of a value, and those of the values inside it."""

    line: int
    children: dict[str | int, "Position"] = field(default_factory=dict)

    def line_of(self, path: KeyPath) -> int:
        """Return the line of the nearest thing on `path` that the file has."""
        position = self
        for step in path:
            if step in position.children:
                position = position.children[step]
            elif step != 0:  # one value in place of a list has no index
                break
        return position.line


def read_text(path: Path) -> str:
    """Return the file's text with no byte order mark, and with \\n for each line ending."""
    too_big = UnreadableError(f"is larger than {MAX_BYTES // 2**20} MiB, which is the limit.")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise too_big
        raw = bytearray()
        with path.open("rb") as file:  # a pipe has no size to ask for
            while chunk := file.read(2**20):
                raw += chunk
                if len(raw) > MAX_BYTES:
                    raise too_big
    except OSError as error:
        raise UnreadableError(f"cannot be read: {error.strerror}.") from None
    encoding = _encoding_of(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"byte 0x{raw[error.start]:02x} is not valid {encoding.upper()}. Save the file as UTF-8."
        raise UnreadableError(message, line) from None
    # Ctrl-Z ends a file that was joined with `copy` on Windows.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(raw: bytearray) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    if len(raw) >= 2 and raw[:2].count(0) == 1:  # UTF-16 with no mark: our files start with an ASCII character
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    return "utf-8"


def check_shape(data: object) -> None:
    """Refuse data that is too deep or too large, as a structure that contains itself is, or that is not Unicode."""
    level, seen = [data], 0
    for _ in range(MAX_DEPTH + 1):
        inner: list[object] = []
        for value in level:
            if isinstance(value, str):
                if not value.isascii() and SURROGATE.search(value):
                    raise UnreadableError(f"the text {value[:40]!r} holds half of a surrogate pair: no character.")
            elif isinstance(value, list | tuple):
                inner.extend(value)
            elif isinstance(value, Mapping):
                inner.extend(value)
                inner.extend(value.values())
            if seen + len(inner) > MAX_VALUES:
                raise UnreadableError(TOO_MANY)
        if not inner:
            return
        level, seen = inner, seen + len(inner)
    raise UnreadableError(TOO_DEEP)
