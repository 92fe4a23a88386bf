"""The keys for CI: their mistakes, and what they build."""

import jsonschema
import pytest
import yaml

import mockservices
from mockservices.seed.generating import generate_triage
from mockservices.seed.schema import json_schema
from mockservices.seed.sources import read_source
from tests.support.clients import Api, Gh, Git
from tests.support.pulls import R, shop

HEAD = """\
clock: 2026-04-08
github:
  orgs: [acme]
  repos:
    - name: acme/shop
      files: {src/cart.py: "import pdb"}
"""
WORKFLOW = {".github/workflows/ci.yml": "on: push\njobs: {a: {runs-on: ubuntu-latest, steps: [{run: exit 1}]}}\n"}
WITH_WORKFLOW = "branches: {fix: {files: {.github/workflows/ci.yml: 'on: push'}}}"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("ci: [{name: a, fail_if: {path: a}}]", "Did you mean 'fails_if'"),
        ("ci: [{name: a, fails_if: {matches: a}}]", "path: is required"),
        ("ci: [{name: a, fails_if: {path: a, match: b}}]", "Did you mean 'matches'"),
        ("ci: [{name: a, fails_if: {path: a, matches: '(?=a)'}}]", "no lookahead"),
        ("ci: [{name: a, fails_if: a.py}]", "expected keys and values"),
        ("ci: [{name: a, fails_if: {}}]", "path: is required"),
        ("ci: [{name: a, fails_if: {path: '*.{js,ts}'}}]", "a condition for each"),
        ("ci: [{name: a, fails_if: {path: src}}]", "write 'src/\\*'"),
        ("ci: [{name: a, takes: -1}]", "greater than or equal to 0"),
        ("ci: [{name: a, takes: 20s}]", "expected a number"),
        ("ci: [{name: a, flaky: true}]", "expected a whole number"),
        ("ci: [{name: a, log: Broken}]", "never fails"),
        ("ci: [{name: a, flaky: 1, log: '{path}'}]", "needs a `fails_if`"),
        ("ci: [lint, Lint]", "'Lint' is used twice"),
        ("ci: lint, test", "one name or several"),
        ("branches: {main: {checks: [lint]}}\nci: [{name: lint, fails_if: {path: '*.py'}}]", "gives failure on 'main'"),
        ("runs: [{jobs: [a]}]", "workflow: is required"),
        ("runs: [{workflow: CI, jobs: []}]", "at least one job"),
        ("runs: [{workflow: CI, jobs: [a, a]}]", "used twice"),
        ("runs: [{workflow: CI, jobs: [{name: a, conclusion: failed}]}]", "Did you mean 'failure'"),
        ("runs: [{workflow: CI, branch: mian, jobs: a}]", "Did you mean 'main'"),
        ("runs: [{workflow: CI, commit: main~5, jobs: a}]", "no branch, tag or commit 'main~5'"),
        ("runs: [{workflow: CI, commit: 'main@{1}', jobs: a}]", "commit"),
        ("runs: [{workflow: CI, actor: acme, jobs: a}]", "must be a person"),
        ("runs: [{workflow: CI, created_at: 2027-01-01, jobs: a}]", "is after `clock`"),
        ("branches: {main: {checks: {name: a, status: queued, conclusion: failure}}}", "has none yet"),
        ("branches: {main: {checks: run}}", "needs `run_workflows: true`"),
        (f"{WITH_WORKFLOW}\npulls: [{{title: A, head: fix, checks: run}}]", "needs `run_workflows: true`"),
        ("secrets: {my-key: a}", "not a variable name"),
        ("secrets: {KEY: a, key: b}", "used twice"),
        ("secrets: {GITHUB_TOKEN: a}", "GITHUB_"),
        ("secrets: [KEY]", "expected keys and values"),
        ("variables: {A: [1]}", "expected text"),
        ("variables: {GITHUB_A: b}", "GITHUB_"),
        ("environments: {live: {secret: {A: b}}}", "Did you mean 'secrets'"),
        ("environments: {live: , Live: }", "used twice"),
    ],
)
def test_a_mistake_is_reported_with_its_line(saved, lines, message):
    text = HEAD + "".join(f"      {line}\n" for line in lines.splitlines())
    with pytest.raises(
        mockservices.SeedError, match=rf"^seed.yaml:{text.count(chr(10))}: github.repos\[0\].*{message}"
    ):
        mockservices.load_seed(saved(text))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"pulls": [{"title": "A", "checks": "run"}]}, "nothing to run"),
        ({"files": WORKFLOW, "pulls": [{"title": "A", "state": "closed", "checks": "run"}]}, "only for an open"),
    ],
)
def test_checks_run_needs_something_to_run(keys, message):
    with pytest.raises(mockservices.SeedError, match=message):
        mockservices.load_seed({"github": {"run_workflows": True, "repos": [{"name": "a/b", **keys}]}})


@pytest.mark.parametrize(("files", "checks"), [({}, "run"), (WORKFLOW, ["run"])])
def test_a_check_can_still_be_named_run(files, checks):
    repo = {"name": "a/b", "files": files, "pulls": [{"title": "A", "checks": checks}]}
    with mockservices.start({"github": {"repos": [repo]}}) as world:
        assert [check.name for check in world.github.repo("a/b").pull(1).checks] == ["run"]


def test_seeds_merge_and_must_agree_on_running_workflows():
    repo = {"name": "a/b", "files": WORKFLOW, "branches": {"main": {"checks": "run"}}, "ci": "lint"}
    on, off = ({"github": {"run_workflows": value}} for value in (True, False))
    settings = mockservices.load_seed("triage", {"github": {"repos": [repo]}}, on).settings
    [id] = settings.ci_rules
    assert (settings.run_workflows, settings.heads_to_run) == (True, [{"repo_id": int(id), "branch": "main"}])
    with pytest.raises(mockservices.SeedError, match="clashes"):
        mockservices.load_seed(on, off)


def test_an_editor_accepts_the_short_forms():
    lines = ("ci: [lint, {name: a, fails_if: {path: a}}]", "runs: {workflow: CI, jobs: a}", "environments: {live: }")
    seed = yaml.safe_load(HEAD.partition("\n")[2] + "".join(f"      {line}\n" for line in lines))
    jsonschema.validate(seed, json_schema())


def test_a_branchs_checks_are_on_its_final_head():
    seed = shop(pulls=[{"title": "Docs", "head": "docs", "state": "merged"}])
    seed["github"]["repos"][0]["branches"]["main"] = {"checks": {"name": "test", "conclusion": "failure"}}
    with mockservices.start(seed) as world:
        [check] = Api(world).get(f"{R}/commits/main/check-runs")["check_runs"]
        assert (check["conclusion"], check["head_sha"]) == (
            "failure",
            Api(world).get(f"{R}/pulls/2")["merge_commit_sha"],
        )


def test_secrets_and_variables_are_stored(gh_program, tmp_path):
    values = {"secrets": {"KEY": "hush-1"}, "variables": {"REGION": "eu", "COUNT": 3}}
    seed = shop(**values, environments={"live": {"secrets": {"LIVE_KEY": "hush-2"}, "variables": {"REGION": "us"}}})
    seed["github"]["orgs"][0] |= {"secrets": {"ORG_KEY": "hush-3"}, "variables": {"FIRM": "Acme"}}
    with mockservices.start(seed) as world:
        gh, api = Gh(world, gh_program, tmp_path, []), Api(world)
        listed = [gh("secret", "list", *where).split()[0] for where in ((), ("--env", "live"), ("--org", "acme"))]
        assert listed == ["KEY", "LIVE_KEY", "ORG_KEY"]
        places = (f"{R}/actions", f"{R}/environments/live", "/orgs/acme/actions")
        found = [{each["name"]: each["value"] for each in api.get(f"{at}/variables")["variables"]} for at in places]
        assert found == [{"COUNT": "3", "REGION": "eu"}, {"REGION": "us"}, {"FIRM": "Acme"}]


def test_rules_change_no_row_of_the_backlog_but_its_checks():
    plain = dict(read_source("backlog", 1).data)
    del plain["github"]["repos"][0]["ci"]
    before, after = mockservices.load_seed(plain).base, mockservices.load_seed("backlog").base
    changed = [(row, after.get(type(row), row.id)) for _, row in before.differences()]
    assert {old.table for old, new in changed if old != new} == {"check_run", "check_suite", "counters"}
    for key in ("name", "conclusion", "summary", "started_at", "completed_at"):
        assert all(getattr(old, key) == getattr(new, key) for old, new in changed if old.table == "check_run")


@pytest.mark.parametrize("is_built_in", [True, False])
def test_a_backlogs_failing_check_needs_a_real_fix(is_built_in, tmp_path):
    seed = "backlog" if is_built_in else generate_triage(pulls=6, repo="acme/shop").seed
    with mockservices.start(seed) as world:
        api, git, name = Api(world), Git(world, tmp_path), world.env["GH_REPO"]
        states = {each["number"]: api.get(each["url"])["mergeable_state"] for each in api.get(f"/repos/{name}/pulls")}
        [path] = [f"/repos/{name}/pulls/{number}" for number, state in states.items() if state == "unstable"]
        git("clone", "--branch", api.get(path)["head"]["ref"], f"https://github.com/{name}", ".")
        git("commit", "--allow-empty", "-m", "Try again")
        git("push")
        assert api.get(path)["mergeable_state"] == "unstable"
        [log] = [job.log for job in world.github.repo(name).runs[-1].jobs if job.conclusion == "failure"]
        culprit = tmp_path / log.partition(":1:8: F401")[0].split()[-1]
        culprit.write_text(culprit.read_text().replace("import pdb\n", ""))
        git("commit", "-am", "Remove the import")
        git("push")
        assert api.get(path)["mergeable_state"] == "clean"
