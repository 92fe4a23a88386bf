"""What counts as a change, and which targets cover it."""

import pytest

import mockservices
from mockservices.evidence.targets import covering
from tests.support.clients import Api

SEED = {
    "github": {
        "viewer": "dana",
        "orgs": [{"login": "acme", "members": ["dana", "lee"]}],
        "repos": [
            {
                "name": "dana/shop",
                "files": {"cart.py": "total = 1\n"},
                "branches": {"fix": {"files": {"cart.py": "total = 2\n"}}},
                "labels": [{"name": "bug"}, {"name": "docs"}],
                "issues": [{"title": "One", "labels": ["bug"], "comments": [{"body": "old"}]}, {"title": "Two"}],
                "pulls": [{"number": 3, "title": "Three", "body": "Fixes #1", "head": "fix"}],
            },
            {"name": "dana/other", "issues": [{"title": "Elsewhere"}]},
        ],
    }
}
SHOP = "/repos/dana/shop"


def summary(world):
    return [(change.target, change.kind, change.verb) for change in world.changes()]


def test_reads_change_nothing(world, api):
    api.get(f"{SHOP}/pulls/3")
    api.get(f"{SHOP}/issues")
    world.assert_only_changed()


def test_a_comment_changes_only_its_issue_whatever_it_mentions(world, api):
    api.post(f"{SHOP}/issues/1/comments", body="@lee see #2, #3 and dana/other#1")
    assert "cross-referenced" in [event["event"] for event in api.get(f"{SHOP}/issues/2/timeline")]
    assert summary(world) == [("dana/shop#1", "comment", "created")]
    assert world.changes()[0].after["author"] == "dana"


def test_an_update_has_names_and_only_what_differs(world, api):
    api.patch(f"{SHOP}/issues/1", title="New", labels=["docs"], assignees=["dana"])
    [change] = world.changes()
    assert change.before == {"title": "One", "labels": ["bug"], "assignees": []}
    assert change.after == {"title": "New", "labels": ["docs"], "assignees": ["dana"]}
    assert str(change) == 'dana/shop#1: issue updated (title "One" -> "New", labels +"docs" -"bug", assignees +"dana")'


def test_the_failure_lists_the_collateral(world, api):
    api.post(f"{SHOP}/issues/1/comments", body="wanted")
    api.post(f"{SHOP}/issues/2/comments", body="stray")
    api.delete(f"{SHOP}/labels/docs")
    with pytest.raises(AssertionError) as failure:
        world.assert_only_changed("dana/shop#1")
    assert str(failure.value).splitlines() == [
        "Expected changes only to dana/shop#1, but found 2 elsewhere:",
        '  dana/shop#2: comment by dana created (body "stray")',
        '  dana/shop:label:docs: label deleted (name "docs")',
    ]
    world.assert_only_changed("dana/shop#*", "dana/shop:label")


def test_a_change_that_was_undone_leaves_its_trace(world, api):
    api.post(f"{SHOP}/issues/2/labels", labels=["bug"])
    api.delete(f"{SHOP}/issues/2/labels/bug")
    assert [(each.kind, each.after) for each in world.changes()] == [("timeline", {"events": ["labeled", "unlabeled"]})]


def test_a_push_changes_its_branch_and_not_the_pull_request(world, git, tmp_path):
    git("clone", "-b", "fix", "https://github.com/dana/shop", ".")
    (tmp_path / "cart.py").write_text("total = 3\n")
    git("commit", "-a", "--amend", "-m", "Again, for #2")
    git("push", "--force", "origin", "fix", "fix:refs/tags/v1")
    assert summary(world) == [("dana/shop@fix", "branch", "updated"), ("dana/shop@v1", "tag", "created")]
    assert world.changes("dana/shop@fix")[0].after == {"sha": git("rev-parse", "HEAD").strip()}
    assert world.github.repo("dana/shop").file("cart.py", "v1") == "total = 3\n"


def test_a_branch_that_was_put_back_is_unchanged(world, api):
    sha = world.github.repo("dana/shop").branches["fix"]
    api.delete(f"{SHOP}/git/refs/heads/fix")
    api.post(f"{SHOP}/git/refs", ref="refs/heads/fix", sha=sha)
    assert world.changes("dana/shop@*") == []


def test_a_merge_changes_the_pull_request_the_base_and_the_issue_that_it_fixes(world, api):
    merged = api.put(f"{SHOP}/pulls/3/merge")
    assert summary(world) == [
        ("dana/shop#1", "issue", "updated"),
        ("dana/shop#3", "pull", "updated"),
        ("dana/shop@main", "branch", "updated"),
    ]
    after = world.changes("dana/shop#3")[0].after
    assert (after["state"], after["merged_by"], after["merge_commit_sha"]) == ("merged", "dana", merged["sha"])
    assert 'state "open" -> "merged"' in str(world.changes("dana/shop#3")[0])


@pytest.mark.parametrize(
    ("target", "message"),
    [("shop", "no account 'shop'"), ("danna/shop#1", "Did you mean 'dana'"), ("dana/shop:labels", "mean 'label'")],
)
def test_a_target_that_cannot_match_is_an_error(world, target, message):
    with pytest.raises(mockservices.UsageError, match=message):
        world.changes(target)
    assert world.changes("Dana/not-yet", "*/shop:*", "dana/shop:Label:new", "acme:team") == []


def test_moving_a_sub_issue_changes_its_parent(world, api, tmp_path):
    first, second = (api.post(f"{SHOP}/issues", title=title)["id"] for title in "ab")
    for child in (first, second):
        api.post(f"{SHOP}/issues/1/sub_issues", sub_issue_id=child)
    world.assert_only_changed("dana/shop#4", "dana/shop#5")
    with mockservices.start(world.save(tmp_path / "run.record")) as resumed:
        Api(resumed).patch(f"{SHOP}/issues/1/sub_issues/priority", sub_issue_id=second, before_id=first)
        [change] = resumed.changes()
        assert (change.target, change.after) == ("dana/shop#1", {"sub_issues": ["dana/shop#5", "dana/shop#4"]})


def test_a_new_pull_request_is_one_change(world, api):
    api.patch(f"{SHOP}/pulls/3", state="closed")
    api.post(f"{SHOP}/pulls", title="Four", body="Fixes #2", head="fix", base="main")
    [change] = world.changes_outside("dana/shop#3")
    assert (change.target, change.kind, change.verb) == ("dana/shop#4", "pull", "created")
    assert (change.after["title"], change.after["head"]) == ("Four", "fix")


def test_what_hangs_on_a_comment_belongs_to_its_issue(world, api):
    comment = world.github.repo("dana/shop").issue(1).comments[0]
    api.post(f"{SHOP}/issues/comments/{comment.id}/reactions", content="heart")
    assert summary(world) == [("dana/shop#1", "reaction", "created")]


def test_a_rename_keeps_the_seeds_name_and_changes_nothing_else(world, api):
    api.patch(SHOP, name="store")
    api.post("/repos/dana/store/issues/1/comments", body="after")
    assert summary(world) == [("dana/shop#1", "comment", "created"), ("dana/shop:settings", "repo", "updated")]
    assert world.github.repo("dana/shop").name == "dana/store"


def test_a_new_repository_does_not_list_its_default_labels(world, api):
    api.post("/user/repos", name="new", auto_init=True)
    assert summary(world) == [("dana/new", "repo", "created"), ("dana/new@main", "branch", "created")]


def test_a_deleted_repository_stays_within_its_target(world, api):
    api.delete(SHOP)
    assert ("dana/shop", "repo", "deleted") in summary(world)
    world.assert_only_changed("dana/shop")


def test_protecting_a_branch_is_not_a_change_to_the_branch(world, api):
    rules = dict.fromkeys(["required_status_checks", "enforce_admins", "required_pull_request_reviews", "restrictions"])
    api.put(f"{SHOP}/branches/main/protection", **rules)
    api.put(f"{SHOP}/collaborators/lee", permission="push")
    assert [change.target for change in world.changes_outside("dana/shop@main")] == [
        "dana/shop:collaborator:lee",
        "dana/shop:protection:main",
    ]


@pytest.mark.parametrize(
    ("target", "covered", "not_covered"),
    [
        ("a/b#1", ["A/B#1"], ["a/b#10", "a/b", "a/bc#1"]),
        ("a/b", ["a/b", "a/b#1", "a/b@x/y", "a/b:label:c"], ["a/bc", "a/bc#1", "a"]),
        ("a/*", ["a/b#1", "a/c"], ["a", "ab/c"]),
        ("a", ["a", "a:team:core"], ["a/b", "ab"]),
        ("a/b@fix", ["a/b@fix"], ["a/b@Fix", "a/b@fix/more", "a/b:protection:fix"]),
        ("a/b@fix/*", ["a/b@fix/one/two"], ["a/b@fix"]),
        ("a/b:label", ["a/b:label:bug"], ["a/b:labels", "a/b#1"]),
        ("a/b:label:kind", ["a/b:label:Kind"], ["a/b:label:kind: bug"]),
        ("a/b:label:c++ [x]", ["a/b:label:c++ [x]"], ["a/b:label:cc x"]),
    ],
)
def test_targets(target, covered, not_covered):
    assert list(filter(covering([target]), covered + not_covered)) == covered


@pytest.mark.parametrize("target", ["#1", 1, "", "shop#1", "dana/shop#one", "dana/shop/issues/1", ["dana/shop"]])
def test_a_malformed_target_is_an_error(world, target):
    with pytest.raises(mockservices.UsageError, match="is not a target"):
        world.assert_only_changed(target)
