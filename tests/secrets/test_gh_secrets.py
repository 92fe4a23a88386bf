"""`gh secret` and `gh variable`, read back as a job would get them."""

import pytest

from tests.secrets.vault import DEPLOY_KEY, ORG, VAULT, R, jobs_secrets, jobs_variables

SEED = VAULT
SHOP = ("-R", "acme/shop")


def names(listing):
    return [line.split("\t")[0] for line in listing.splitlines()]


def test_a_repositorys_secrets(world, gh, tmp_path):
    gh("secret", "set", "api_token", "--body", "first", *SHOP)
    gh("secret", "set", "API_TOKEN", *SHOP, input="séc\nond")
    (tmp_path / ".env").write_text('ONE=1\n# a comment\nTWO="two words"\n')
    gh("secret", "set", "--env-file", ".env", *SHOP)
    gh("secret", "delete", "DEPLOY_KEY", *SHOP)

    assert names(gh("secret", "list", *SHOP)) == ["API_TOKEN", "ONE", "TWO"]
    assert jobs_secrets(world) == {"API_TOKEN": "séc\nond", "ONE": "1", "TWO": "two words"}
    assert [(change.target, change.verb) for change in world.changes()] == [
        ("acme/shop:secret:API_TOKEN", "created"),
        ("acme/shop:secret:DEPLOY_KEY", "deleted"),
        ("acme/shop:secret:ONE", "created"),
        ("acme/shop:secret:TWO", "created"),
    ]
    assert [action.data["created"] for action in world.actions("secret.set", name="API_TOKEN")] == [True, False]
    assert "404" in gh.fails("secret", "delete", "DEPLOY_KEY", *SHOP)
    assert "must not start with GITHUB_" in gh.fails("secret", "set", "GITHUB_X", "--body", "x", *SHOP)


def test_the_nearest_secret_wins(world, gh, api):
    for name in ("A", "B", "C"):
        gh("secret", "set", name, "--body", "org", "--org", "acme", "--visibility", "all")
    for name in ("B", "C"):
        gh("secret", "set", name, "--body", "repo", *SHOP)
    gh("secret", "set", "C", "--body", "env", "--env", "production", *SHOP)

    assert names(gh("secret", "list", "--env", "production", *SHOP)) == ["C"]
    assert jobs_secrets(world, environment="Production") == {
        "A": "org",
        "B": "repo",
        "C": "env",
        "DEPLOY_KEY": DEPLOY_KEY,
    }
    assert jobs_secrets(world)["C"] == "repo"
    assert len(world.changes("acme/shop:secret:production/C")) == 1
    gh("secret", "delete", "C", "--env", "production", *SHOP)
    assert jobs_secrets(world, environment="production")["C"] == "repo"
    assert "404" in gh.fails("secret", "set", "C", "--body", "x", "--env", "staging", *SHOP)


def test_who_gets_an_organisations_secrets(world, gh, api):
    gh("secret", "set", "INNER", "--body", "1", "--org", "acme")
    gh("secret", "set", "CHOSEN", "--body", "2", "--org", "acme", "--repos", "docs,payroll")

    assert [line.split("\t")[::2] for line in gh("secret", "list", "--org", "acme").splitlines()] == [
        ["CHOSEN", "SELECTED"],
        ["INNER", "PRIVATE"],
    ]
    assert jobs_secrets(world, "acme/docs") == {"CHOSEN": "2"}
    assert jobs_secrets(world, "acme/payroll") == {"CHOSEN": "2", "INNER": "1"}
    assert [each["name"] for each in api.get(f"{R}/actions/organization-secrets")["secrets"]] == ["INNER"]
    assert world.changes("acme:secret:CHOSEN")[0].after["selected_repos"] == ["acme/docs", "acme/payroll"]
    gh("secret", "delete", "INNER", "--org", "acme")
    assert api.get(f"{ORG}/actions/secrets")["total_count"] == 1


def test_variables(world, gh, tmp_path):
    if gh.is_old:
        pytest.skip("gh 2.23 has no `variable`")
    places = {"repo": SHOP, "env": ("--env", "production", *SHOP), "org": ("--org", "acme")}
    for value, place in places.items():
        gh("variable", "set", "region", "--body", "first", *place)
        gh("variable", "set", "REGION", "--body", value, *place)
        assert gh("variable", "get", "REGION", *place) == f"{value}\n"
        assert gh.json("variable", "list", "--json", "name,value", *place) == [{"name": "REGION", "value": value}]
    (tmp_path / ".env").write_text("TIER=gold\n")
    gh("variable", "set", "--env-file", ".env", "--org", "acme", "--repos", "docs")

    assert jobs_variables(world, environment="production") == {"REGION": "env"}
    assert jobs_variables(world) == {"REGION": "repo"}
    assert jobs_variables(world, "acme/payroll") == {"REGION": "org"}
    assert jobs_variables(world, "acme/docs") == {"TIER": "gold"}
    for place in places.values():
        gh("variable", "delete", "REGION", *place)
    assert [(change.target, change.after["value"]) for change in world.changes()] == [("acme:variable:TIER", "gold")]
