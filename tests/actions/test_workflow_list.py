"""Workflows in a world that does not run them."""

from tests.actions.shop import DEPLOY, A, latest_run, shop, write

SEED = shop()


def listed(api):
    return {each["name"]: each["state"] for each in api.get(f"{A}/workflows")["workflows"]}


def test_gh_lists_views_disables_and_enables(gh, api, world):
    assert [line.split("\t")[:2] for line in gh("workflow", "list").splitlines()] == [
        ["Deploy", "active"],
        ["CI", "active"],
    ]
    assert gh("workflow", "view", "deploy.yml", "--yaml") == DEPLOY
    assert "Total runs 2" in gh("workflow", "view", "CI")
    gh("workflow", "disable", "Deploy")
    assert listed(api)["Deploy"] == "disabled_manually"
    assert [change.target for change in world.changes()] == ["acme/shop:disabled_workflow:.github/workflows/deploy.yml"]
    gh("workflow", "enable", "Deploy")
    assert (listed(api)["Deploy"], world.changes()) == ("active", [])
    assert "Unable to disable" in gh.fails("workflow", "disable", "CI")


def test_actions_is_disabled(gh, api):
    assert api.get(f"{A}/permissions")["enabled"] is False
    assert api.as_user("lee").request("GET", f"{A}/permissions").status == 403
    assert "Actions has been disabled" in gh.fails("workflow", "run", "Deploy", "-f", "target=live")


def test_the_list_follows_the_default_branch(api):
    write(api, ".github/workflows/side.yml", DEPLOY.replace("Deploy", "Side"))
    write(api, ".github/workflows/notes.txt", "", "main")
    write(api, ".github/workflows/broken.yml", "name: [", "main")
    assert list(listed(api)) == [".github/workflows/broken.yml", "Deploy", "CI"]


def test_a_file_with_the_name_of_the_rules_workflow_is_that_workflow(gh, api):
    write(api, ".github/workflows/ci.yml", DEPLOY.replace("Deploy", "CI"), "main")
    assert latest_run(api)["workflow_id"] == api.get(f"{A}/workflows/ci.yml")["id"]
    assert len(gh("run", "list", "-w", "CI").splitlines()) == 3
    assert api.request("PUT", f"{A}/workflows/ci.yml/disable").status == 422
