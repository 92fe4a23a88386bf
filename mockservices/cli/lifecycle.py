"""`status`, `reset` and `stop`."""

from __future__ import annotations

import json
import os

from mockservices.cli.parsing import Parser, warn
from mockservices.cli.shells import LOADED
from mockservices.daemon import control
from mockservices.daemon.instance import Instance, NotRunningError
from mockservices.errors import MockServicesError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


def status(argv: list[str]) -> int:
    parser = Parser(
        "status",
        "Say whether an instance runs, and where. Exits 0 if it runs, and 1 if not.",
        """mockservices status || mockservices start
        mockservices status --json | jq -r .api_url""",
    )
    parser.flag("--json", "print one JSON object")
    parser.flag("--all", "list every instance that runs (with --json, as an array)")
    given = parser.parse_args(argv)
    if given.all:
        running = [facts for facts in map(status_of, _every_instance(parser, given.name)) if facts["running"]]
        lines = (f"{facts['name']}  {facts['api_url']}  pid {facts['pid']}" for facts in running)
        print(json.dumps(running) if given.json else "\n".join(lines) or "No instance is running.")
        return 0 if running else 1
    instance = Instance(given.name)
    facts = status_of(instance)
    if given.json:
        print(json.dumps(facts))
    elif facts["running"]:
        print(f"{describe(facts)}\n  {'Requests':{_width(facts)}}{facts['requests']} since {facts['started_at']}")
    else:
        how = " It was killed." if facts["killed"] else ""
        last = f" `{instance.command('log')}` shows its last run." if instance.has_episode() else ""
        print(f"Instance {instance.name!r} is not running.{how}{last}")
    return 0 if facts["running"] else 1


def status_of(instance: Instance) -> dict[str, Any]:
    try:
        return control.request(instance, "status")
    except NotRunningError:
        killed = os.path.exists(instance.socket) and not instance.is_running()
        return {"name": instance.name, "running": False, "killed": killed}


def describe(facts: Mapping[str, Any]) -> str:
    seeds = ", ".join(name if name.isprintable() else repr(name) for name in facts["seeds"])
    rows = [
        ("Seeds", seeds),
        ("GitHub API", f"{facts['api_url']} as {facts['viewer']}"),
        ("Proxy", facts["proxy_url"]),
    ]
    for site in facts["sites"].values():
        rows.append(
            (site["env"], site["url"] + ("" if site["url"] == site["local_url"] else f" ({site['local_url']})"))
        )
    if facts["tunnel_failed"]:
        rows.append(("Tunnel", "has failed, so the public URL leads nowhere"))
    lines = "".join(f"\n  {label:{_width(facts)}}{value}" for label, value in rows)
    return f"Instance {facts['name']!r} is running (pid {facts['pid']}).{lines}"


def _width(facts: Mapping[str, Any]) -> int:
    return max([10, *(len(site["env"]) for site in facts["sites"].values())]) + 2


def reset(argv: list[str]) -> int:
    parser = Parser(
        "reset",
        "Go back to the seed, with a new journal. Ports and variables stay, and the run that ends is kept as a record.",
        "mockservices reset",
    )
    parser.flag("--json", "print the name and the record's path as JSON")
    given = parser.parse_args(argv)
    instance = Instance(given.name)
    record = control.request(instance, "reset")["record"]
    text = f"Instance {instance.name!r} is back at its seed. The run that ended is in {record}"
    print(json.dumps({"name": instance.name, "record": record}) if given.json else text)
    return 0


def stop(argv: list[str]) -> int:
    parser = Parser(
        "stop",
        "Stop an instance and keep a record of its run. Exits 0 also when it was not running.",
        """mockservices stop
        mockservices stop --all""",
    )
    parser.flag("--all", "stop every instance")
    parser.flag("--json", "print a line of JSON for each instance stopped, with its name and its record's path")
    given = parser.parse_args(argv)
    instances = _every_instance(parser, given.name) if given.all else [Instance(given.name)]
    running = [instance for instance in instances if instance.is_running()]
    failures = []
    for instance in running:
        try:
            record = control.stop(instance)
        except MockServicesError as error:
            failures.append(str(error))
            continue
        text = f"Stopped {instance.name!r}." + (f" Its run is in {record}" if record else "")
        print(json.dumps({"name": instance.name, "record": record}) if given.json else text)
    if not running and not given.json:
        print("No instance is running." if given.all else f"Instance {instances[0].name!r} is not running.")
    warn(failures)
    if running and LOADED in os.environ:
        warn(["This shell still has a world's variables. Remove them with: eval $(mockservices env --unset)"])
    return 1 if failures else 0


def _every_instance(parser: Parser, name: str | None) -> list[Instance]:
    if name is not None:
        parser.error("give --all or --name, not both")
    return Instance.all()
