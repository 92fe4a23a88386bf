"""Running a program in a world's environment."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any

from mockservices.errors import UsageError


def run_program(
    command: Sequence[str | os.PathLike[str]], variables: Mapping[str, str], options: dict[str, Any]
) -> subprocess.CompletedProcess[str]:
    """`options` are those of `subprocess.run`. By default the output is captured as text, and there is no input."""
    if not command or not all(isinstance(word, str | os.PathLike) for word in command):
        raise UsageError('Give run() a program and its arguments as separate texts: run("gh", "issue", "view", "1").')
    environment = {**os.environ, **variables}
    defaults: dict[str, Any] = {"text": True, "errors": "replace"} if options.get("text", True) else {}
    if options.pop("capture_output", True):
        defaults |= {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    if options.get("input") is None:
        defaults["stdin"] = subprocess.DEVNULL
    return subprocess.run(command, env=environment, **defaults | options)
