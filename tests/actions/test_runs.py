"""Reading runs, jobs and logs."""

import io
import zipfile

import pytest

import mockservices
from tests.actions.shop import A, R, follow, job_ids, latest_run, shop

ODD_JOBS = ["unit test", "test", "ci/build: linux", "../up"]
NIGHTLY = {
    "workflow": "Nightly",
    "event": "schedule",
    "actor": "lee",
    "created_at": "2026-04-02T03:00:00Z",
    "jobs": [{"name": name, "conclusion": "failure", "log": f"<b>from {name}.</b>"} for name in ODD_JOBS],
}
SEED = shop(runs=[NIGHTLY], private=True)


def nightly(api):
    return api.get(f"{A}/runs?event=schedule")["workflow_runs"][0]


def test_gh_finds_why_a_check_is_red(gh, api, world):
    listed = gh.json("run", "list", "-w", "CI", "-b", "fix", "--json", "databaseId,conclusion,workflowName,event")
    run = latest_run(api)
    assert listed == [{"databaseId": run["id"], "conclusion": "failure", "workflowName": "CI", "event": "push"}]
    assert "X test" in gh("run", "view", run["id"])
    assert "X Run test" in gh("run", "view", "--job", job_ids(api, run)["test"])
    gh.fails("run", "view", run["id"], "--exit-status")
    assert not world.actions("job.read_log")

    failed = gh("run", "view", run["id"], "--log-failed")
    assert failed.startswith("test\tRun test\t2026-")
    assert "FAILED test_total" in failed
    assert "lint" not in failed
    assert world.actions("job.read_log", name="test", run_id=run["id"], actor="dana")
    assert {line.split("\t")[0] for line in gh("run", "view", run["id"], "--log").splitlines()} == {"lint", "test"}
    assert world.changes() == []


def test_gh_gives_each_job_its_own_log_whatever_its_name(gh, api):
    lines = gh("run", "view", nightly(api)["id"], "--log").splitlines()
    found = {line.split("\t")[0]: line.partition("Z ")[2] for line in lines}
    assert [found[name] for name in ODD_JOBS[:3]] == [f"<b>from {name}.</b>" for name in ODD_JOBS[:3]]


def test_the_link_of_a_check_opens_its_log(gh, api, world):
    rows = dict(line.split("\t", 1) for line in gh.run("pr", "checks", 1).stdout.splitlines())
    link = rows["test"].split("\t")[2].replace("https://github.com", "/web")
    assert "FAILED test_total" in api.request("GET", link).text
    assert [action.data["name"] for action in world.actions("job.read_log")] == ["test"]
    assert f'href="{link}"' in api.request("GET", link.partition("/job/")[0]).text
    assert f'href="{link}"' in api.request("GET", "/web/acme/shop/pull/1/checks").text
    assert api.as_user("visitor").request("GET", link).status == 404


def test_pages_list_runs_and_escape_logs(api):
    run = nightly(api)
    assert f'/actions/runs/{run["id"]}"' in api.request("GET", "/web/acme/shop/actions").text
    assert f'/actions/runs/{run["id"]}"' not in api.request("GET", "/web/acme/shop/actions/workflows/CI").text
    assert "&lt;b&gt;from test." in api.request("GET", f"/web/acme/shop/runs/{job_ids(api, run)['test']}").text


def test_runs_are_filtered(api):
    fix, main, night = latest_run(api), api.get(f"{A}/runs?status=success")["workflow_runs"][0], nightly(api)
    expected = {
        "status=failure": [fix, night],
        "status=completed&branch=main": [main, night],
        "status=queued": [],
        "actor=LEE": [fix, night],
        "actor=nobody": [],
        "created=2026-04-02": [night],
        f"head_sha={fix['head_sha']}": [fix],
        f"check_suite_id={main['check_suite_id']}": [main],
    }
    for query, runs in expected.items():
        assert {run["id"] for run in api.get(f"{A}/runs?{query}")["workflow_runs"]} == {r["id"] for r in runs}, query
    assert api.get(f"{night['workflow_url']}/runs") == {"total_count": 1, "workflow_runs": [night]}
    assert [pull["number"] for pull in api.get(fix["url"])["pull_requests"]] == [1]
    assert api.get(f"{fix['url']}?exclude_pull_requests=true")["pull_requests"] == []
    assert api.request("GET", f"{A}/runs?created=soon").status == 422


def test_a_job_is_a_check_of_the_app(api):
    run = latest_run(api)
    job = api.get(f"{A}/jobs/{job_ids(api, run)['test']}")
    check, suite = api.get(job["check_run_url"]), api.get(run["check_suite_url"])
    assert (check["app"]["slug"], check["details_url"]) == ("github-actions", job["html_url"])
    assert (suite["app"]["id"], suite["conclusion"], suite["latest_check_runs_count"]) == (15368, "failure", 2)
    api.post(f"{R}/check-runs", name="mine", head_sha="fix")
    assert api.get(f"{R}/commits/fix/check-runs?app_id=15368")["total_count"] == 2
    assert api.get(f"{R}/commits/fix/check-suites")["total_count"] == 2
    assert api.get(f"{R}/commits/fix/check-suites?app_id=15368")["check_suites"] == [suite]
    query = """query($id: ID!) { node(id: $id) { ... on CheckRun { steps(first: 5) { nodes { name conclusion } }
        checkSuite { app { slug } workflowRun { databaseId event workflow { id name } } } } } }"""
    node = api.graphql(query, id=job["node_id"])["node"]
    workflow = {"id": api.get(run["workflow_url"])["node_id"], "name": "CI"}
    assert node == {
        "steps": {"nodes": [{"name": "Run test", "conclusion": "FAILURE"}]},
        "checkSuite": {
            "app": {"slug": "github-actions"},
            "workflowRun": {"databaseId": run["id"], "event": "push", "workflow": workflow},
        },
    }
    by_id = api.graphql("query($id: ID!) { node(id: $id) { ... on Workflow { name } } }", id=workflow["id"])
    assert by_id == {"node": {"name": "CI"}}


def test_a_log_is_read_only_at_its_signed_address(api, world):
    path = f"{A}/jobs/{job_ids(api, latest_run(api))['test']}/logs"
    address = api.request("GET", path).headers["Location"]
    assert api.as_user("visitor").request("GET", path).status == 404
    assert api.anonymous.request("GET", address[:-1]).status == 404
    assert not world.actions("job.read_log")
    assert "Z FAILED test_total\n" in follow(api, path).text
    assert len(world.actions("job.read_log")) == 1


def test_no_path_in_the_zip_leaves_its_folder(api):
    names = zipfile.ZipFile(io.BytesIO(follow(api, nightly(api)["logs_url"]).body)).namelist()
    assert {"1_test.txt", "test/1_Run test.txt"} <= set(names)
    assert not [name for name in names if ".." in name.split("/")]


@pytest.mark.parametrize("path", ["runs/{run}", "runs/{run}/logs", "jobs/{job}", "jobs/{job}/logs"])
def test_a_run_is_not_found_in_another_repository(api, path):
    run = latest_run(api)
    path = path.format(run=run["id"], job=job_ids(api, run)["test"])
    assert api.request("GET", f"/repos/acme/other/actions/{path}").status == 404


def test_a_record_has_the_runs_and_their_logs(api, world, tmp_path):
    api.post(latest_run(api)["rerun_url"])
    world.settle()
    runs = mockservices.load(world.save(tmp_path / "run.record")).github.repo("acme/shop").runs
    assert runs == world.github.repo("acme/shop").runs
    (run,) = (each for each in runs if each.branch == "fix")
    assert (run.name, run.event, run.status, run.conclusion, run.attempt) == ("CI", "push", "completed", "failure", 2)
    assert run.head_sha == world.github.repo("acme/shop").branches["fix"]
    assert [(job.name, job.status, job.conclusion) for job in run.jobs] == [
        ("lint", "completed", "success"),
        ("test", "completed", "failure"),
    ]
    assert run.jobs[1].log.startswith("FAILED test_total\n")
