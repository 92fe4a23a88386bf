"""`run`: one command in a private world."""

from __future__ import annotations

import argparse
import os
import signal
import subprocess

from mockservices.cli import shells
from mockservices.cli.env import adapted, add_client_options
from mockservices.cli.parsing import Parser, warn
from mockservices.cli.start import add_world_options, plan_from, seed_from
from mockservices.common import scratch
from mockservices.daemon import launch
from mockservices.daemon.instance import NotRunningError, episode_folders
from mockservices.errors import MockServicesError

PASSED_ON = {signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2}
SI_KERNEL = 0x80


def run(argv: list[str]) -> int:
    parser = Parser(
        "run",
        "Run COMMAND in a private world, and remove the world afterwards. Signals and the exit status pass through.",
        """mockservices run -- gh issue list
        mockservices run --seed task.yaml --save run.record -- python agent.py
        mockservices run -- sh -c 'curl $MOCK_PAGE'""",
        named=False,
    )
    add_world_options(parser)
    add_client_options(parser)
    parser.add_argument("command", nargs=argparse.REMAINDER, metavar="-- COMMAND...")
    given = parser.parse_args(argv)
    command = given.command[1:] if given.command[:1] == ["--"] else given.command
    if not command:
        parser.error("give a command to run, after --")
    with launch.private_server(plan_from(given), seed_from(given)) as server:
        scratch.release()  # the server has its own copy of the seed, so a kill of this process leaves nothing
        variables = adapted(server.ask("env", login=given.login, proxy=given.proxy))
        inherited = {name: value for name, value in os.environ.items() if name != shells.LOADED}
        status = _run_to_its_end(command, inherited | variables)
        try:
            _stop(server, given.save)
        except MockServicesError as error:
            warn([str(error)])
            return status or 1
    return status


def _stop(server: launch.Child, save: str | None) -> None:
    try:
        server.ask("stop")
    except NotRunningError:
        from pathlib import Path

        from mockservices.daemon import records

        folder = Path(server.folder)
        if folder.exists():  # it was killed, and all that it acknowledged is here
            if save:
                records.keep(episode_folders(folder)[1], None, save)
            records.remove_start(folder)
        raise


def _run_to_its_end(command: list[str], environ: dict[str, str]) -> int:
    """Return a shell's exit status. Signals stay blocked afterwards, so that none cuts the record short."""
    signal.signal(signal.SIGCHLD, lambda *_: None)  # an ignored signal cannot be waited for everywhere
    awaited = {*PASSED_ON, signal.SIGCHLD}
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    try:
        child = subprocess.Popen(
            command, env=environ, close_fds=False, preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        )
    except OSError as error:
        warn([f"Cannot run {command[0]!r}: {error.strerror}."])
        return 127 if isinstance(error, FileNotFoundError) else 126
    while (status := child.poll()) is None:
        number, is_from_keyboard = _next_signal(awaited)
        if number in PASSED_ON and not is_from_keyboard:  # the terminal has sent that one to the command as well
            child.send_signal(number)
    return status if status >= 0 else 128 - status


def _next_signal(awaited: set[signal.Signals]) -> tuple[int, bool]:
    if not hasattr(signal, "sigwaitinfo"):  # macOS
        return signal.sigwait(awaited), False
    info = signal.sigwaitinfo(awaited)
    return info.si_signo, info.si_code == SI_KERNEL and info.si_signo in (signal.SIGINT, signal.SIGQUIT)
