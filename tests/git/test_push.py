"""Pushing with the real git."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from mockservices.github.gitstore import receiving
from tests.support.code import ANONYMOUS, SHOP, Clone, R, remote_refs

SEED = SHOP


@pytest.fixture
def clone(git):
    return Clone(git)


def test_a_push_is_seen_by_a_pull_and_recorded(world, git, clone):
    other, before = Clone(git), clone("rev-parse", "HEAD")
    after = clone.commit()
    clone("push")
    other("pull")
    assert other("rev-parse", "HEAD") == after
    move = {"ref": "refs/heads/main", "before": before, "after": after, "forced": False, "bypassed": []}
    assert [each.data for each in world.actions("git.push")] == [move]
    assert [each.data for each in world.actions("ref.update")] == [move]
    assert world.github.repo("acme/shop").file("new.txt") == "new\n"


def test_branches_and_tags_come_and_go(git, clone):
    sha = clone.commit()
    assert "https://github.com/acme/shop/pull/new/fix/a" in clone.says(
        "push", "--push-option=x", "origin", "HEAD:fix/a"
    )
    clone("tag", "--annotate", "v2", "--message=Two")
    clone("push", "--tags")
    found = remote_refs(git)
    assert found["heads/fix/a"] == found["tags/v2^{}"] == sha
    clone("push", "origin", "--delete", "fix/a", "v2")
    assert not {"heads/fix/a", "tags/v2"} & set(remote_refs(git))


def test_a_forced_push_is_marked(world, git, clone):
    sha = clone.commit()
    assert "non-fast-forward" in clone.fails("push", "origin", "HEAD:feature")
    clone("push", "--force-with-lease", "origin", "HEAD:feature")
    assert remote_refs(git)["heads/feature"] == sha
    assert world.actions("git.push")[-1].data["forced"] is True


def test_a_large_push_survives_a_round_trip(git, clone):
    for number in range(150):
        (clone.path / f"{number}.txt").write_text(str(number))
    content = random.Random(1).randbytes(20_000_000)
    clone.commit("big.bin", content)
    clone("push")
    clone.commit("big.bin", content + b"more")  # sent as a delta against the first pack
    clone("push")
    assert (Clone(git).path / "big.bin").read_bytes() == content + b"more"


def test_a_shallow_clone_pushes_only_where_its_history_is(git):
    shallow = Clone(git, "acme/shop", "--depth=1", "--branch=feature")
    sha = shallow.commit()
    shallow("push")
    assert Clone(git)("rev-parse", "origin/feature") == sha
    assert "remote rejected" in shallow.fails("push", "https://github.com/dana/empty", "feature")
    assert remote_refs(git, "dana/empty") == {}


def test_the_first_branch_of_an_empty_repository_becomes_its_default(git, clone):
    clone("push", "https://github.com/dana/empty", "main:trunk")
    assert Clone(git, "dana/empty")("branch", "--show-current") == "trunk"


def test_an_atomic_push_stores_all_or_nothing(world, git, clone):
    sha, before = clone.commit(), remote_refs(git)
    both = ("origin", "HEAD:refs/heads/a", "HEAD:refs/pull/9/head")
    assert "atomic transaction failed" in clone.fails("push", "--atomic", *both)
    assert remote_refs(git) == before
    assert not world.actions("git.push")
    assert len(world.actions("git.push", ok=False)) == 2
    assert "deny updating a hidden ref" in clone.fails("push", *both)
    assert remote_refs(git) == before | {"heads/a": sha}


@pytest.mark.parametrize(
    ("refspec", "message"),
    [
        (":main", "refusing to delete the current branch: refs/heads/main"),
        (":release/1", "Cannot delete this branch"),
        ("HEAD:refs/heads/feature/x", "'refs/heads/feature' exists"),
        ("HEAD:refs/heads/release", "'refs/heads/release/1' exists"),
        (f"HEAD:refs/heads/{'a' * 40}", "GH002"),
        ("HEAD^{tree}:refs/heads/tree", "non-commit object"),
    ],
)
def test_bad_updates_are_refused(git, clone, refspec, message):
    before = remote_refs(git)
    assert message in clone.fails("push", "origin", refspec)
    assert remote_refs(git) == before


def test_protection_stops_a_member_and_lets_an_admin_through(world, git, clone):
    lees = Clone(git, as_user="lee")
    lees.commit()
    printed = lees.fails("push", "origin", "HEAD:release/1")
    assert "GH006: Protected branch update failed for refs/heads/release/1." in printed
    assert "Changes must be made through a pull request." in printed
    assert [each.actor for each in world.actions("git.push", ok=False)] == ["lee"]
    clone.commit()
    assert "Bypassed rule violations" in clone.says("push", "origin", "HEAD:release/1")
    assert world.actions("git.push")[0].data["bypassed"] == ["Changes must be made through a pull request."]
    assert "Cannot force-push" in clone.fails("push", "--force", "origin", "HEAD~:release/1")


def test_pushing_needs_write_access(git):
    sams = Clone(git, as_user="sam")
    sams.commit()
    assert "Permission to acme/shop.git denied to sam." in sams.fails("push")
    assert "could not read Username" in sams.fails(*ANONYMOUS, "push")
    old = Clone(git, "dana/old")
    old.commit()
    assert "archived so it is read-only" in old.fails("push")


def test_a_malformed_commit_is_refused(git, clone):
    text = f"tree {clone('rev-parse', 'HEAD^{tree}')}\nauthor nobody\ncommitter nobody\n\nBad\n"
    sha = clone("hash-object", "-w", "-t", "commit", "--literally", "--stdin", input=text)
    assert "missingEmail" in clone.fails("push", "origin", f"{sha}:refs/heads/bad")
    assert "heads/bad" not in remote_refs(git)


def test_a_file_over_the_limit_is_refused(git, clone, monkeypatch):
    monkeypatch.setattr(receiving, "MAX_FILE_BYTES", 1000)
    clone.commit("big.bin", bytes(1001))
    assert "File big.bin is" in clone.fails("push")


def test_of_racing_pushes_exactly_one_wins(world, git):
    clones = [Clone(git) for _ in range(4)]
    shas = [each.commit(content=str(each.path).encode()) for each in clones]
    with ThreadPoolExecutor(4) as pool:
        codes = list(pool.map(lambda each: git.run("push", cwd=each.path).returncode, clones))
    assert codes.count(0) == len(world.actions("git.push")) == 1
    assert remote_refs(git)["heads/main"] == shas[codes.index(0)]


def test_a_push_from_a_stale_sha_loses(api, git):
    found = remote_refs(git)
    command = f"{found['heads/main']} {'0' * 40} refs/heads/feature\0report-status".encode()
    answer = api.request("POST", "/acme/shop.git/git-receive-pack", b"%04x%b0000" % (len(command) + 4, command))
    assert "ng refs/heads/feature cannot lock ref" in answer.text
    assert remote_refs(git) == found


def test_a_fault_or_a_reset_undoes_a_push(world, git, clone):
    before = remote_refs(git)
    sha = clone.commit()
    world.inject(action="git.push", status=502, times=1)
    assert "502" in clone.fails("push")
    assert remote_refs(git) == before
    clone("push")
    world.reset()
    assert remote_refs(git) == before
    assert "not our ref" in Clone(git).fails("fetch", "origin", sha)


@pytest.mark.parametrize("files", [1, 150], ids=["loose", "packed"])
@pytest.mark.parametrize("obstacle", ["protection", "fault"])
def test_the_objects_of_a_refused_push_are_not_kept(world, api, git, obstacle, files):
    lees = Clone(git, as_user="lee")
    for number in range(files):
        (lees.path / f"{number}.txt").write_text(str(number))
    sha = lees.commit()
    if obstacle == "fault":
        world.inject(action="git.push", status=502, times=1)
    lees.fails("push", "origin", "HEAD:release/1" if obstacle == "protection" else "HEAD:refs/heads/mine")
    assert api.request("GET", f"{R}/git/commits/{sha}").status == 404
    assert "not our ref" in Clone(git).fails("fetch", "origin", sha)
    lees("push", "origin", "HEAD:refs/heads/mine")
    assert api.get(f"{R}/git/commits/{sha}")["sha"] == Clone(git)("rev-parse", "origin/mine") == sha


def test_a_push_that_a_fault_lets_stand_keeps_its_objects(world, git, clone):
    sha = clone.commit()
    world.inject(action="git.push", status=502, stored=True, times=1)
    clone.fails("push")
    assert Clone(git)("rev-parse", "HEAD") == sha
