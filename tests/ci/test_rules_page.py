"""The page on CI names every key, and its examples run."""

import os
import subprocess
import sys

import mockservices
from mockservices.seed.ci_models import JobSpec, RuleSpec, RunSpec
from tests.support.clients import Gh
from tests.support.docs import ROOT, blocks

PAGE = "docs/ci.md"


def test_the_page_names_every_key():
    keys = {name for model in (RuleSpec, RunSpec, JobSpec) for name in model.model_fields}
    assert [key for key in keys if f"`{key}`" not in (ROOT / PAGE).read_text()] == []


def test_gh_finds_the_failure_and_merges_the_fix_and_the_record_shows_it(gh_program, tmp_path):
    (tmp_path / "task.yaml").write_text(blocks(PAGE, "yaml")[0])
    folders = [os.path.dirname(gh_program.path), os.path.dirname(sys.executable), os.environ["PATH"]]
    options = {"env": {**os.environ, "PATH": os.pathsep.join(folders)}, "cwd": tmp_path, "text": True}
    [script], [program] = blocks(PAGE, "sh"), blocks(PAGE, "python")
    try:
        printed = subprocess.check_output(["sh", "-ec", script], **options)
    finally:
        subprocess.run(["mockservices", "stop"], capture_output=True, **options)
    for shown in ("lint\tfail", "cart.py:1: debugger import", "test\tpending", "lint\tpass"):
        assert shown in printed
    subprocess.run([sys.executable, "-c", program], check=True, **options)


def test_earlier_runs_are_history(gh_program, tmp_path):
    (tmp_path / "task.yaml").write_text(blocks(PAGE, "yaml")[1])
    with mockservices.start(tmp_path / "task.yaml", {"env": {"GH_REPO": "testuser/api"}}) as world:
        gh = Gh(world, gh_program, tmp_path, [])
        fields = "databaseId,conclusion,event,displayTitle,createdAt,updatedAt"
        failed, passed = gh.json("run", "list", "--workflow", "Nightly", "--json", fields)
        assert (passed["conclusion"], passed["displayTitle"]) == ("success", "Initial commit")
        assert (failed["conclusion"], failed["event"]) == ("failure", "schedule")
        assert (failed["createdAt"], failed["updatedAt"]) == ("2026-04-07T09:00:00Z", "2026-04-07T09:05:00Z")
        assert "TimeoutError: no free connection" in gh("run", "view", failed["databaseId"], "--log-failed")
        gh.fails("run", "rerun", failed["databaseId"])
        assert gh.json("api", "repos/testuser/api/commits/main/status")["state"] == "failure"
        assert world.changes(origin="any") == []
