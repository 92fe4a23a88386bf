"""Telling a record from other files, and writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from mockservices.common.files import Replacing
from mockservices.errors import MockServicesError

_ZIP_START = b"PK\x03\x04"


def looks_like_record(path: str | os.PathLike[str]) -> bool:
    """Also for a truncated one, which then gets a record's error rather than YAML's."""
    if not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            return file.read(4) == _ZIP_START or os.fspath(path).endswith(".record")
    except OSError:
        return False


@contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    """A file that takes `target`'s place once the block has ended well."""
    if target.exists() and not target.is_file():
        raise MockServicesError(f"Cannot write {target}: it is a folder or a device. Name a file.")
    place = target.resolve()
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        with Replacing(place, durable=True) as file:
            yield file
    except OSError as error:
        raise MockServicesError(f"Cannot write {target}: {error.strerror or error}.") from error
