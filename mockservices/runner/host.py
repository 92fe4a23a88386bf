"""Runs a job with no sandbox. This process stays outside the job, to end all that the job has started."""

import ctypes
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress

from mockservices.runner import job

_PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    """The job lasts until the standard input has a byte or ends, as it does when the world is killed."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans become our children, daemons too
    if os.fork() == 0:
        job.main()
        return
    os.close(int(sys.argv[1]))
    with suppress(OSError):
        os.read(0, 1)
    with suppress(ChildProcessError):
        while True:
            for child in _children():
                with suppress(ProcessLookupError, PermissionError):
                    os.kill(child, signal.SIGKILL)
            os.wait()


def _children() -> Iterator[int]:
    for name in filter(str.isdecimal, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
            if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                yield int(name)
