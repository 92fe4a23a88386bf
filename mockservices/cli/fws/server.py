"""`fws server ...`"""

from __future__ import annotations

import os
import shlex

from mockservices.cli.env import adapted, fail_the_eval
from mockservices.cli.fws import data
from mockservices.cli.lifecycle import status_of
from mockservices.cli.parsing import Parser, port_number
from mockservices.cli.shells import check_names
from mockservices.daemon import control
from mockservices.daemon.instance import Instance
from mockservices.errors import MockServicesError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from mockservices.daemon.plan import Plan
    from mockservices.kernel.built_seed import Seed

DEFAULT_PORT = 4100


def start(argv: list[str]) -> None:
    from mockservices.cli.start import start_instance

    parser = Parser("fws server start", "Start the server, in place of one that runs.", "fws server start", named=False)
    parser.add_argument(
        "-p", "--port", type=port_number, default=DEFAULT_PORT, help="the API's; the proxy has the next"
    )
    parser.add_argument("-s", "--snapshot", help="start from this snapshot")
    parser.flag("--foreground", "stay in this process until stopped")
    given = parser.parse_args(argv)
    if given.port == 65535:
        parser.error("the proxy needs the port after 65535")
    instance = Instance()

    def load() -> Seed:
        _spare_other_runners(instance, given.port)
        return data.seed_for(given.snapshot)

    def announce(status: dict[str, Any]) -> None:
        started = f"fws server started on port {status['ports'][0]} (pid {status['pid']}), played by mockservices"
        print(started, "Load these with: eval $(fws server env)", *_exports(), sep="\n", flush=True)

    options = {
        "port": given.port,
        "proxy_port": given.port and given.port + 1,
        "any_token": True,
        "ca_bundle": os.path.join(data.data_folder(), "certs", "ca-bundle.crt"),
    }
    plan: Plan = {"options": options, "fws_folder": data.data_folder()}
    start_instance(instance, plan, load, announce, replace=True, foreground=given.foreground)


def _spare_other_runners(instance: Instance, port: int) -> None:
    """Under fws, servers with different folders and ports run side by side. Here each also needs a name."""
    status = status_of(instance)
    if status.get("fws_folder") not in (None, data.data_folder()) and status["ports"][0] != port:
        raise MockServicesError(
            f"Instance {instance.name!r} serves another FWS_DATA_DIR, {status['fws_folder']}. "
            "Give each runner its own MOCKSERVICES_NAME, or run `mockservices stop`."
        )


def env(argv: list[str]) -> None:
    Parser("fws server env", "Print the variables.", "eval $(fws server env)", named=False).parse_args(argv)
    try:
        data.running_server()
        print(*_exports(), sep="\n")
    except MockServicesError:
        fail_the_eval()
        raise


def _exports() -> list[str]:
    """Runners split these lines themselves, so they have no semicolon. Joined, they are still one valid `export`."""
    variables = {
        **adapted(control.request(Instance(), "env", proxy=True)),
        "GH_TOKEN": "fake",
    }
    check_names(variables)
    return [f"export {name}={value and shlex.quote(value)}" for name, value in variables.items()]


def status(argv: list[str]) -> None:
    Parser(
        "fws server status", "Say whether it runs. Exits 0 either way.", "fws server status", named=False
    ).parse_args(argv)
    found = data.server_status()
    print(f"Server running on port {found['ports'][0]} (pid {found['pid']})" if found else "No server running")


def stop(argv: list[str]) -> None:
    Parser("fws server stop", "Stop it, and keep a record.", "fws server stop", named=False).parse_args(argv)
    if found := data.server_status():
        record = control.stop(Instance())
        print(f"Stopped fws server (pid {found['pid']})." + (f" Its run is in {record}" if record else ""))
    else:
        print("No server running")
