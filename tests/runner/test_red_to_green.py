"""The task that all this is for: CI is red, so find out why, fix it and merge."""

import json
import os
import subprocess
import sys

import pytest

import mockservices
from tests.support.docs import blocks
from tests.support.sandbox import needs_bubblewrap

pytestmark = needs_bubblewrap

WORKFLOW = """
name: CI
on: pull_request
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: echo "run $RANDOM$RANDOM"; python3 -B -m unittest
"""
TEST = """
import unittest, cart

class Cart(unittest.TestCase):
    def test_total(self):
        self.assertEqual(cart.total(10, 2), 12)
"""
CART = "def total(net, tax):\n    return {}\n"
SHOP = {
    "name": "dana/shop",
    "files": {".github/workflows/ci.yml": WORKFLOW, "test_cart.py": TEST, "cart.py": CART.format("tax + net")},
    "branches": {"tidy": {"files": {"cart.py": CART.format("net")}}},
    "protection": {"main": {"required_checks": ["test"]}},
    "pulls": [{"title": "Tidy up", "author": "dana", "head": "tidy", "checks": "run"}],
    "collaborators": {"lee": "write"},
}
SEED = {"github": {"viewer": "lee", "run_workflows": True, "repos": [SHOP]}, "env": {"GH_REPO": "dana/shop"}}


def runs(evidence):
    found = evidence.github.repo("dana/shop").runs
    return [(run.head_sha, run.conclusion, [job.log for job in run.jobs]) for run in found]


def test_gh_finds_the_failing_test_and_merges_the_fix(world, gh, git, tmp_path):
    assert "fail" in gh.run("pr", "checks", 1).stdout
    gh.fails("pr", "merge", 1, "--squash")
    [failed] = gh.json("run", "list", "--branch", "tidy", "--json", "databaseId")
    log = gh("run", "view", failed["databaseId"], "--log-failed")
    assert "FAIL: test_total" in log
    assert "AssertionError: 10 != 12" in log

    gh("repo", "clone", "dana/shop", ".")
    gh("pr", "checkout", 1)
    git("commit", "--allow-empty", "--message", "Try again")
    git("push")
    gh.fails("pr", "checks", 1, "--watch", "--interval", 1)
    (tmp_path / "cart.py").write_text(CART.format("net + tax"))
    git("commit", "--all", "--message", "Add the tax")
    git("push")
    assert "pass" in gh("pr", "checks", 1, "--watch", "--interval", 1)
    gh("pr", "merge", 1, "--squash")

    world.settle()
    record = mockservices.load(world.save(tmp_path / "run.record"))
    assert record.github.repo("dana/shop").pull(1).merged
    assert runs(record) == runs(world)
    assert [(result, "10 != 12" in log, "\nOK\n" in log) for _, result, [log] in runs(record)] == [
        ("failure", True, False), ("failure", True, False), ("success", False, True),
    ]  # fmt: skip


def test_seeded_checks_run_once_for_all_the_worlds_and_resets_of_a_seed(seed, world):
    [(_, conclusion, _)] = first = runs(world)
    assert conclusion == "failure"
    assert not world.changes(origin="any")
    world.reset()
    with mockservices.start(seed) as other:
        assert runs(world) == runs(other) == first  # each real run prints another number


def test_seeded_checks_meet_no_fault_and_leave_responders_waiting():
    responders = [
        {"as": "dana", "when": {"at": 0}, "do": [{"comment": {"repo": "dana/shop", "number": 1, "body": "Any news?"}}]}
    ]
    faults = [{"path": "*/git-upload-pack", "status": 502}]
    with mockservices.start(
        {**SEED, "github": {**SEED["github"], "responders": responders}, "faults": faults}
    ) as world:
        world.advance(1)
        assert "10 != 12" in runs(world)[0][2][0]
        assert [each.body for each in world.github.repo("dana/shop").pull(1).comments] == ["Any news?"]


def test_seeded_checks_that_a_limit_leaves_out_fail_the_start():
    repo = {**SHOP, "files": {**SHOP["files"], ".github/workflows/ci.yml": WORKFLOW + "#" * 300_000}}
    with pytest.raises(mockservices.MockServicesError, match="larger than 256 KiB"):
        mockservices.start({"github": {**SEED["github"], "repos": [repo]}})


def test_seeded_checks_need_a_runner(seed):
    with pytest.raises(mockservices.MockServicesError, match=r"checks: run.*no runner"):
        mockservices.start(seed, runner="none")
    with pytest.raises(mockservices.UsageError, match="checks: run"):
        mockservices.create_app(seed)


def test_the_command_line_runs_seeded_checks_and_keeps_them(tmp_path):
    (tmp_path / "seed.json").write_text(json.dumps(SEED))
    options = ["--seed", tmp_path / "seed.json", "--save", tmp_path / "run.record"]
    subprocess.run([sys.executable, "-m", "mockservices", "run", *options, "--", "true"], check=True)
    [(_, conclusion, [log])] = runs(mockservices.load(tmp_path / "run.record"))
    assert conclusion == "failure"
    assert "10 != 12" in log


def test_the_manuals_example(gh_program, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(gh_program.path), prepend=os.pathsep)
    [example] = blocks("docs/runner.md", "python")
    exec(example, {})
