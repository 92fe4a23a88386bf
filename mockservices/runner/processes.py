"""Runs one program of a step, and passes on its output line by line."""

import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO

from mockservices.runner.failures import StepFailed

_CHUNK_BYTES = 64 * 1024
_LONGEST_LINE_BYTES = 256 * 1024
_POLL_SECONDS = 0.05
_LATE_OUTPUT_SECONDS = 0.1


def run(
    command: Sequence[str], folder: str, env: Mapping[str, str], deadline: float, on_lines: Callable[[list[str]], None]
) -> int:
    """Its exit code, or TimeoutError. What it leaves in the background lives on."""
    try:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=0,
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise StepFailed(f"Cannot start '{command[0]}' with working directory '{folder}': {cause}") from None
    assert process.stdout is not None
    try:
        _read(process, process.stdout, deadline, on_lines)
        code = process.wait(max(deadline - time.monotonic(), 0))
    except subprocess.TimeoutExpired:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        raise TimeoutError from None
    return code if code >= 0 else 128 - code


def _read(
    process: subprocess.Popen[bytes], pipe: IO[bytes], deadline: float, on_lines: Callable[[list[str]], None]
) -> None:
    unfinished, has_ended = b"", False

    def pass_on(data: bytes) -> None:
        on_lines(data.decode(errors="replace").replace("\r\n", "\n").removesuffix("\r").replace("\r", "\n").split("\n"))

    while time.monotonic() < deadline:
        if select.select([pipe], [], [], _POLL_SECONDS)[0]:
            if not (chunk := os.read(pipe.fileno(), _CHUNK_BYTES)):
                pipe.close()
                break
            lines, newline, unfinished = (unfinished + chunk).rpartition(b"\n")
            if newline:
                pass_on(lines)
            if len(unfinished) > _LONGEST_LINE_BYTES:
                pass_on(unfinished)
                unfinished = b""
        elif has_ended:
            break
        if not has_ended and process.poll() is not None:
            has_ended, deadline = True, time.monotonic() + _LATE_OUTPUT_SECONDS
    if unfinished:
        pass_on(unfinished)
    if not pipe.closed:  # a server that the step started must be able to go on writing
        with suppress(RuntimeError):  # the job is at its limit of processes
            threading.Thread(target=_discard, args=[pipe], daemon=True).start()


def _discard(pipe: IO[bytes]) -> None:
    with pipe:
        while os.read(pipe.fileno(), _CHUNK_BYTES):
            pass
