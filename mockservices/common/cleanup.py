"""Freeing files when their owner is collected, or at exit."""

import os
import weakref
from collections.abc import Callable


def when_unused(owner: object, free: Callable[[], object]) -> None:
    """A forked child has a copy of the owner, but the files are still its parent's."""
    pid = os.getpid()
    weakref.finalize(owner, lambda: os.getpid() == pid and free())
