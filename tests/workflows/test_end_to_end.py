"""Workflows that are planned and really run."""

from contextlib import contextmanager

import mockservices
from tests.support.clients import Gh
from tests.support.docs import blocks
from tests.support.pulls import R, pull
from tests.support.sandbox import needs_bubblewrap
from tests.support.workflows import Planned, seed_with

pytestmark = needs_bubblewrap


@contextmanager
def running(seed, gaps=()):
    with mockservices.start(seed) as world:
        yield Planned(world)
        assert [(gap.outcome, gap.detail) for gap in world.gaps] == list(gaps)


def settled(ci, repo="acme/shop"):
    """The jobs of the latest run, by name."""
    ci.world.settle(120)
    return {job.name: job for job in ci.world.github.repo(repo).runs[-1].jobs}


def test_a_pull_request_is_tested_as_merged_and_then_merges_by_itself(gh_program, tmp_path):
    workflow = """
        on: pull_request
        jobs:
          list:
            runs-on: ubuntu-latest
            outputs: {files: "${{ steps.find.outputs.files }}", leak: "${{ steps.find.outputs.leak }}"}
            steps:
              - id: find
                run: |
                  echo 'files=["tax.py", "base.txt"]' >> $GITHUB_OUTPUT
                  echo "leak=is ${{ secrets.KEY }}" >> $GITHUB_OUTPUT
          has:
            needs: list
            strategy: {fail-fast: false, matrix: {file: "${{ fromJSON(needs.list.outputs.files) }}"}}
            uses: ./.github/workflows/has.yml
            with: {file: "${{ matrix.file }}${{ needs.list.outputs.leak }}"}
    """
    called = """
        on: {workflow_call: {inputs: {file: {type: string}}}}
        jobs:
          look:
            runs-on: ubuntu-latest
            steps: [{uses: actions/checkout@v4}, {run: "ls ${{ inputs.file }}"}]
    """
    settings = {"secrets": {"KEY": "repo-key-value"}, "allow_auto_merge": True}
    settings["protection"] = {"main": {"required_checks": ["has (base.txt) / look"]}}
    with running(seed_with({"ci": workflow, "has": called}, **settings)) as ci:
        gh = Gh(ci.world, gh_program, tmp_path, [])
        ci.write("a.txt", branch="round")
        jobs = settled(ci)
        assert jobs["has (tax.py) / look"].conclusion == "success"
        assert "No such file" in gh("run", "view", str(ci.runs("id")[0]), "--log-failed")

        gh("pr", "merge", "2", "--auto", "--merge")
        ci.write("base.txt")  # only the merge commit has both files
        assert not pull(ci.api, 2)["merged"]
        ci.write("b.txt", branch="round")
        settled(ci)
        assert pull(ci.api, 2)["merged"]


def test_a_merge_commit_can_still_be_checked_out_after_its_base_has_moved():
    workflow = """
        on: pull_request
        jobs:
          look: {runs-on: ubuntu-latest, steps: [{uses: actions/checkout@v4}, {run: "test ! -e later.txt -a -e a.txt"}]}
    """
    with running(seed_with({"ci": workflow})) as ci:
        ci.write("a.txt", branch="round")
        settled(ci)
        ci.write("later.txt")
        ci.api.post(ci.runs()[0]["rerun_url"])
        job = settled(ci)["look"]
        assert (job.conclusion, ci.runs("run_attempt")) == ("success", [2]), job.log


def test_a_job_answers_a_comment_and_does_not_answer_itself():
    workflow = """
        on: issue_comment
        permissions: {issues: write}
        jobs:
          answer:
            runs-on: ubuntu-latest
            env: {GH_TOKEN: "${{ github.token }}", URL: "repos/${{ github.repository }}/issues/1/comments"}
            steps: [{run: 'gh api "$URL" -f body="Hello, ${{ github.event.comment.user.login }}"'}]
    """
    with running(seed_with({"ci": workflow})) as ci:
        ci.api.as_user("kim").post(f"{R}/issues/1/comments", body="Hi")
        log = settled(ci)["answer"].log
        assert [each["body"] for each in ci.api.get(f"{R}/issues/1/comments")] == ["Hi", "Hello, kim"], log
        assert ci.runs("conclusion") == ["success"]


def test_another_system_is_a_gap_and_an_invalid_file_is_none():
    workflow = "on: push\njobs: {build: {runs-on: macos-15, continue-on-error: true, steps: [{run: 'true'}]}}"
    message = "mockservices does not support the runner 'macos-15' (jobs run only on Linux, as ubuntu-latest)."
    with running(seed_with({"bad": "on: [", "ci": workflow}), [("unsupported", message)]) as ci:
        ci.write("a.txt")
        assert message in settled(ci)["build"].log
        assert ci.runs("conclusion") == ["failure", "failure"]


def test_a_record_resumes_with_its_waiting_jobs_groups_and_schedule(planned, monkeypatch, tmp_path):
    workflow = """
        on: {push: , schedule: [{cron: '0 0 * * *'}]}
        concurrency: all
        jobs:
          first: {runs-on: ubuntu-latest, steps: [{run: "true"}]}
          then: {needs: first, runs-on: ubuntu-latest, steps: [{run: "true"}]}
    """
    before = planned(ci=workflow)
    before.write("a.txt")
    before.write("b.txt")
    before.start("first")
    before.world.save(tmp_path / "saved.record")
    before.world.close()
    monkeypatch.setattr("mockservices.worlds.jobs.supervisor.JOBS_AT_ONCE", 2)
    with running(tmp_path / "saved.record") as ci:
        ci.world.settle(120)
        ci.world.advance(24 * 3600)
        ci.world.settle(120)
        assert ci.runs("event", "conclusion") == [("push", "cancelled"), ("push", "success"), ("schedule", "success")]


def test_the_manuals_example(tmp_path):
    (tmp_path / "seed.yaml").write_text(blocks("docs/workflows.md", "yaml")[0])
    with running(tmp_path / "seed.yaml") as ci:
        ci.write("test_shop.py", "import unittest\nclass Shop(unittest.TestCase):\n    def test_it(self): 1 / 0\n")
        job = settled(ci)["test"]
        assert (job.conclusion, "ZeroDivisionError" in job.log) == ("failure", True)
