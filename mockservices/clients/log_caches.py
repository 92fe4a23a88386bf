"""gh keeps a run's log on disk, by the run's id and start time. Both repeat from one episode to the next, so gh would
show another episode's log without asking the world. A world with CI therefore has cache folders of its own.
"""

import os
from contextlib import suppress
from pathlib import Path

_TEMPORARY, _CACHE = "tmp", "cache"  # older releases of gh use the first


def variables(folder: Path) -> dict[str, str]:
    return {"TMPDIR": str(folder / _TEMPORARY), "XDG_CACHE_HOME": str(folder / _CACHE)}


def prepare(folder: Path) -> None:
    """Make the folders, with no log in them. The user's other caches stay in reach, by links."""
    for name in (_TEMPORARY, _CACHE):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for log in (*folder.glob(f"{_TEMPORARY}/gh-cli-cache/run-log-*"), *folder.glob(f"{_CACHE}/gh/run-log-*")):
        with suppress(OSError):
            log.unlink()
    for cache in Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")).glob("*"):
        if cache.name != "gh":
            with suppress(OSError):
                (folder / _CACHE / cache.name).symlink_to(os.path.realpath(cache))
