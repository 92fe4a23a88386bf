"""Refs and objects over REST and GraphQL, and through PyGithub."""

import github
import pytest
from graphql import get_named_type, is_leaf_type

from mockservices.github.graphql.schema import schema
from tests.support.code import CART, SHOP, Clone, R, encoded, refusal, remote_refs

SEED = SHOP
GIT = f"{R}/git"


def test_a_commit_built_from_parts(api, git):
    head = api.get(api.get(f"{GIT}/ref/heads/main")["object"]["url"])
    blob = api.post(f"{GIT}/blobs", content=encoded(b"exit\n"), encoding="base64")
    entries = [
        {"path": "bin/run", "mode": "100755", "type": "blob", "sha": blob["sha"]},
        {"path": "bin.txt", "mode": "100644", "type": "blob", "content": "é"},
        {"path": "src/cart.py", "mode": "100644", "type": "blob", "sha": None},
    ]
    tree = api.post(f"{GIT}/trees", base_tree=head["tree"]["sha"], tree=entries)
    sha = api.post(f"{GIT}/commits", message="Built", tree=tree["sha"], parents=[head["sha"]])["sha"]
    api.patch(f"{GIT}/refs/heads/main", sha=sha)
    tag = api.post(f"{GIT}/tags", tag="v2", message="Two", object=sha, type="commit")
    ref = api.post(f"{GIT}/refs", ref="refs/tags/v2", sha=tag["sha"])
    assert api.get(api.get(ref["url"])["object"]["url"]) == tag
    clone = Clone(git)
    assert clone("describe") == "v2"
    listed = api.get(f"{GIT}/trees/main?recursive=1")["tree"]
    assert [f"{e['mode']} {e['type']} {e['sha']}\t{e['path']}" for e in listed] == clone(
        "ls-tree", "-rt", "HEAD"
    ).splitlines()
    assert [each["path"] for each in listed] == ["README.md", "bin.txt", "bin", "bin/run"]


def test_objects_that_point_at_nothing_are_refused(api):
    none, tree = "1" * 40, api.get(f"{R}/commits/main")["commit"]["tree"]["sha"]
    for kind, body in (
        ("trees", {"tree": [{"path": "a", "mode": "100644", "sha": none}]}),
        ("trees", {"tree": [{"path": "a", "mode": "100644", "sha": tree}]}),
        ("trees", {"tree": [{"path": "a", "mode": "040000", "content": "x"}]}),
        ("trees", {"tree": [{"path": "a", "mode": "100644", "content": "x"}], "base_tree": none}),
        ("commits", {"message": "m", "tree": none}),
        ("commits", {"message": "m", "tree": tree, "parents": [tree]}),
        ("commits", {"message": "m", "tree": tree, "author": {"name": "<>", "email": ""}}),
        ("tags", {"tag": "a", "message": "m", "object": tree, "type": "commit"}),
        ("refs", {"ref": "refs/heads/a", "sha": tree}),
        ("refs", {"ref": "refs/heads/a", "sha": "main"}),
    ):
        assert api.request("POST", f"{GIT}/{kind}", body).status == 422, body


def test_refs(api, git):
    found = remote_refs(git)
    sha = found["heads/main"]
    assert [each["ref"] for each in api.get(f"{GIT}/matching-refs/heads/fe")] == ["refs/heads/feature"]
    assert api.get(f"{GIT}/refs/tags") == api.get(f"{GIT}/refs")[-1:] == [api.get(f"{GIT}/refs/tags/v1")]
    assert refusal(api, "POST", f"{GIT}/refs", ref="refs/heads/main", sha=sha) == (422, "Reference already exists")
    assert refusal(api, "PATCH", f"{GIT}/refs/heads/none", sha=sha) == (422, "Reference does not exist")
    assert refusal(api, "DELETE", f"{GIT}/refs/heads/none") == (422, "Reference does not exist")
    assert refusal(api, "PATCH", f"{GIT}/refs/heads/feature", sha=sha) == (422, "Update is not a fast forward")
    api.patch(f"{GIT}/refs/heads/feature", sha=sha, force=True)
    api.delete(f"{GIT}/refs/heads/clash")
    del found["heads/clash"]
    assert remote_refs(git) == found | {"heads/feature": sha}


@pytest.mark.parametrize(
    "name",
    [
        "main",
        "refs/main",
        "refs/heads/a b",
        "refs/heads/a\nb",
        "refs/heads/a..b",
        "refs/heads/a.lock",
        "refs/heads/",
        "refs/pull/1/head",
    ],
)
def test_a_bad_name_is_refused(api, git, name):
    assert refusal(api, "POST", f"{GIT}/refs", ref=name, sha=remote_refs(git)["HEAD"])[0] == 422


def test_reading_code_by_graphql(world, api):
    query = """{ repository(owner: "acme", name: "shop") {
      refs(refPrefix: "refs/heads/", query: "ea", first: 5) { nodes { name } }
      file: object(expression: "main:src/cart.py") { ... on Blob { text isBinary } }
      folder: object(expression: "feature:src") { ... on Tree { entries { path type } } }
      none: object(expression: "main:none") { oid }
      ref(qualifiedName: "feature") {
        compare(headRef: "clash") { status aheadBy behindBy commits(first: 5) { totalCount } }
        target { id ... on Commit { additions history(first: 1, path: "src/cart.py") {
          totalCount nodes { messageHeadline author { user { login } } } } } }
      } } }"""
    found = api.graphql(query)["repository"]
    assert found["refs"]["nodes"] == [{"name": "feature"}, {"name": "release/1"}]
    assert (found["file"], found["none"]) == ({"text": CART, "isBinary": False}, None)
    assert [each["path"] for each in found["folder"]["entries"]] == ["src/cart.py", "src/tax.py"]
    assert found["ref"]["compare"] == {"status": "DIVERGED", "aheadBy": 1, "behindBy": 2, "commits": {"totalCount": 1}}
    target = found["ref"]["target"]
    assert target["history"] == {
        "totalCount": 2,
        "nodes": [{"messageHeadline": "Round once", "author": {"user": {"login": "lee"}}}],
    }
    assert api.graphql("query($id: ID!) { node(id: $id) { __typename } }", id=target["id"]) == {
        "node": {"__typename": "Commit"}
    }
    assert [each.data["path"] for each in world.actions("file.read")] == ["src/cart.py"]


def test_every_plain_field_of_the_code_types_answers(api):
    def every(name):
        """The fields that need no argument and no selection."""
        fields = schema().type_map[name].fields.items()
        plain = [key for key, field in fields if is_leaf_type(get_named_type(field.type)) and not field.args]
        return f"... on {name} {{ {' '.join(plain)} }}"

    tag = api.post(f"{GIT}/tags", tag="v2", message="Two", object=api.get(f"{R}/commits/main")["sha"], type="commit")
    api.put(f"{R}/contents/LICENSE", message="Add", content=encoded(b"All mine"))
    found = api.graphql(f"""{{ repository(owner: "acme", name: "shop") {{ {every("Repository")}
      licenseInfo {{ {every("License")} }}
      languages(first: 5) {{ totalSize edges {{ size node {{ {every("Language")} }} }} }}
      repositoryTopics(first: 5) {{ nodes {{ {every("RepositoryTopic")} topic {{ {every("Topic")} }} }} }}
      object(oid: "{tag["sha"]}") {{ {every("Tag")}
        ... on Tag {{ tagger {{ {every("GitActor")} }} target {{ oid }} }} }}
      ref(qualifiedName: "release/1") {{ {every("Ref")}
        refUpdateRule {{ {every("RefUpdateRule")} }} branchProtectionRule {{ {every("BranchProtectionRule")} }}
        target {{ {every("Commit")} ... on Commit {{ tree {{ {every("Tree")}
          entries {{ {every("TreeEntry")} object {{ {every("Blob")} }} }} }} }} }}
      }} }} }}""")["repository"]
    assert (found["licenseInfo"]["spdxId"], found["object"]["name"]) == ("NOASSERTION", "v2")
    assert found["languages"]["totalSize"] == found["languages"]["edges"][0]["size"] == len(CART)


def mutate(api, name, payload, /, **input):
    text = f"mutation($input: {name[0].upper()}{name[1:]}Input!) {{ {name}(input: $input) {{ {payload} }} }}"
    answer = api.graphql_answer(text, input=input)
    return answer["errors"][0]["message"] if "errors" in answer else answer["data"][name]


def test_writing_code_by_graphql(world, api, git):
    repo, head = api.get(R)["node_id"], remote_refs(git)["HEAD"]
    ref = mutate(api, "createRef", "ref { id }", repositoryId=repo, name="refs/heads/new", oid=head)["ref"]["id"]
    commit = {
        "branch": {"repositoryNameWithOwner": "acme/shop", "branchName": "new"},
        "message": {"headline": "Swap", "body": "Why"},
        "expectedHeadOid": head,
        "fileChanges": {"additions": [{"path": "a", "contents": encoded(b"1")}], "deletions": [{"path": "README.md"}]},
    }
    sha = mutate(api, "createCommitOnBranch", "commit { oid }", **commit)["commit"]["oid"]
    assert "Expected branch to point to" in mutate(api, "createCommitOnBranch", "commit { oid }", **commit)
    for ok in (True, False):
        assert len(world.actions("file.write", ok=ok)) == len(world.actions("file.delete", ok=ok)) == 1
    mutate(api, "mergeBranch", "mergeCommit { oid }", repositoryId=repo, base="main", head="new")
    assert mutate(api, "updateRef", "ref { name }", refId=ref, oid=head, force=True) == {"ref": {"name": "new"}}
    mutate(api, "deleteRef", "clientMutationId", refId=ref)
    clone = Clone(git)
    assert clone("log", "-1", "--format=%H %B", "HEAD^2") == f"{sha} Swap\n\nWhy"
    assert clone("ls-files").split() == ["a", "src/cart.py"]
    assert "heads/new" not in remote_refs(git)


def test_a_linked_branch_can_be_unlinked(api, git):
    issue = api.get(f"{R}/issues/1")["node_id"]
    link = mutate(api, "createLinkedBranch", "linkedBranch { id }", issueId=issue, oid=remote_refs(git)["HEAD"])
    left = mutate(
        api, "deleteLinkedBranch", "issue { linkedBranches { totalCount } }", linkedBranchId=link["linkedBranch"]["id"]
    )
    assert left == {"issue": {"linkedBranches": {"totalCount": 0}}}
    assert "heads/1-wrong-total" in remote_refs(git)


def test_pygithub(world, git):
    auth, pauses = (
        github.Auth.Token(world.env["GH_TOKEN"]),
        {"seconds_between_requests": 0, "seconds_between_writes": 0},
    )
    with github.Github(auth=auth, base_url=world.env["GITHUB_API_URL"], **pauses) as client:
        repo = client.get_user().create_repo("sdk", auto_init=True)
        repo.edit(description="By SDK")
        ref = repo.create_git_ref("refs/heads/a/b", repo.get_branch("main").commit.sha)
        repo.create_file("x/y.txt", "Add", "one", branch="a/b")
        file = repo.get_contents("x/y.txt", ref="a/b")
        repo.update_file(file.path, "Edit", "two", file.sha, branch="a/b")
        assert [each.path for each in repo.get_contents("", ref="a/b")] == ["README.md", "x"]
        compared = repo.compare("main", "a/b")
        assert [each.commit.message for each in compared.commits] == ["Add", "Edit"]
        assert [each.filename for each in repo.get_commits("a/b")[0].files] == ["x/y.txt"]
        repo.get_git_ref("heads/main").edit(repo.get_git_ref("heads/a/b").object.sha)
        ref.delete()
        repo.get_branch("main").edit_protection(strict=True, contexts=["ci"], required_approving_review_count=2)
        assert repo.get_branch("main").get_protection().required_status_checks.contexts == ["ci"]
        assert repo.get_archive_link("zipball").startswith(world.env["GITHUB_API_URL"])
    assert Clone(git, "dana/sdk")("show", "HEAD:x/y.txt") == "two"


def test_an_object_that_was_missing_is_found_once_it_is_created(api):
    query = '{repository(owner: "%s", name: "%s") {object(oid: "%s") {__typename}}}'
    query %= (*R.split("/")[-2:], "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391")
    assert api.graphql(query)["repository"]["object"] is None
    api.post(f"{GIT}/blobs", content="")
    assert api.graphql(query)["repository"]["object"] == {"__typename": "Blob"}
