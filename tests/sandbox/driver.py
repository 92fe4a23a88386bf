"""Runs a shell script in a sandbox, as whoever runs this. It answers "world" on each of the sandbox's addresses."""

import json
import sys
import threading
from pathlib import Path

from mockservices.clients.sandbox import Limits, Sandbox, Sandboxed


def serve(listener):
    while True:
        with listener.accept()[0] as connection:
            connection.sendall(b"world\n")


given = json.loads(sys.argv[2])
given |= {key: [Path(each) for each in given[key]] for key in ("shared", "hidden") if key in given}
given |= {key: kind(given[key]) for key, kind in (("folder", Path), ("limits", lambda v: Limits(**v))) if key in given}
inside = Sandboxed(Sandbox(**given), ["bash", "-c", sys.argv[1]])
for each in inside.wait_until_ready():
    threading.Thread(target=serve, args=[each], daemon=True).start()
sys.exit(inside.process.wait())
