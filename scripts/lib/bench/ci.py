"""What CI adds to a push, a workflow beside nektos/act, and what a world without CI pays."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import mockservices
from mockservices.kernel.journal import Journal
from scripts.lib.bench.measuring import Row, in_a_new_process, medians, milliseconds

REPO = "acme/shop"
WORKFLOW = """
on: push
jobs:
  hello:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: echo hello
"""
RULE = {"name": "lint", "fails_if": {"path": "*.py", "matches": "^import pdb"}}
CI_MODULES = tuple(f"mockservices.{name}" for name in ("runner", "worlds.jobs", "github.ci", "github.workflows"))
# It times act from inside a network that has only loopback, so the making of that network is not counted.
TIME_ACT = """
import subprocess, time
start = time.perf_counter()
options = "-P ubuntu-latest=-self-hosted --no-cache-server --artifact-server-addr 127.0.0.1".split()
said = subprocess.run(["act", "push", *options], check=True, capture_output=True, text=True).stdout
assert "| hello" in said, said
print((time.perf_counter() - start) * 1000)
"""


class Clone:
    def __init__(self, world: mockservices.World, folder: str) -> None:
        self.world, self.folder, self._commits = world, folder, 0
        self.sending: list[float] = []
        self._git("clone", f"https://github.com/{REPO}", ".")

    def push(self) -> float:
        self._commit()
        figure = milliseconds(lambda: self._git("push"))
        self.world.settle()
        return figure

    def push_until_green(self) -> float:
        """The time until the world has the push, which act has no need of, goes into `sending`."""
        self._commit()
        append, start = Journal.append, time.perf_counter()

        def spy(journal: Journal, line: dict[str, Any]) -> None:
            if line["method"] == "POST" and line["path"].endswith("/git-receive-pack"):
                self.sending.append((time.perf_counter() - start) * 1000)
            append(journal, line)

        with mock.patch.object(Journal, "append", spy):
            self._git("push")
            self.world.settle()
        figure = (time.perf_counter() - start) * 1000
        time.sleep(0.5)  # the world starts a spare runner now, which must not slow act
        return figure

    def check_green(self) -> None:
        conclusions = [run.conclusion for run in self.world.github.repo(REPO).runs]
        if len(conclusions) < self._commits or set(conclusions) != {"success"}:
            raise RuntimeError(f"The runs did not all pass: {conclusions}")

    def act(self) -> float:
        command = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", sys.executable, "-c", TIME_ACT]
        env = {**os.environ, "ACT_DISABLE_VERSION_CHECK": "1"}
        return float(subprocess.check_output(command, cwd=self.folder, env=env, stdin=subprocess.DEVNULL))

    def _commit(self) -> None:
        self._commits += 1
        Path(self.folder, "cart.py").write_text(f"total = {self._commits}\n")
        self._git("commit", "--all", "--message", "Count")

    def _git(self, *arguments: str) -> None:
        self.world.run("git", *arguments, cwd=self.folder, check=True)


@contextmanager
def _clone(run_workflows: bool = False, **repo: Any) -> Iterator[Clone]:
    files = {"cart.py": "total = 0\n", ".github/workflows/hello.yml": WORKFLOW}
    github = {"viewer": "acme", "run_workflows": run_workflows, "repos": [{"name": REPO, "files": files, **repo}]}
    with mockservices.start({"github": github}) as world, tempfile.TemporaryDirectory() as folder:
        yield Clone(world, folder)


def _ci_modules_after_a_push() -> int:
    with _clone() as clone:
        clone.push()
    return sum(name.startswith(CI_MODULES) for name in sys.modules)


def rows() -> Iterator[Row]:
    with _clone() as plain, _clone(ci=[RULE]) as ruled:
        [added] = medians(60, lambda: ruled.push() - plain.push())
        ruled.check_green()
    yield Row("what a CI rule adds to `git push`", added, "ms", at_most=5)
    with _clone(run_workflows=True) as clone:
        ours, act = medians(15, clone.push_until_green, clone.act)
        clone.check_green()
    yield Row("checkout and echo, from typing `git push` to green", ours, "ms", act, "act on the host", at_most=0.5)
    ours -= statistics.median(clone.sending[1:])
    yield Row("the same, from when the world has the push", ours, "ms", act, "act on the host", at_most=0.5)
    yield Row("modules of CI that a world without it loads", in_a_new_process(_ci_modules_after_a_push), "", at_most=0)
