"""Names, limits and access, over REST."""

import pytest

import mockservices
from tests.secrets.vault import DEPLOY_KEY, ORG, VAULT, R, jobs_secrets, jobs_variables, sealed, set_secret

SEED = VAULT
ROOTS = {f"{R}/actions": {}, f"{R}/environments/production": {}, f"{ORG}/actions": {"visibility": "all"}}


@pytest.mark.parametrize("root", ROOTS)
def test_each_place_has_the_same_routes(world, api, root):
    assert [set_secret(api, "key", "v", root, **ROOTS[root]).status for _ in range(2)] == [201, 204]
    assert api.get(f"{root}/secrets/Key")["name"] == "KEY"
    assert "KEY" in [each["name"] for each in api.get(f"{root}/secrets")["secrets"]]
    api.post(f"{root}/variables", name="old", value="1", **ROOTS[root])
    assert api.request("POST", f"{root}/variables", {"name": "OLD", "value": "2", **ROOTS[root]}).status == 409
    api.patch(f"{root}/variables/old", name="new")
    assert api.get(f"{root}/variables/NEW")["value"] == "1"
    assert api.get(f"{root}/variables")["total_count"] == 1
    assert jobs_variables(world, environment="production") == {"NEW": "1"}
    api.delete(f"{root}/variables/NEW")
    api.delete(f"{root}/secrets/KEY")
    assert world.changes() == []


def test_an_overwrite_is_a_change_that_tells_nothing_of_the_value(world, api):
    set_secret(api, "DEPLOY_KEY", "7")
    [change] = world.changes()
    assert (change.target, change.before, change.after) == (
        "acme/shop:secret:DEPLOY_KEY",
        {"version": 1},
        {"version": 2},
    )


def test_bad_names_values_and_boxes_store_nothing(world, api):
    for name in ("1ST", "A-B", "github_x", "%C3%A9", "A" * 256):
        assert set_secret(api, name, "v").status == 422
    assert set_secret(api, "BIG", "x" * (48 * 1024 + 1)).status == 422
    good, for_another = sealed(api, "v"), sealed(api, "v", "/repos/acme/docs/actions")
    for wrong in ({"key_id": "1"}, {"encrypted_value": "é"}, {"encrypted_value": ""}, for_another):
        assert api.request("PUT", f"{R}/actions/secrets/A", good | wrong).status == 422
    assert api.request("PUT", f"{R}/actions/secrets/A", for_another | {"key_id": good["key_id"]}).status == 422
    assert set_secret(api, "A", "v", f"{ORG}/actions").status == 422  # it has no visibility
    for name, value in (("A", ""), ("A B", "v"), ("A", "x" * (48 * 1024 + 1))):
        assert api.request("POST", f"{R}/actions/variables", {"name": name, "value": value}).status == 422
    assert world.changes() == []


def test_a_repository_holds_a_hundred_secrets(api):
    body = sealed(api, "v")
    for number in range(99):
        api.put(f"{R}/actions/secrets/S{number}", **body)
    assert api.request("PUT", f"{R}/actions/secrets/MORE", body).status == 400
    assert api.request("PUT", f"{R}/actions/secrets/S0", body).status == 204


@pytest.mark.parametrize(
    ("login", "statuses"), [("dana", [200, 201] * 3), ("lee", [200, 201, 200, 403, 403, 403]), ("sam", [403] * 6)]
)
def test_who_may_read_and_write(api, login, statuses):
    person, secrets, variables = api.as_user(login), [], []
    for root, more in ROOTS.items():
        secrets += [person.request("GET", f"{root}/secrets").status]
        secrets += [person.request("PUT", f"{root}/secrets/A", sealed(api, "v", root) | more).status]
        variables += [person.request("GET", f"{root}/variables").status]
        variables += [person.request("POST", f"{root}/variables", {"name": "A", "value": "v", **more}).status]
    assert secrets == variables == statuses
    assert api.anonymous.request("GET", "/repos/acme/docs/actions/variables").status == 401


@pytest.mark.parametrize("noun", ["secrets", "variables"])
def test_selecting_repositories(world, api, noun):
    shop, docs = (api.get(f"/repos/acme/{name}")["id"] for name in ("shop", "docs"))
    for name, visibility in (("A", "selected"), ("B", "all")):
        set_secret(api, name, "v", f"{ORG}/actions", visibility=visibility)
        api.post(f"{ORG}/actions/variables", name=name, value="v", visibility=visibility)
    selected = f"{ORG}/actions/{noun}/A/repositories"

    api.put(selected, selected_repository_ids=[docs])
    api.put(f"{selected}/{shop}")
    api.delete(f"{selected}/{docs}")

    assert [each["name"] for each in api.get(selected)["repositories"]] == ["shop"]
    assert [each["name"] for each in api.get(f"{R}/actions/organization-{noun}")[noun]] == ["A", "B"]
    assert api.request("PUT", f"{ORG}/actions/{noun}/B/repositories/{shop}").status == 409
    assert api.request("PUT", f"{selected}/{api.post('/user/repos', name='mine')['id']}").status == 422
    api.delete(R)
    assert api.get(selected)["total_count"] == 0


def test_an_environment_takes_its_secrets_with_it(world, api):
    root = f"{R}/environments/eu%2Fwest"
    assert api.put(root, wait_timer=0, reviewers=None)["id"] == api.put(root)["id"] == api.get(root)["id"]
    set_secret(api, "A", "v", root)
    assert [each["name"] for each in api.get(f"{R}/environments")["environments"]] == ["production", "eu/west"]
    assert [change.target for change in world.changes()] == [
        "acme/shop:environment:eu/west",
        "acme/shop:secret:eu/west/A",
    ]
    assert api.as_user("lee").request("DELETE", root).status == 403
    api.delete(root)
    assert world.changes() == []


@pytest.mark.gaps
def test_protection_rules_are_unsupported(world, api):
    for rule in ({"wait_timer": 5}, {"deployment_branch_policy": {"protected_branches": True}}, {"reviewers": [{}]}):
        assert api.request("PUT", f"{R}/environments/staging", rule).status == 501
    assert world.changes() == []


def test_a_resumed_record_gives_jobs_their_secrets(world, api, tmp_path):
    set_secret(api, "LATER", "set in the run")
    with mockservices.start(world.save(tmp_path / "run.record")) as resumed:
        assert jobs_secrets(resumed) == {"DEPLOY_KEY": DEPLOY_KEY, "LATER": "set in the run"}
