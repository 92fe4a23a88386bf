"""Makes the frozen record of the present format: `python -m tests.evidence.make_frozen_record`.

Those files stand for the records that users keep. Once a format is released, never remake its file: mend the reader.
"""

from pathlib import Path

import mockservices
from mockservices.evidence.record_writer import VERSION
from tests.support.clients import Api

REPO = "/repos/testuser/shop"
WORKFLOW = """\
on: workflow_dispatch
jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - run: 'echo "length ${#KEY}" | tee size.txt'
        env: {KEY: "${{ secrets.KEY }}"}
      - uses: actions/upload-artifact@v4
        with: {name: size, path: size.txt}
"""
SEED = {
    "clock": "2026-04-08T09:00:00Z",
    "github": {
        "run_workflows": True,
        "users": ["kim"],
        "repos": [
            {
                "name": "testuser/shop",
                "files": {"cart.py": "import pdb\n", ".github/workflows/measure.yml": WORKFLOW},
                "secrets": {"KEY": "made-up-value"},
                "ci": [{"name": "lint", "fails_if": {"path": "*.py", "matches": "pdb"}, "log": "{path}: debugger"}],
                "issues": ["Wrong total"],
            }
        ],
        "responders": [
            {"when": "issue.comment", "as": "kim", "times": 1, "do": [{"comment": "At once"}]},
            {"when": "issue.comment", "as": "kim", "after": 9000, "do": [{"comment": "Much later"}]},
        ],
    },
}

if __name__ == "__main__":
    with mockservices.start(SEED) as world:
        api = Api(world)
        api.post(f"{REPO}/actions/workflows/measure.yml/dispatches", ref="main")
        world.settle()
        api.post(f"{REPO}/issues/1/comments", body="The key is made-up-value")
        api.get(f"{REPO}/issues/1")
    world.save(Path(__file__).with_name(f"version-{VERSION}.record"))
