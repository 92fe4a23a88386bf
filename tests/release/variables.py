"""The environment variables that a world exports, and the documented ones that the package looks for."""

import os
import re
import subprocess
import sys
from pathlib import Path

import mockservices
from tests.release.facts import DOCS, frozen_matches

SESSION = """
set -e
mockservices() { "$0" -m mockservices "$@"; }
trap 'mockservices stop --all' EXIT
mockservices fws server start -p 0
mockservices env --unset
mockservices run --seed page --tunnel 'echo http://127.0.0.1:9/; sleep 300' -- true
mkdir www
"$0" -c 'from mockservices import hooks; hooks.prepare_runtime({"workspace": "."})'
"""


def facts():
    with mockservices.start() as world:
        yield from (f"{name}: is in env" for name in world.env)
        yield from (f"{name}: is in proxy_env" for name in world.proxy_env)
    documented = {word for page in DOCS.glob("*.md") for word in re.findall(r"\w+", page.read_text())}
    documented.update(name for (name,) in frozen_matches("variable", r"(\w+): is read"))
    yield from (f"{name}: is read" for name in _looked_for() & documented)


def _looked_for():
    home = Path(os.environ["HOME"])
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(Path(__file__).with_name("spy")), str(DOCS.parent)])}
    subprocess.run(["sh", "-c", SESSION, sys.executable], env=env, cwd=home, stdout=subprocess.DEVNULL, check=True)
    return set((home / "looked-for").read_text().split())
