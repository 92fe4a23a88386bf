"""File locks. The system drops one when its holder dies, however that happens."""

import fcntl
import os
from contextlib import suppress

from mockservices.daemon.instance import Instance


def take(path: str) -> int:
    """Wait for the lock and return its descriptor. Closing that releases it."""
    while True:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        try:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        except FileNotFoundError:
            continue  # the folder was removed in between
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), os.stat(path)):
                return descriptor
        os.close(descriptor)  # the file was deleted while we waited, so lock the new one


def remove_if_empty(instance: Instance) -> None:
    """Remove the folder of an instance that holds no episode. The caller holds its start lock, and no server runs."""
    with suppress(OSError):
        leftovers = [instance.alive_lock, instance.socket, instance.start_lock]
        if {os.path.join(instance.path, name) for name in os.listdir(instance.path)} <= set(leftovers):
            for path in leftovers:
                with suppress(FileNotFoundError):
                    os.unlink(path)
            os.rmdir(instance.path)


def remove_if_idle(instance: Instance) -> None:
    """As `remove_if_empty`, unless a start is under way."""
    with suppress(OSError), open(instance.start_lock, "r+b") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        remove_if_empty(instance)
