import json
import os
import pty
import signal
import subprocess
import sys

import pytest

import mockservices
from tests.cli.support import PATIENCE, comment, commented, fetch, finish, kill, wait_until

# Prints its environment, and ends when its input does.
WAITING = [sys.executable, "-c", "import os, json; print(json.dumps(dict(os.environ)), flush=True); os.read(0, 1)"]


def waiting(cli, *options):
    process = cli.spawn("run", *options, "--", *WAITING, stdin=subprocess.PIPE)
    return process, json.loads(process.stdout.readline())


@pytest.mark.usefixtures("with_gh")
def test_a_command_is_recorded_and_nothing_is_left(cli):
    printed = cli("run", "--as", "bob", "--save", "run.record", "--", "gh", "issue", "comment", "1", "-b", "--save")
    assert printed.startswith("https://github.com/testuser/my-project/issues/1#issuecomment-")
    [action] = mockservices.load(cli.cwd / "run.record").actions("issue.comment")
    assert (action.actor, action.data["body"]) == ("bob", "--save")
    assert cli.leftovers() == []


@pytest.mark.parametrize(
    ("command", "status"),
    [(["sh", "-c", "exit 7"], 7), (["sh", "-c", "kill -9 $$"], 137), (["no-such-program"], 127), (["/dev/null"], 126)],
)
def test_the_exit_status_passes_through(cli, command, status):
    cli.fails(status, "run", "--save", "run.record", "--", *command)
    assert mockservices.load(cli.cwd / "run.record").requests == []
    assert cli.leftovers() == []


def test_a_bad_seed_runs_nothing(cli):
    cli.fails(2, "run", "--seed", "nothing", "--", "touch", "ran")
    assert not (cli.cwd / "ran").exists()
    assert cli.leftovers() == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_signals_pass_through_while_the_world_still_answers(cli, number):
    # The loop ends with `run`, so that a failure leaves no shell behind.
    script = f"trap 'curl -sS $MOCK_PAGE; exit 5' {int(number)}; echo ready; while kill -0 $PPID; do sleep 0.05; done"
    process = cli.spawn("run", "--", "sh", "-c", script)
    process.stdout.readline()
    process.send_signal(number)
    done = finish(process)
    assert done.returncode == 5
    assert "BENCHMARK_PAGE" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says where a signal came from")
def test_ctrl_c_reaches_the_command_once(cli):
    counting = (
        "import signal as s; s.pthread_sigmask(s.SIG_BLOCK, [2, 10]); print(flush=True); s.sigwait([2]);"
        "print(flush=True); s.sigwait([10]); print(2 in s.sigpending())"
    )
    keyboard, terminal = pty.openpty()
    name = os.ttyname(terminal)
    options = {"start_new_session": True, "preexec_fn": lambda: os.close(os.open(name, os.O_RDWR))}
    process = cli.spawn("run", "--", sys.executable, "-c", counting, **options)
    process.stdout.readline()
    process.send_signal(signal.SIGSTOP)  # so that a second SIGINT cannot merge with the first
    os.write(keyboard, b"\x03")
    process.stdout.readline()
    process.send_signal(signal.SIGCONT)
    process.send_signal(signal.SIGUSR1)
    assert finish(process).stdout == "False\n"
    os.close(keyboard)
    os.close(terminal)


def test_the_world_is_private(cli):
    process, env = waiting(cli)
    assert [path.name for path in cli.scratch.rglob("*") if path.is_socket()] == ["gh.sock"]
    assert not [value for value in env.values() if "mockservices-run-" in value]
    assert cli.run("status", "--all").returncode == 1
    assert finish(process).returncode == 0


def test_a_killed_run_leaves_no_server_and_still_saves(cli):
    process, env = waiting(cli, "--save", "run.record")
    comment(env, "acknowledged")
    process.kill()
    process.wait(PATIENCE)
    wait_until(lambda: cli.leftovers() == [])
    with pytest.raises(OSError, match="refused"):
        fetch(env["MOCK_PAGE"])
    assert commented(mockservices.load(cli.cwd / "run.record")) == ["acknowledged"]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the server through /proc")
def test_a_killed_server_fails_the_run_and_loses_nothing(cli):
    process, env = waiting(cli, "--save", "run.record")
    comment(env, "acknowledged")
    with open(f"/proc/{process.pid}/task/{process.pid}/children") as children:
        kill(int(children.read().split()[0]))
    done = finish(process)
    assert done.returncode == 1
    assert "ended unexpectedly" in done.stderr
    assert commented(mockservices.load(cli.cwd / "run.record")) == ["acknowledged"]
    assert cli.leftovers() == []
