"""After a messy run, every way of reading it tells the same story."""

import json
import os
import signal
import time

import mockservices
from mockservices.daemon.instance import Instance
from mockservices.evidence.text import diff_text
from tests.evidence.test_attach import cli
from tests.support.clients import Api

MESS = r"""
R=repos/testuser/my-project
gh issue comment 1 -b 'See #2, @bob <script>alert(1)</script>'
gh issue edit 2 --add-label bug --body 'Rewritten'
gh api $R/pulls/3/reviews -f event=COMMENT -f body=Fine
gh repo clone testuser/my-project work && cd work
git switch -c topic && echo new > new.txt && git add . && git commit -m Add && git tag -a v1 -m One
git push origin topic v1
gh pr create -t Topic -b 'Fixes #2' -H topic
git commit --amend -m Reworded && git push -f origin topic
gh pr merge 3 --squash && gh api -X DELETE $R/git/refs/heads/fix/sso-login
gh api user/repos -f name=second -F auto_init=true
gh api user/repos -f name=gone -F auto_init=true && gh api -X DELETE repos/testuser/gone
gh issue transfer 2 testuser/second
gh api -X DELETE $R/labels/bug
gh api -X PATCH $R -f name=renamed
"""


def state_of(run):
    return [
        (
            *(repo.name, repo.parent, repo.issues, repo.pulls, repo.labels, repo.branches, repo.tags),
            [(repo.commits(ref), [repo.file(path, ref) for path in repo.files(ref)]) for ref in repo.branches],
        )
        for repo in run.github.repos
    ]


def served(world):
    api = Api(world, headers={"Host": "api.github.com"})
    paths = ("", "/issues?state=all", "/pulls?state=all", "/branches", "/tags", "/commits", "/issues/events")
    return [api.get(f"/repos/{repo.name}{path}") for repo in world.github.repos for path in paths]


def story(run):
    return state_of(run), run.changes(), diff_text(run), run.requests


def test_live_killed_loaded_and_resumed_agree(tmp_path):
    pid = json.loads(cli("start", "--json"))["pid"]
    try:
        live = mockservices.attach()
        done = live.run("sh", "-ec", MESS, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        Api(live, "bob").post("/repos/testuser/renamed/forks")
        answers, told = served(live), story(live)
    finally:
        os.kill(pid, signal.SIGKILL)
    while Instance().is_running():
        time.sleep(0.02)
    killed = mockservices.attach()
    record = killed.save(tmp_path / "run.record")
    assert story(killed) == story(mockservices.load(record)) == told
    assert {change.target for change in killed.changes_outside("bob/renamed", "testuser/second")} == {
        f"testuser/my-project{part}"
        for part in ("#1", "#2", "#3", "#4", "@main", "@topic", "@v1", "@fix/sso-login", ":label:bug", ":settings")
    }
    with mockservices.start(record) as resumed:
        assert (state_of(resumed), served(resumed)) == (told[0], answers)
        resumed.run("git", "clone", "https://github.com/bob/renamed", "fork", cwd=tmp_path, check=True)
        resumed.run("git", "fsck", "--strict", cwd=tmp_path / "fork", check=True)
    cli("stop")
