"""The file patterns of `hashFiles`, artifacts and caches."""

import glob
import hashlib
import os
from collections.abc import Iterable


def lines_of(text: str) -> list[str]:
    return [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]


def absolute(pattern: str, workspace: str) -> str:
    return os.path.normpath(os.path.join(workspace, os.path.expanduser(pattern)))


def matching(patterns: Iterable[str], workspace: str, *, with_folders: bool = False) -> list[str]:
    """A folder stands for all that it holds, and a pattern with `!` takes back what earlier ones gave."""
    found: set[str] = set()
    for pattern in patterns:
        paths = set()
        for match in glob.glob(absolute(pattern.removeprefix("!"), workspace), recursive=True, include_hidden=True):
            if (match := os.path.normpath(match)) not in paths:
                paths.add(match)
                for parent, folders, files in os.walk(match):
                    paths.update(os.path.join(parent, name) for name in (*folders, *files))
        found = found - paths if pattern.startswith("!") else found | paths
    return sorted(found if with_folders else filter(os.path.isfile, found), key=lambda path: path.split("/"))


def hash_files(patterns: Iterable[str], workspace: str) -> str:
    paths = [path for path in matching(patterns, workspace) if path.startswith(f"{workspace}/")]
    total = hashlib.sha256()
    for path in paths:
        with open(path, "rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest() if paths else ""
