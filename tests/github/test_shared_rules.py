"""The API, a seed and a grader's view agree, since they share these rules."""

import pytest

import mockservices
from mockservices.github.model.repos import PROTECTION_SWITCHES
from tests.support.clients import Api
from tests.support.pulls import R, ask, mutate, report, shop, tip

SEED = shop(tags={"v1": "round"})
GRAPHQL_SWITCHES = """allowsDeletions allowsForcePushes dismissesStaleReviews isAdminEnforced
    requiresConversationResolution requiresLinearHistory requiresStrictStatusChecks"""


def test_a_status_replaces_one_whose_context_differs_only_in_case(world, api):
    report(api, 2, "failure", "CI")
    report(api, 2, "success", "ci")
    by_api = [(each["context"], each["state"]) for each in api.get(f"{R}/commits/round/status")["statuses"]]
    checks = world.github.repo("acme/shop").pull(2).checks
    assert [(each.name, each.state) for each in checks] == by_api == [("ci", "success")]


def test_a_reviewer_is_a_participant(api):
    api.as_user("kim").post(f"{R}/pulls/2/reviews", event="APPROVE")
    nodes = ask(api, 2, "participants(first: 5) { nodes { login } }")["participants"]["nodes"]
    assert [each["login"] for each in nodes] == ["kim", "lee"]
    assert [each["number"] for each in api.get("/search/issues?q=involves:kim")["items"]] == [2]
    assert [each["number"] for each in api.as_user("kim").get("/issues?filter=subscribed")] == [2]


@pytest.mark.parametrize("ref", ["round", "v1", "HEAD", "round~1", "v1^", "heads/docs", "refs/tags/v1", "pull/3/head"])
def test_a_grader_resolves_a_ref_as_the_api_does(world, api, ref):
    assert world.github.repo("acme/shop").commits(ref)[0].sha == api.get(f"{R}/commits/{ref}")["sha"]


def test_another_ref_cannot_hide_a_branch_from_a_grader(world, api):
    api.post(f"{R}/git/refs", ref="refs/heads/heads/main", sha=tip(api, "docs"))
    assert "docs.md" in world.github.repo("acme/shop").files("heads/main")


@pytest.mark.parametrize("name", ["a..b", "a.lock", "a/.b", "a//b", "a b", "a@{1}", "a.", "HEAD", "x" * 245])
def test_a_bad_branch_name_is_refused_by_the_api_and_in_a_seed(api, name):
    assert api.request("POST", f"{R}/git/refs", {"ref": f"refs/heads/{name}", "sha": tip(api)}).status == 422
    with pytest.raises(mockservices.SeedError, match="a name that git allows"):
        mockservices.load_seed({"github": {"repos": [{"name": "a/b", "branches": {name: {}}}]}})


def test_every_switch_of_protection_can_be_set_by_a_seed_by_rest_and_by_graphql():
    every = dict.fromkeys(PROTECTION_SWITCHES, True)
    with mockservices.start(shop(protection={"main": every | {"required_approvals": 1}})) as world:
        api = Api(world)
        seeded = api.get(f"{R}/branches/main/protection")
        flags = {name: True for name, value in seeded.items() if isinstance(value, dict) and value.get("enabled")}
        checks, reviews = seeded["required_status_checks"], seeded["required_pull_request_reviews"]
        api.put(
            f"{R}/branches/docs/protection",
            required_status_checks=checks,
            required_pull_request_reviews=reviews,
            restrictions=None,
            **flags,
        )
        mutate(
            api,
            "createBranchProtectionRule",
            repositoryId=api.get(R)["node_id"],
            pattern="next",
            requiresStatusChecks=True,
            requiresApprovingReviews=True,
            **dict.fromkeys(GRAPHQL_SWITCHES.split(), True),
        )
        assert [each.data["branch"] for each in world.actions("branch.protect", **every)] == ["docs", "next"]
