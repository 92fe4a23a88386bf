"""Writing seeds that people can read and edit, and that read back exactly."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml
from tqdm import tqdm

from mockservices.common.files import write_whole
from mockservices.errors import UsageError
from mockservices.seed.dates import format_moment

_ODD_BREAKS = re.compile("[\r\x85\u2028\u2029\ufeff]")  # which YAML would change, unless they are escaped
_MIGHT_NOT_BE_TEXT = re.compile(r"(?i)[-+.]?\d[\w.:+ -]*|[-+]?\.(inf|nan)|y|n|yes|no|on|off|true|false|null|~|<<|=|")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
_VERBATIM = ("files", "env")


def tidy(data: Any, key: str = "") -> Any:
    """Return seed data with dates as text, and with no empty or false values, but for a comment's body."""
    if isinstance(data, dict):
        if key in _VERBATIM:
            return data
        return {name: tidy(value, name) for name, value in data.items() if value or name == "body"}
    if isinstance(data, list):
        return [tidy(item) for item in data]
    if isinstance(data, datetime):
        return format_moment(data)
    return str(data) if isinstance(data, str) else data


def seed_text(seed: Mapping[str, Any], progress: bool = False) -> str:
    """Return a seed as YAML."""

    def events() -> Iterator[yaml.Event]:
        yield from (yaml.StreamStartEvent(), yaml.DocumentStartEvent())
        yield from _events(seed, progress)
        yield from (yaml.DocumentEndEvent(), yaml.StreamEndEvent())

    # Events, because PyYAML's representer takes several times as long as its emitter.
    return str(yaml.emit(events(), Dumper=getattr(yaml, "CDumper", yaml.Dumper), allow_unicode=True, width=10**9))


def _events(data: Any, progress: bool, key: str = "") -> Iterator[yaml.Event]:
    if isinstance(data, Mapping):
        yield yaml.MappingStartEvent(None, None, True, flow_style=False)
        for name, value in data.items():
            yield _scalar(name)
            if isinstance(value, str):
                yield _scalar(value)
            else:
                yield from _events(value, progress, name)
        yield yaml.MappingEndEvent()
    elif isinstance(data, list):
        yield yaml.SequenceStartEvent(None, None, True, flow_style=all(isinstance(item, str | int) for item in data))
        for item in tqdm(data, "Writing", leave=False, disable=None) if progress and key == "issues" else data:
            yield from _events(item, progress)
        yield yaml.SequenceEndEvent()
    else:
        yield _scalar(data)


def _scalar(value: object) -> yaml.ScalarEvent:
    if not isinstance(value, str):
        return yaml.ScalarEvent(None, None, (True, False), "null" if value is None else str(value).lower())
    style = '"' if _ODD_BREAKS.search(value) else "|" if "\n" in value else None
    may_be_plain = not _MIGHT_NOT_BE_TEXT.fullmatch(value) or bool(_TIMESTAMP.fullmatch(value))
    return yaml.ScalarEvent(None, None, (may_be_plain, True), str(value), style=style)


def write_files(texts: Mapping[Path, str], force: bool) -> None:
    """Write each file whole or not at all. Without `force`, write none if one already holds something else."""
    contents = {path: text.encode() for path, text in texts.items()}
    try:
        for path, content in contents.items():
            if path.exists() and not path.is_file():
                raise UsageError(f"cannot write {path}: it is not a regular file.")
            if not force and path.exists() and path.read_bytes() != content:
                raise UsageError(f"{path} already exists. Choose another place, or replace it with --force.")
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path.resolve(), content)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}.") from None
