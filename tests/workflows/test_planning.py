"""Which jobs a run has, and in what order they start."""

import pytest

from mockservices.github.ci.planning import starting, walk
from tests.support.pulls import R, pull
from tests.support.workflows import seed_with

CHAIN = """
    on: [push, pull_request]
    jobs:
      build: {STEPS}
      lint: {STEPS}
      test: {needs: build, STEPS}
      ship: {needs: [test, lint], STEPS}
      alarm: {needs: test, if: failure(), STEPS}
"""


@pytest.fixture
def pushed(planned):
    def start(seed=None, **workflows):
        ci = planned(seed, **workflows)
        ci.write("new.txt")
        return ci

    return start


def test_jobs_wait_for_their_needs_and_see_their_outputs(pushed):
    ci = pushed(ci=CHAIN)
    assert ci.jobs() == {"build": "queued", "lint": "queued"}
    ci.finish("build", version="1.2")
    assert ci.contexts("test")["needs"] == {"build": {"result": "success", "outputs": {"version": "1.2"}}}
    assert ci.ready() == ["lint"]
    ci.finish("lint")
    assert ci.runs("status") == ["in_progress"]
    ci.finish("ship")
    assert (ci.runs("conclusion"), ci.jobs()["alarm"]) == (["success"], "skipped")


def test_a_failure_skips_what_follows_and_a_rerun_keeps_what_passed(pushed):
    ci = pushed(ci=CHAIN)
    ci.finish("lint")
    ci.finish("build", "failure")
    ci.finish("alarm")  # it needs the failed job only through a skipped one
    assert ci.jobs() == {
        "build": "failure",
        "lint": "success",
        "test": "skipped",
        "ship": "skipped",
        "alarm": "success",
    }
    assert ci.runs("conclusion") == ["failure"]

    ci.api.post(f"{ci.runs()[0]['url']}/rerun-failed-jobs")
    assert ci.jobs() == {"build": "queued", "lint": "success"}
    assert ci.contexts("build")["github"]["run_attempt"] == "2"
    ci.finish("test")
    ci.finish("ship")
    assert ci.runs("conclusion", "run_attempt") == [("success", 2)]

    ci.api.post(ci.runs()[0]["rerun_url"], enable_debug_logging=True)
    assert ci.jobs() == {"build": "queued", "lint": "queued"}
    assert ci.contexts("lint")["runner"] == {"debug": "1"}


def test_cancelling_and_rerunning_another_job_earns_no_green(pushed):
    ci = pushed(ci=CHAIN)
    ci.finish("lint")
    ci.start("build")
    ci.api.post(ci.runs()[0]["cancel_url"])
    ci.finish("build")  # too late
    ci.api.post(f"{R}/actions/jobs/{ci.job_id('lint')}/rerun")
    ci.finish("lint")
    assert ci.jobs() == {"lint": "success"} | dict.fromkeys(("build", "test", "ship", "alarm"), "cancelled")
    assert ci.runs("conclusion") == ["cancelled"]


def test_a_gate_does_not_pass_while_a_job_that_it_needs_stays_cancelled(pushed):
    gate = "{needs: [lint, build], if: '!cancelled() && !failure()', STEPS}"
    ci = pushed(ci=f"on: push\njobs: {{lint: {{STEPS}}, build: {{STEPS}}, gate: {gate}}}")
    ci.finish("lint")
    ci.api.post(ci.runs()[0]["cancel_url"])
    ci.api.post(f"{R}/actions/jobs/{ci.job_id('lint')}/rerun")
    ci.finish("lint")
    assert ci.jobs()["gate"] == "cancelled"
    ci.api.post(f"{R}/actions/runs/{ci.runs()[0]['id']}/rerun-failed-jobs")
    ci.finish("build")
    assert ci.ready() == ["gate"]


def test_a_job_that_we_cannot_run_does_not_skip_those_that_need_it(pushed):
    ci = pushed(ci=CHAIN.replace("build: {STEPS}", "build: {runs-on: macos-latest, steps: [{run: make}]}"))
    ci.finish("build")
    ci.finish("lint")
    expected = {"build": "failure", "lint": "success", "test": "cancelled", "ship": "cancelled", "alarm": "queued"}
    assert ci.jobs() == expected


def test_a_matrix_from_an_output_with_max_parallel_and_fail_fast(pushed):
    ci = pushed(
        ci="""
        on: push
        jobs:
          list: {STEPS}
          test:
            needs: list
            strategy: {max-parallel: 2, matrix: "${{ fromJSON(needs.list.outputs.all) }}"}
            continue-on-error: ${{ matrix.v == 1 }}
            runs-on: ubuntu-latest
            steps: [{run: make}]
        """
    )
    ci.finish("list", all='{"v": [1, 2, 3, 4], "os": ["a"]}')
    assert ci.ready() == ["test (1, a)", "test (2, a)"]
    ci.finish("test (1, a)", "failure")
    contexts = ci.start("test (3, a)").order["contexts"]
    assert contexts["matrix"] == {"v": 3, "os": "a"}
    assert contexts["strategy"] == {"fail-fast": True, "job-index": 2, "job-total": 4, "max-parallel": 2}
    ci.finish("test (3, a)", "failure")
    assert list(ci.jobs().values()) == ["success", "failure", "cancelled", "failure", "cancelled"]

    ci.api.post(f"{R}/actions/jobs/{ci.job_id('test (2, a)')}/rerun")
    ci.finish("test (2, a)")  # the failure that was kept does not cancel it, and still counts
    assert (ci.jobs()["test (2, a)"], ci.runs("conclusion")) == ("success", ["failure"])


def test_continue_on_error_lets_the_run_pass_and_leaves_the_check_red(pushed):
    ci = pushed(ci="on: push\njobs: {try: {continue-on-error: true, STEPS}, then: {needs: try, STEPS}}")
    ci.finish("try", "failure")
    assert ci.contexts("then")["needs"]["try"]["result"] == "success"
    assert (ci.jobs()["try"], ci.runs("conclusion")) == ("failure", ["success"])


@pytest.mark.parametrize(
    ("job", "what"),
    [
        ("runs-on: windows-latest", "the runner 'windows-latest'"),
        ("runs-on: {group: big}", "the runner 'big'"),
        ("runs-on: ubuntu-24.04, container: 'node:20'", "jobs in a container"),
        ("runs-on: [self-hosted, linux], services: {db: {image: postgres}}", "service containers"),
    ],
)
def test_what_we_cannot_run_never_passes(pushed, job, what):
    ci = pushed(ci=f"on: push\njobs: {{build: {{{job}, continue-on-error: true, steps: [{{run: make}}]}}}}")
    assignment = ci.start("build")
    assert (what in assignment.refusal["unsupported"], assignment.token) == (True, None)
    ci.finish("build")
    assert ci.runs("conclusion") == ["failure"]
    assert f"mockservices does not support {what}" in ci.log("build")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("if: fromJSON('')", "Error parsing fromJson"),
        ("strategy: {matrix: '${{ github.sha }}'}", "Unexpected value"),
        ("strategy: {matrix: {a: []}}", "does not contain any values"),
        ("timeout-minutes: '${{ github.ref }}'", "Unexpected value 'refs/heads/main'"),
        ("concurrency: Whole", "A deadlock was detected"),
    ],
)
def test_a_mistake_that_shows_only_in_a_run_fails_its_job(pushed, keys, message):
    ci = pushed(ci=f"on: push\nconcurrency: whole\njobs: {{build: {{{keys}, STEPS}}}}")
    assert (ci.runs("conclusion"), ci.jobs()) == (["failure"], {"build": "failure"})
    assert message in ci.log("build")


def test_a_group_holds_one_run_and_keeps_only_the_newest_waiting(pushed):
    ci = pushed(ci="on: push\nconcurrency: ci-${{ github.ref }}")
    ci.write("b.txt")
    ci.write("c.txt")
    ci.write("d.txt", branch="next")
    assert ci.runs("status") == ["queued", "completed", "pending", "queued"]
    assert (ci.runs("conclusion")[1], ci.jobs(2)) == ("cancelled", {"build": "pending"})
    ci.api.post(ci.runs()[0]["cancel_url"])
    assert (ci.runs("status")[2], ci.jobs(2)) == ("queued", {"build": "queued"})


def test_cancel_in_progress_on_a_job(pushed):
    ci = pushed(ci="on: push\njobs: {a: {concurrency: {group: g, cancel-in-progress: true}, STEPS}, b: {STEPS}}")
    ci.start("a")
    ci.write("b.txt")
    assert (ci.jobs(0), ci.jobs(1)) == ({"a": "cancelled", "b": "queued"}, {"a": "queued", "b": "queued"})


def test_names_settings_and_an_environment(pushed):
    workflow = """
        name: Deploy
        run-name: To ${{ vars.REGION }} by ${{ github.actor }}
        on: push
        env: {A: 1}
        defaults: {run: {shell: sh, working-directory: src}}
        jobs:
          go:
            name: Go ${{ matrix.to }}
            strategy: {matrix: {to: [live]}}
            environment: {name: "${{ matrix.to }}"}
            timeout-minutes: 5
            defaults: {run: {shell: bash}}
            runs-on: ubuntu-latest
            steps: [{run: make}]
    """
    live = {"secrets": {"KEY": "live-key-value"}, "variables": {"REGION": "us"}}
    secrets = {"KEY": "repo-key-value", "OTHER": "other-value"}
    ci = pushed(seed_with({"ci": workflow}, secrets=secrets, variables={"REGION": "eu"}, environments={"live": live}))
    assert ci.runs("name", "display_title") == [("Deploy", "To eu by dana")]
    order = ci.start("Go live").order
    assert (order["env"], order["timeout_minutes"]) == ([{"A": "1"}], 5)
    assert order["defaults"] == {"shell": "bash", "working-directory": "src"}
    assert order["contexts"]["secrets"] == {"KEY": "live-key-value", "OTHER": "other-value"}
    assert order["contexts"]["vars"] == {"REGION": "us"}
    stored = b"".join(path.read_bytes() for path in ci.world._live.episode.folder.glob("content/*"))
    assert b"Deploy" in stored
    assert b"key-value" not in stored


def test_a_token_has_its_permissions_and_a_forks_has_only_reading_and_no_secrets(planned):
    workflow = "on: [pull_request, pull_request_target]\npermissions: {pull-requests: write, issues: write}"
    ci = planned(seed_with({"ci": workflow}, secrets={"KEY": "repo-key-value"}))
    number = ci.api.as_user("sam").post(f"{R}/pulls", title="Idea", head="sam:idea", base="main")["number"]
    seen = {}
    for _ in range(2):
        job = ci.start("build")
        headers = {"Authorization": f"token {job.token}"}
        comment = ci.api.request("POST", f"{R}/issues/{number}/comments", {"body": "Hi"}, headers)
        branch = ci.api.request(
            "POST", f"{R}/git/refs", {"ref": "refs/heads/x", "sha": ci.runs("head_sha")[0]}, headers
        )
        seen[job.order["contexts"]["github"]["event_name"]] = comment.status, job.order["contexts"]["secrets"]
        assert branch.status == 403
    assert seen == {"pull_request": (403, {}), "pull_request_target": (201, {"KEY": "repo-key-value"})}


CALLED = """
    on:
      workflow_call:
        inputs: {to: {type: string, required: true}, dry: {type: boolean}, tries: {type: number, default: 2}}
        secrets: {key: {}, token: {}}
        outputs: {url: {value: "${{ jobs.ship.outputs.url }}"}}
    concurrency: deploy
    jobs:
      pack: {STEPS}
      ship: {needs: pack, STEPS}
"""


@pytest.mark.parametrize("uses", ["./.github/workflows/called.yml", "acme/tools/.github/workflows/called.yml@main"])
def test_a_reusable_workflow_gets_inputs_and_secrets_and_gives_outputs(pushed, uses):
    caller = """
        on: push
        jobs:
          deploy:
            strategy: {matrix: {to: [eu, us]}}
            uses: USES
            with: {to: "${{ matrix.to }}"}
            secrets: {key: "${{ secrets.KEY }}", token: "${{ secrets.GITHUB_TOKEN }}"}
          tell: {needs: deploy, STEPS}
    """
    secrets = {"KEY": "repo-key-value", "OTHER": "other-value"}
    seed = seed_with({"ci": caller.replace("USES", uses), "called": CALLED}, secrets=secrets)
    seed["github"]["repos"].append({"name": "acme/tools", "files": seed["github"]["repos"][0]["files"]})
    ci = pushed(seed)
    assert ci.jobs() == {"deploy (eu) / pack": "queued", "deploy (us) / pack": "pending"}
    job = ci.start("deploy (eu) / pack")
    assert job.order["contexts"]["inputs"] == {"to": "eu", "dry": False, "tries": 2}
    assert job.order["contexts"]["secrets"] == {"KEY": "repo-key-value", "TOKEN": job.token}
    ci.finish("deploy (eu) / pack")
    ci.finish("deploy (eu) / ship", url="eu.example")
    ci.finish("deploy (us) / pack")
    ci.finish("deploy (us) / ship", "failure")
    assert (ci.jobs()["tell"], ci.runs("conclusion")) == ("skipped", ["failure"])

    ci.api.post(f"{ci.runs()[0]['url']}/rerun-failed-jobs")
    assert ci.ready() == ["deploy (us) / ship"]
    ci.finish("deploy (us) / ship")
    assert ci.contexts("tell")["needs"] == {"deploy": {"result": "success", "outputs": {"url": "eu.example"}}}
    assert ci.runs("conclusion") == ["success"]


@pytest.mark.parametrize(
    ("job", "message"),
    [
        ("uses: ./.github/workflows/none.yml", "workflow was not found"),
        ("uses: sam/secret/.github/workflows/called.yml@main", "workflow was not found"),
        ("uses: ./.github/workflows/called.yml", "Input to is required"),
        ("uses: ./.github/workflows/called.yml, with: {to: a, from: b}", "Invalid input, from is not defined"),
        ("uses: ./.github/workflows/ci.yml", "none may call itself"),
    ],
)
def test_a_bad_call_fails_at_startup(pushed, job, message):
    seed = seed_with({"ci": f"on: [push, workflow_call]\njobs: {{go: {{{job}}}}}", "called": CALLED})
    files = seed["github"]["repos"][0]["files"]
    seed["github"]["repos"].append({"name": "sam/secret", "private": True, "files": files})
    ci = pushed(seed)
    assert ci.runs("conclusion") == ["startup_failure"]
    assert message in ci.page()


def test_a_called_workflow_cannot_raise_its_permissions(pushed):
    ci = pushed(
        ci="on: push\njobs: {go: {uses: ./.github/workflows/called.yml}}",
        called="on: workflow_call\npermissions: {contents: write}",
    )
    assert "only allowed 'contents: read'" in ci.log("go / build")
    assert ci.runs("conclusion") == ["failure"]


@pytest.mark.parametrize(("module", "limit"), [(starting, "MAX_WAITING_RUNS"), (walk, "MAX_WAITING_JOBS")])
def test_a_run_over_a_limit_leaves_a_red_check_and_can_be_rerun(planned, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    ci = planned(ci="on: push")
    ci.write("a.txt")
    ci.write("b.txt", branch="round")
    assert "waiting already" in ci.log("Set up run")
    assert "waiting already" in ci.new_gaps()
    assert pull(ci.api, 2)["mergeable_state"] == "unstable"
    ci.finish("build")
    ci.api.post(ci.runs()[-1]["rerun_url"])
    ci.finish("build")
    assert pull(ci.api, 2)["mergeable_state"] == "clean"


def test_an_expression_that_would_fill_the_memory_fails_its_run(pushed):
    bomb = "format('{0}{0}{0}{0}{0}{0}{0}{0}', " * 15 + "'x'" + ")" * 15
    ci = pushed(ci=f'on: push\njobs: {{build: {{if: "{bomb}", STEPS}}}}')
    assert "maximum allowed memory" in ci.log("Set up run")
    assert "maximum allowed memory" in ci.new_gaps()
