"""Conditions on the files of a commit, as seeds write them."""

from mockservices.common.patterns import fits_glob, is_found
from mockservices.github.gitstore.memo import MEMO
from mockservices.github.gitstore.store import Store


def holds(objects: Store, sha: str, glob: str, matches: str | None, lacks: str | None) -> bool:
    """Some file that fits `glob` has `matches`, and none has `lacks`. With neither, some file fits."""

    def compute() -> bool:
        blobs = {entry.sha for entry, _ in objects.files(sha) if entry.kind == "blob" and fits_glob(entry.path, glob)}

        def any_has(pattern: str) -> bool:
            return any(is_found(pattern, objects.blob(blob)) for blob in blobs)

        if matches is None and lacks is None:
            return bool(blobs)
        return (matches is None or any_has(matches)) and (lacks is None or not any_has(lacks))

    return MEMO.get(("condition", objects.tree(sha), glob, matches, lacks), compute)
