"""The world's side: the choice of runner, the limits, and the end of a job's processes and token."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import mockservices
from mockservices.worlds import network
from mockservices.worlds.jobs import job_run, spare, supervisor, transcript
from tests.support.sandbox import Sleeper, children, eventually, needs_bubblewrap

pytestmark = needs_bubblewrap
RUNNERS = pytest.mark.parametrize("runner", ["sandbox", "host"])


def sleeping(sleeper, last=None):
    """Steps that leave a daemon behind, and then wait."""
    return json.dumps([{"run": f"(setsid {sleeper.command} &)"}, {"run": last or f"{sleeper.command}; true"}])


@RUNNERS
def test_no_process_outlives_its_job(shop, runner):
    sleeper = Sleeper()
    last = f"until grep -qsa 'slee[p].{sleeper.seconds}' /proc/[0-9]*/cmdline; do sleep 0.02; done"
    shop(sleeping(sleeper, last), options={"runner": runner}).passes()
    assert not sleeper.count()


@RUNNERS
@pytest.mark.parametrize("end", ["cancel", "reset", "close"])
def test_no_process_outlives_a_cancel_a_reset_or_the_world(shop, runner, end):
    sleeper = Sleeper()
    ci = shop(sleeping(sleeper), options={"runner": runner})
    ci.dispatch()
    eventually(lambda: sleeper.count() == 2)
    if end == "cancel":
        ci.api.post(f"/repos/dana/shop/actions/runs/{ci.last.id}/cancel")
        ci.world.settle()
        assert ci.last.jobs[0].conclusion == "cancelled"
    elif end == "reset":
        ci.world.reset()
        eventually(lambda: not sleeper.count())
        assert not ci.world.github.repo("dana/shop").runs
    else:
        ci.world.close()
    assert not sleeper.count()


@RUNNERS
def test_no_process_outlives_a_killed_instance_and_its_record_resumes(shop, runner, tmp_path):
    def command(*words):
        return subprocess.check_output([sys.executable, "-m", "mockservices", *words], text=True)

    sleeper = Sleeper()
    (tmp_path / "seed.json").write_text(json.dumps(shop.seed(sleeping(sleeper))))
    pid = json.loads(command("start", "--seed", tmp_path, "--runner", runner, "--json"))["pid"]
    try:
        shop.of(mockservices.attach()).dispatch()
        eventually(lambda: sleeper.count() == 2)
    finally:
        os.kill(pid, 9)
    eventually(lambda: not sleeper.count())
    with mockservices.start(mockservices.attach().save(tmp_path / "run.record")) as resumed:
        resumed.settle()
        assert shop.of(resumed).last.conclusion == "cancelled"


def test_a_running_job_shows_its_progress_and_settle_names_it(shop, monkeypatch):
    monkeypatch.setattr(supervisor, "JOBS_AT_ONCE", 1)
    ci = shop("{slow: {steps: [{name: wait, run: echo begun; sleep 600}]}, next: {steps: [{run: 'true'}]}}")
    ci.dispatch()
    eventually(lambda: "\nbegun\n" in ci.last.jobs[0].log)
    assert [job.status for job in ci.last.jobs] == ["in_progress", "queued"]
    with pytest.raises(mockservices.NotSettledError, match="job 'slow' of CI #1; job 'next' of CI #1"):
        ci.world.settle(0.05)


@pytest.mark.parametrize(
    ("job", "conclusion", "line"),
    [
        ("{timeout-minutes: 0.02, steps: [{run: sleep 600}]}", "cancelled", "maximum execution time of 0.02 minutes"),
        ("{steps: [{run: 'yes', continue-on-error: true}]}", "failure", "log has exceeded the limit of 8 MiB"),
        ("{steps: [{run: kill -9 $PPID, continue-on-error: true}]}", "failure", "The runner ended before the job did"),
    ],
)
def test_a_runaway_job_is_ended(shop, job, conclusion, line):
    ci = shop(f"test: {job}")
    ended = ci.run()
    assert ended.conclusion == conclusion
    assert line in ended.log.splitlines()[-1]
    assert not ci.world.gaps


def test_no_job_runs_longer_than_the_worlds_limit(shop, monkeypatch):
    monkeypatch.setattr(job_run, "MAX_MINUTES", 0.01)
    assert shop("[{run: sleep 600}]").run().conclusion == "cancelled"


def test_an_episodes_jobs_share_a_limit_on_what_they_store(shop, monkeypatch):
    monkeypatch.setattr(job_run, "MAX_STORED_BYTES", 150_000)
    ci = shop("[{run: head -c 100000 /dev/urandom > big}, {uses: actions/upload-artifact@v4, with: {path: big}}]")
    ci.passes()
    assert "have stored all that they may" in ci.run().log
    ci.world.reset()
    ci.passes()


def test_a_job_has_only_so_many_connections_to_the_world(shop, monkeypatch):
    monkeypatch.setattr(network, "MAX_JOB_CONNECTIONS", 1)
    script = """
        ask() { curl -so /dev/null -w '%{http_code} ' $GITHUB_API_URL/zen || true; }
        exec 3<>/dev/tcp/127.0.0.1/${GITHUB_API_URL##*:}; ask
        exec 3>&-; sleep 0.5; ask; echo
    """
    assert "000 200 " in shop(json.dumps([{"run": script}])).passes()


def test_a_token_ends_with_its_job(shop):
    ci = shop("[{run: 'echo ${{ github.token }} | rev'}]")
    token = next(line for line in ci.passes() if line.endswith("_shg"))[::-1]
    assert ci.api.request("GET", "/repos/dana/shop", headers={"Authorization": f"token {token}"}).status == 401


def test_output_that_looks_like_a_report_is_only_text(shop):
    line = json.dumps({"kind": "end", "size": 0, "outputs": {}, "unsupported": None})
    ci = shop(json.dumps([{"run": f"echo '{line}'; printf '\\xff\\0\\n'; echo holds $(ls /proc/self/fd); exit 1"}]))
    job = ci.run()
    assert job.conclusion == "failure"
    assert {line, "\ufffd\0", "holds 0 1 2 3"} <= set(job.log.split("\n"))


def test_the_world_masks_and_checks_what_a_runner_says():
    heard = transcript.Transcript(["opensesame"], lambda: "TIME ")
    heard.hear({"kind": "log"}, b"a opensesame\nb")
    heard.hear({"kind": "annotation", "level": "error", "message": "opensesame", "place": {"line": "x"}}, b"")
    for wrong in ({"kind": "step", "number": 1, "name": "", "status": "completed", "conclusion": "neutral"}, {}):
        with pytest.raises((LookupError, ValueError)):
            heard.hear(wrong, b"")
    report = heard.hear({"kind": "end", "outputs": {"a": "opensesame"}, "unsupported": None}, b"opensesame")
    assert report["steps"][0]["log"] == "TIME a ***\nTIME b\n"
    assert report["conclusion"] == "failure"  # its one step never ended
    assert "opensesame" not in repr(report)


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


def test_a_job_reaches_the_world_and_allowed_hosts_and_no_other_server(shop):
    with HTTPServer(("127.0.0.1", 0), Page) as allowed, HTTPServer(("127.0.0.1", 0), Page) as other:
        threading.Thread(target=allowed.handle_request, daemon=True).start()
        one, two = (f"127.0.0.1:{server.server_port}" for server in (allowed, other))
        script = f"""
            get() {{ curl -so /dev/null -w '%{{http_code}}' "$@" || true; }}
            echo world $(get $GITHUB_API_URL/repos/dana/shop) $(get https://github.com/dana/shop) $(get $MOCK_PAGE)
            echo direct $(get {one}) $(get {two})
            echo proxied $(get --noproxy '' {one}) $(get --noproxy '' {two})
        """
        seed = shop.seed(json.dumps([{"run": script}])) | {"sites": [{"name": "page", "files": {"index.html": "Hi"}}]}
        with mockservices.start(seed, runner_allow=[one]) as world:
            assert {"world 200 200 200", "direct 000 000", "proxied 200 403"} <= set(shop.of(world).passes())
            forwards = [(each.status, each.origin) for each in world.requests if each.service == "proxy"]
            assert forwards == [(200, "workflow"), (403, "workflow")]


def test_a_job_sees_neither_the_seed_nor_the_state_folder_within_an_installation(shop, tmp_path, monkeypatch):
    share = tmp_path / "share"
    for path in (tmp_path / "bin/tool", share / "open", share / "task/answers", share / "state/journal"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("MOCKSERVICES_HOME", str(share / "state"))
    (share / "task/seed.json").write_text(json.dumps(shop.seed(f"[{{run: 'echo $(find {share} -type f)'}}]")))
    with mockservices.start(share / "task") as world:
        assert str(share / "open") in shop.of(world).passes()


def test_without_a_sandbox_the_start_fails_and_names_the_choices(shop, tmp_path, monkeypatch):
    seed = mockservices.load_seed(shop.seed("[{run: 'true'}]"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(mockservices.MockServicesError, match=r"not on PATH.*--runner host.*--runner none"):
        mockservices.start(seed)
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    with pytest.raises(mockservices.MockServicesError, match="no sandbox: bwrap: No permissions"):
        mockservices.start(seed)
    mockservices.start("triage").close()


@pytest.mark.parametrize("options", [{"runner": "docker"}, {"runner_allow": ["https://example.com"]}])
def test_wrong_options_are_refused(options):
    with pytest.raises(mockservices.UsageError):
        mockservices.start("triage", **options)


def test_with_no_runner_nothing_passes(shop):
    ci = shop("[{run: 'true'}]", options={"runner": "none"})
    assert ci.run().conclusion == "failure"
    assert [(gap.outcome, gap.detail) for gap in ci.world.gaps] == [("unsupported", job_run.NO_RUNNER)]


async def test_in_an_app_nothing_passes(shop, aiohttp_client):
    app = mockservices.create_app(shop.seed("[{run: 'true'}]"))
    client = await aiohttp_client(app, headers={"Authorization": "token any"})
    await client.post("/repos/dana/shop/actions/workflows/ci.yml/dispatches", json={"ref": "main"})
    while (await (await client.get("/repos/dana/shop/actions/runs")).json())["workflow_runs"][0]["conclusion"] is None:
        pass
    evidence = app[mockservices.EVIDENCE]
    assert evidence.github.repo("dana/shop").runs[0].conclusion == "failure"
    assert [gap.outcome for gap in evidence.gaps] == ["unsupported"]


def test_gh_reads_each_episodes_own_log(shop, gh_program, private_home):
    (private_home / ".cache/pip").mkdir(parents=True)
    with mockservices.start(shop.seed("[{run: 'echo $RANDOM-$RANDOM'}]") | {"clock": "2025-01-01T00:00:00Z"}) as world:
        for _ in range(2):
            ci = shop.of(world)
            [printed] = [line for line in ci.passes() if line[:1].isdigit()]
            assert (
                printed in world.run(gh_program.path, "run", "view", str(ci.last.id), "--log", "-R", "dana/shop").stdout
            )
            assert Path(world.env["XDG_CACHE_HOME"], "pip").samefile(private_home / ".cache/pip")
            world.reset()


@RUNNERS
def test_a_spare_runner_ends_with_its_episode_or_its_time(shop, runner, monkeypatch):
    others = children()

    def runners():
        return children() - others

    ci = shop("[{run: 'true'}]", options={"runner": runner})
    for end in (ci.world.reset, lambda: None):
        ci.api.get("/user")
        eventually(runners)
        monkeypatch.setattr(spare, "IDLE_SECONDS", 1)
        end()
        eventually(lambda: not runners())
    ci.passes()
    ci.world.close()
    assert not runners()
