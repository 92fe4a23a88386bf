"""A repository whose CI is rules, so that no test here runs code."""

import base64
from copy import deepcopy

R = "/repos/acme/shop"
A = f"{R}/actions"
DEPLOY = """
name: Deploy
on:
  workflow_dispatch:
    inputs:
      target: {required: true, type: choice, options: [staging, live]}
      dry: {type: boolean, default: true}
jobs:
  ship: {runs-on: ubuntu-latest, steps: [{run: echo shipped}]}
"""
RULES = [
    {"name": "lint"},
    {"name": "test", "fails_if": {"path": "cart.py", "matches": "bug"}, "log": "FAILED test_total"},
]

_SEED = {
    "clock": "2026-04-08T09:00:00Z",
    "env": {"GH_REPO": "acme/shop"},
    "github": {
        "viewer": "dana",
        "users": ["dana", "lee", "visitor"],
        "orgs": [{"login": "acme", "admins": ["dana"], "members": ["lee"]}],
        "repos": [
            {
                "name": "acme/shop",
                "created_at": "2026-03-01T00:00:00Z",
                "files": {"cart.py": "fine\n", ".github/workflows/deploy.yml": DEPLOY},
                "branches": {"fix": {"message": "Round once", "author": "lee", "files": {"cart.py": "bug\n"}}},
                "pulls": [{"number": 1, "title": "Fix rounding", "author": "lee", "head": "fix"}],
                "ci": RULES,
            },
            {"name": "acme/other", "files": {"README.md": "Hi\n"}},
        ],
    },
}


def shop(run_workflows=False, **settings):
    """The seed, with these keys set on acme/shop."""
    seed = deepcopy(_SEED)
    seed["github"]["run_workflows"] = run_workflows
    seed["github"]["repos"][0].update(settings)
    return seed


def latest_run(api, branch="fix"):
    return api.get(f"{A}/runs?branch={branch}")["workflow_runs"][0]


def job_ids(api, run):
    return {job["name"]: job["id"] for job in api.get(f"{A}/runs/{run['id']}/jobs")["jobs"]}


def write(api, path, text, branch="fix"):
    old = api.request("GET", f"{R}/contents/{path}?ref={branch}").json.get("sha")
    content = base64.b64encode(text.encode()).decode()
    return api.put(f"{R}/contents/{path}", message="Edit", content=content, branch=branch, sha=old)["commit"]["sha"]


def merge_state(api):
    return api.get(f"{R}/pulls/1")["mergeable_state"]


def follow(api, path):
    """The answer at the address that a download redirects to, which needs no token."""
    answer = api.request("GET", path)
    assert answer.status == 302, answer.text
    return api.anonymous.request("GET", answer.headers["Location"])
