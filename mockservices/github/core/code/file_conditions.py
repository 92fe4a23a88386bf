"""Conditions on the files of a commit, as seeds write them."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from mockservices.common.patterns import fits_glob, lines_with
from mockservices.github.gitstore.memo import MEMO
from mockservices.github.gitstore.store import Store

MAX_PLACES = 10
_BYTES_OF_A_PLACE = 300


class Place(NamedTuple):
    path: str
    line: int


def holds(objects: Store, sha: str, glob: str, matches: str | None, lacks: str | None) -> bool:
    """Some file that fits `glob` has `matches`, and none has `lacks`. With neither, some file fits."""
    return bool(places(objects, sha, glob, matches, lacks))


def places(objects: Store, sha: str, glob: str, matches: str | None, lacks: str | None) -> tuple[Place, ...]:
    """The first places that make the condition hold. What is lacking has no line, so it is put at the top of a file."""

    def compute() -> tuple[Place, ...]:
        files = {path: blob for path, blob in _files(objects, sha).items() if fits_glob(path, glob)}
        if lacks is not None and any(_matching(objects, files, lacks)):
            return ()
        if matches is not None:
            return tuple(islice(_matching(objects, files, matches), MAX_PLACES))
        if lacks is not None:
            return (Place(next(iter(files)) if len(files) == 1 else glob, 1),)
        return tuple(Place(path, 1) for path in islice(files, MAX_PLACES))

    key = ("condition", objects.tree(sha), glob, matches, lacks)
    return MEMO.get(key, compute, lambda found: len(found) * _BYTES_OF_A_PLACE)


def moved_places(
    objects: Store, sha: str, glob: str, matches: str, lacks: str | None, earlier: tuple[tuple[str, str], ...]
) -> tuple[Place, ...]:
    """The places in files that were renamed out of `glob`. `earlier` has the commits and paths that were at fault."""

    def compute() -> tuple[Place, ...]:
        files, moved = _files(objects, sha), dict[str, str]()
        outside = {path: blob for path, blob in files.items() if not fits_glob(path, glob)}
        for commit, old_path in earlier:
            if old_path not in files and fits_glob(old_path, glob):
                new = {path: outside[path] for path in outside.keys() - _files(objects, commit).keys()}
                if any(_matching(objects, new, matches)):  # which is rare, and saves running git
                    changes = objects.diff(commit, sha).files
                    moved |= {each.path: each.sha for each in changes if each.old_path == old_path and each.path in new}
        if lacks is not None and any(_matching(objects, moved, lacks)):
            return ()
        return tuple(islice(_matching(objects, moved, matches), MAX_PLACES))

    key = ("moved", objects.tree(sha), glob, matches, lacks, earlier)
    return MEMO.get(key, compute, lambda found: (len(found) + len(earlier)) * _BYTES_OF_A_PLACE) if earlier else ()


def _files(objects: Store, sha: str) -> dict[str, str]:
    return {entry.path: entry.sha for entry, _ in objects.files(sha) if entry.kind == "blob"}


def _matching(objects: Store, files: Mapping[str, str], pattern: str) -> Iterator[Place]:
    lines: dict[str, list[int]] = {}  # by blob, since a tree can hold one large file many times
    for path, blob in files.items():
        if blob not in lines:
            lines[blob] = lines_with(pattern, objects.blob(blob), MAX_PLACES)
        yield from (Place(path, line) for line in lines[blob])
