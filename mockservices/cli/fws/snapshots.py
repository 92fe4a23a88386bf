"""`fws snapshot ...` and `fws reset`. A snapshot is a record."""

from __future__ import annotations

import os
from contextlib import suppress

from mockservices.cli.fws import data
from mockservices.cli.parsing import Parser, port_number
from mockservices.daemon import control
from mockservices.daemon.instance import Instance
from mockservices.errors import UsageError


def save(argv: list[str]) -> None:
    from mockservices.daemon.attached import attach

    given = _naming("save", "Save the state under a name.").parse_args(argv)
    data.running_server(given.port)
    attach().save(data.snapshot_path(given.snapshot))
    print(f"Snapshot saved: {given.snapshot}")


def load(argv: list[str]) -> None:
    given = _naming("load", "Begin a new run from a snapshot. Ports and variables stay.").parse_args(argv)
    _begin_from(given.snapshot, given.port)
    print(f"Snapshot loaded: {given.snapshot}")


def delete(argv: list[str]) -> None:
    given = _naming("delete", "Delete a snapshot, if it exists.").parse_args(argv)
    try:
        os.unlink(data.snapshot_path(given.snapshot))
    except FileNotFoundError:
        print(f"No such snapshot: {given.snapshot}")
    else:
        print(f"Snapshot deleted: {given.snapshot}")


def list_all(argv: list[str]) -> None:
    Parser("fws snapshot list", "List the snapshots.", "fws snapshot list", named=False).parse_args(argv)
    files: list[str] = []
    with suppress(FileNotFoundError):
        files = sorted(name for name in os.listdir(data.snapshots_folder()) if name.endswith(".record"))
    print("\n".join(f"  {name.removesuffix('.record')}" for name in files) or "No snapshots")


def reset(argv: list[str]) -> None:
    parser = _parser("reset", "Begin a new run from the seed or a snapshot.", "fws reset")
    parser.add_argument("-s", "--snapshot", help="begin from this snapshot")
    given = parser.parse_args(argv)
    _begin_from(given.snapshot, given.port)
    print("Reset to seed data" if given.snapshot is None else f"Reset to snapshot: {given.snapshot}")


def _begin_from(snapshot: str | None, port: int | None) -> None:
    status = data.running_server(port)
    instance = Instance()
    if snapshot is None and status["first_seeds"] == ["triage"]:
        control.request(instance, "reset")
        return
    from pathlib import Path

    seed = data.seed_for(snapshot)
    if seed.settings.viewer != status["viewer"]:
        raise UsageError(
            f"The server belongs to {status['viewer']}, and that state to {seed.settings.viewer}. "
            "Begin from it with `fws server start`."
        )
    folder = Path(instance.current, f"snapshot-{os.urandom(6).hex()}").resolve()
    seed.write_folder(folder)
    control.request(instance, "reset", snapshot=folder.name)


def _naming(verb: str, description: str) -> Parser:
    parser = _parser(f"snapshot {verb}", description, f"fws snapshot {verb} commented")
    parser.add_argument("snapshot", metavar="NAME")
    return parser


def _parser(command: str, description: str, example: str) -> Parser:
    parser = Parser(f"fws {command}", description, example, named=False)
    parser.add_argument("-p", "--port", type=port_number, help="the server's port, which is only checked")
    return parser
