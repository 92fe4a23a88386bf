"""Temporary folders that do not outlive their process for long, however it ends.

A process keeps all of them in one folder, and holds a lock there. The system drops the lock when the process and its
forks have died, and the next process that needs a folder then removes theirs. A pid would prove nothing: pids are
reused, and containers may share a temporary folder.
"""

import atexit
import fcntl
import os
import shutil
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

SWEEPER = "mockservices-sweeper"
_PREFIX = "mockservices-"
_LOCK = "owner.lock"
_guard = threading.Lock()
_owned: dict[str, tuple[str, int]] = {}  # for each temporary folder, ours within it and its lock


def scratch_folder(under: str | None = None) -> Path:
    """A new, private folder, with no symlink in its path. Its parent is this process's too."""
    under = under or tempfile.gettempdir()
    with _guard:
        if under in _owned:
            try:
                return Path(tempfile.mkdtemp(prefix="", dir=_owned[under][0]))
            except FileNotFoundError:  # something has emptied the temporary folder
                os.close(_owned.pop(under)[1])
        _owned[under] = _claim(under)
        threading.Thread(target=sweep, args=[under], name=SWEEPER, daemon=True).start()
        return Path(tempfile.mkdtemp(prefix="", dir=_owned[under][0]))


@atexit.register
def release() -> None:
    """Remove all the folders of this process."""
    with _guard:
        while _owned:
            folder, lock = _owned.popitem()[1]
            _remove(folder)
            os.close(lock)


def sweep(under: str) -> None:
    ours = {os.path.basename(folder) for folder, _ in tuple(_owned.values())}  # on NFS, our own lock would not stop us
    with suppress(OSError):
        for name in os.listdir(under):
            if name.startswith(_PREFIX) and name not in ours:
                remove_if_abandoned(os.path.join(under, name))


def remove_if_abandoned(folder: str) -> None:
    """Remove a process's folder if it is this user's, and its lock is there and free."""
    with suppress(OSError):
        if os.lstat(folder).st_uid == os.getuid() and not os.path.islink(folder):
            lock = os.open(os.path.join(folder, _LOCK), os.O_RDWR | os.O_NOFOLLOW)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                _remove(folder)
            finally:
                os.close(lock)


def _claim(under: str) -> tuple[str, int]:
    folder = os.path.realpath(tempfile.mkdtemp(prefix=_PREFIX, dir=under))
    try:
        lock, unnamed = tempfile.mkstemp(dir=folder)
    except OSError:
        os.rmdir(folder)
        raise
    with suppress(OSError):  # where files cannot be locked, the folder is never swept
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.rename(unnamed, os.path.join(folder, _LOCK))  # so no sweep sees it before it is held
    return folder, lock


def _remove(folder: str) -> None:
    """The lock is removed last, so that the next sweep finishes a removal that was interrupted."""
    with suppress(OSError):
        for name in os.listdir(folder):
            shutil.rmtree(os.path.join(folder, name), ignore_errors=True)
    shutil.rmtree(folder, ignore_errors=True)


def _disown() -> None:
    """A forked child keeps its parent's locks, since it may read those folders, but makes and removes only its own."""
    global _guard
    _guard = threading.Lock()
    _owned.clear()


os.register_at_fork(after_in_child=_disown)
