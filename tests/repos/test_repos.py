"""Repositories over REST and GraphQL."""

import pytest

from mockservices.kernel.state import TABLES
from tests.support.code import SHOP, Clone, R, refusal, remote_refs

SEED = SHOP


def full_names(repos):
    return [repo["full_name"] for repo in repos]


def test_lists_show_what_the_actor_may_see(api):
    sam, lee = api.as_user("sam"), api.as_user("lee")
    assert full_names(lee.get("/user/repos")) == ["acme/shop", "lee/shop"]
    assert full_names(lee.get("/user/repos?affiliation=owner")) == full_names(sam.get(f"{R}/forks")) == ["lee/shop"]
    assert full_names(api.get("/user/repos?type=private")) == ["dana/secret"]
    assert full_names(api.get("/user/repos?before=2026-04-01T00:00:00Z")) == ["acme/shop"]
    assert full_names(sam.get("/users/dana/repos?direction=desc")) == ["dana/starter", "dana/old", "dana/empty"]
    assert full_names(sam.get("/orgs/acme/repos?type=sources")) == ["acme/shop"]
    assert "dana/secret" not in full_names(api.get("/repositories"))
    assert sam.request("GET", "/repos/dana/secret").status == 404


def test_what_is_worked_out_from_the_code(api):
    assert list(api.get(f"{R}/languages")) == ["Python"]
    assert api.get(f"{R}/topics") == {"names": ["retail"]}
    api.post(f"{R}/merges", base="main", head="feature")
    assert [(who["login"], who["contributions"]) for who in api.get(f"{R}/contributors")] == [("dana", 2), ("lee", 2)]
    assert api.request("GET", "/repos/dana/empty/contributors").status == 204


def test_a_new_repository_has_labels_and_takes_issues(api, git):
    api.post("/orgs/acme/repos", name="new.git", description="Fresh", auto_init=True, visibility="private")
    assert len(api.get("/repos/acme/new/labels")) == 9
    assert api.get("/repos/acme/new/teams") == []
    assert api.post("/repos/acme/new/issues", title="First")["number"] == 1
    assert Clone(git, "acme/new")("show", "HEAD:README.md") == "# new\nFresh"


@pytest.mark.parametrize(
    "body",
    [
        {"name": "SECRET"},
        {"name": ".."},
        {"name": " "},
        {"name": "a" * 101},
        {"name": "a", "description": "a\nb"},
        {"name": "a", "team_id": 1},
    ],
)
def test_a_bad_repository_is_not_created(world, api, body):
    assert api.request("POST", "/user/repos", body).status == 422
    assert not world.changes()
    assert len(world.actions("repo.create", ok=False)) == 1


@pytest.mark.gaps
def test_a_template_that_we_lack_creates_nothing(world, api):
    assert refusal(api, "POST", "/user/repos", name="a", license_template="gpl-3.0")[0] == 501
    assert not world.changes()


def test_a_template_gives_its_files_and_not_its_history(api, git):
    api.post("/repos/dana/starter/generate", name="made", owner="acme")
    assert set(remote_refs(git, "acme/made")) == {"HEAD", "heads/main"}
    made, starter = Clone(git, "acme/made"), Clone(git, "dana/starter")
    assert made("rev-parse", "HEAD^{tree}") == starter("rev-parse", "HEAD^{tree}")
    assert made("rev-parse", "HEAD") != starter("rev-parse", "HEAD")


@pytest.mark.parametrize(
    "body",
    [
        {"default_branch": "none"},
        {"allow_merge_commit": False, "allow_squash_merge": False, "allow_rebase_merge": False},
        {"merge_commit_message": "BLANK"},
        {"description": "Kept out", "name": ".."},
    ],
)
def test_a_bad_edit_changes_nothing(world, api, body):
    assert api.request("PATCH", R, body).status == 422
    assert not world.changes()


def test_an_old_name_redirects_until_it_is_taken(api):
    id = api.patch(R, name="store")["id"]
    moved = api.request("GET", f"{R}/branches")
    assert (moved.status, api.request("PATCH", R, {"description": "x"}).status) == (301, 307)
    assert moved.headers["Location"].endswith(f"/repositories/{id}/branches")
    assert len(api.get(moved.headers["Location"])) == 4
    api.post("/orgs/acme/repos", name="shop")
    assert api.get(R)["id"] != id


def test_an_archived_repository_is_read_only(api):
    old = "/repos/dana/old"
    assert refusal(api, "PATCH", old, description="x") == (403, "Repository was archived so is read-only.")
    assert refusal(api, "PUT", f"{old}/contents/b", message="m", content="")[0] == 403
    assert refusal(api.as_user("sam"), "PATCH", R, archived=False)[0] == 404
    assert api.patch(old, archived=False, description="x")["description"] == "x"


def test_forks(api):
    sam = api.as_user("sam")
    sam.post("/user/repos", name="shop")
    fork = sam.post("/repos/lee/shop/forks")
    assert full_names([fork, fork["parent"], fork["source"]]) == ["sam/shop-1", "lee/shop", "acme/shop"]
    assert sam.post(f"{R}/forks")["id"] == fork["id"]
    assert refusal(sam, "PATCH", "/repos/sam/shop-1", private=True)[0] == 422
    assert refusal(sam, "POST", "/repos/dana/empty/forks")[0] == 403
    assert refusal(sam, "POST", "/repos/dana/starter/forks", organization="acme")[0] == 403


def test_deleting_leaves_no_row_and_keeps_public_forks(world, api, git):
    id = api.get(R)["id"]
    api.post(f"{R}/pulls", title="Tax", head="feature", base="main", body="Fixes #1 and dana/secret#1")
    other = api.post("/repos/dana/secret/issues", title="Other", body="See acme/shop#1")
    api.post(f"{R}/issues/1/comments", body="See dana/secret#1")
    api.delete(R)
    state = world._running().episode.state
    assert not [
        row for kind in TABLES.values() for row in state.all(kind) if id in (row.id, getattr(row, "repo_id", 0))
    ]
    api.get(other["timeline_url"])
    assert api.get("/repos/lee/shop")["fork"] is False
    assert Clone(git, "lee/shop")("show", "origin/feature:src/tax.py") == "rate = 20"


def test_private_forks_go_with_their_parent(api):
    api.post("/repos/dana/secret/forks", organization="acme")
    api.delete("/repos/dana/secret")
    assert api.request("GET", "/repos/acme/secret").status == 404


def test_settings_and_topics_by_graphql(api):
    mutation = """mutation($id: ID!) {
      updateRepository(input: {repositoryId: $id, name: "store", hasWikiEnabled: false}) { repository { name } }
      updateTopics(input: {repositoryId: $id, topicNames: ["B", "a"]}) { repository { forks(first: 1) { totalCount } } }
    }"""
    api.graphql(mutation, id=api.get(R)["node_id"])
    repo = api.get("/repos/acme/store")
    assert (repo["has_wiki"], repo["topics"], repo["description"]) == (False, ["a", "b"], "A small shop")
    assert refusal(api, "PUT", "/repos/acme/store/topics", names=["no spaces"])[0] == 422
