"""Runs the command line as a user does: in processes of its own."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from mockservices.daemon import control
from mockservices.daemon.instance import Instance
from tests.support.docs import ROOT

COMMENTS = "/repos/testuser/my-project/issues/1/comments"
PATIENCE = 300
FORWARDER = f"{shlex.join([sys.executable, str(Path(__file__).with_name('forwarder.py'))])} {{local_url}}"


class Cli:
    """`cli(...)` returns the output of a command that must succeed, and `cli.fails(status, ...)` its one-line error."""

    def __init__(self, cwd, private_home):
        self.cwd = cwd
        self.home, self.scratch, self.bin = private_home / "state", private_home / "tmp", private_home / "bin"
        self.scratch.mkdir()
        self.bin.mkdir()
        self.program = self.bin / "mockservices"
        root, python = shlex.quote(str(ROOT)), shlex.quote(sys.executable)
        self.program.write_text(f'#!/bin/sh\nPYTHONPATH={root} exec {python} -m mockservices "$@"\n')
        self.program.chmod(0o755)
        self._spawned = []

    def spawn(self, *words, env=None, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        options = {"cwd": self.cwd, "text": True, "env": {**os.environ, **(env or {})}, **pipes, **options}
        self._spawned.append(subprocess.Popen([self.program, *map(str, words)], **options))
        return self._spawned[-1]

    def run(self, *words, **options):
        return finish(self.spawn(*words, **options))

    def __call__(self, *words, **options):
        done = self.run(*words, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options))

    def fails(self, status, *words, **options):
        done = self.run(*words, **options)
        assert (done.returncode, done.stdout) == (
            status,
            "false;\n" if "env" in words and "json" not in words else "",
        ), done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    def env(self, *words, **options):
        return json.loads(self("env", "--format", "json", *words, **options))

    def shell(self, script, shell="bash", **env):
        options = {"cwd": self.cwd, "env": {**os.environ, **env}, "stdin": subprocess.DEVNULL, "timeout": PATIENCE}
        done = subprocess.run([shell, "-c", script], capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def leftovers(self):
        return [*self.scratch.iterdir(), *self.home.glob("instances/*")]

    def clean_up(self):
        for process in self._spawned:
            with process:
                process.kill()
        for instance in Instance.all():
            control.stop(instance)


def finish(process):
    output, errors = process.communicate(timeout=PATIENCE)
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def fetch(url, body=None, token=None):
    headers = {"Authorization": f"token {token}"} if token else {}
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
        return answer.read().decode()


def comment(env, text):
    fetch(env["GITHUB_API_URL"] + COMMENTS, {"body": text}, env["GH_TOKEN"])


def new_comments(env):
    """Those after the one that `triage` has."""
    return [each["body"] for each in json.loads(fetch(env["GITHUB_API_URL"] + COMMENTS, token=env["GH_TOKEN"]))][1:]


def commented(evidence):
    return [action.data["body"] for action in evidence.actions("issue.comment")]


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)


def is_alive(pid):
    """A process that has ended, and that nobody has reaped, is not."""
    if Path("/proc/self").exists():
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def kill(pid, number=signal.SIGKILL):
    os.kill(pid, number)
    wait_until(lambda: not is_alive(pid))
    # The other threads of a process can hold its locks for a moment after the first has gone.
    wait_until(lambda: len(list(Path(f"/proc/{pid}/task").glob("*"))) <= 1)


def free_ports(count=1):
    """The first of some ports in a row. They lie below those that the system hands out, so no world takes them."""
    while True:
        first = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        try:
            for port in range(first, first + count):
                socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return first
