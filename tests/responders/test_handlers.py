"""People whom Python plays, in this process's world and in an attached instance."""

import asyncio
import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import mockservices
from tests.support.clients import Api
from tests.support.pulls import R, shop

COMMENTS = f"{R}/issues/1/comments"
SEED = shop()


def cli(*words, check=True):
    return subprocess.run([sys.executable, "-m", "mockservices", *words], capture_output=True, text=True, check=check)


@pytest.fixture(params=["start", "attach"])
def world(request, seed, tmp_path):
    if request.param == "start":
        with mockservices.start(seed) as started:
            yield started
    else:
        (tmp_path / "seed.json").write_text(json.dumps(SEED))
        cli("start", "--seed", str(tmp_path / "seed.json"))
        yield mockservices.attach()
        cli("stop")


def stop(world):
    world.close() if isinstance(world, mockservices.World) else cli("stop")


def said(world):
    return [(each.author, each.body) for each in world.github.repo("acme/shop").issue(1).comments]


def test_plain_and_async_handlers_answer_in_order_and_last_through_resets(world, api):
    api.post(COMMENTS, body="before")

    @world.on("issue.comment", repo="acme/shop", number=1)
    def echo(action):
        assert world.person("kim").api("POST", COMMENTS, json={"body": action.data["body"].upper()}).status == 201

    loops = set()

    @world.on("issue.comment", actor="kim")
    async def count(action):
        loops.add(asyncio.get_running_loop())
        await asyncio.to_thread(world.person("lee").api, "POST", f"{R}/issues/2/comments", json={"body": "+1"})

    for _ in range(2):
        for body in "abc":
            api.post(COMMENTS, body=body)
        world.settle()
        assert [body for author, body in said(world) if author == "kim"] == ["A", "B", "C"]
        assert len(world.actions("pull.comment", actor="lee")) == 3
        world.assert_only_changed("acme/shop#1")
        assert world.reset().gaps == []
    assert len(loops) == 1


def test_a_slow_handler_holds_up_nothing_but_settle(world, api, seed):
    go_on, others = threading.Event(), []

    @world.on("issue.comment")
    def slow(action):
        go_on.wait()

    world.on("issue.comment")(others.append)
    api.post(COMMENTS, body="one")
    api.post(COMMENTS, body="two")
    with mockservices.start(seed) as neighbour:
        neighbour.on("issue.comment")(others.append)
        Api(neighbour).post(COMMENTS, body="three")
        neighbour.settle()
    pending = r"not settle in 1 s. Pending: the handler slow, on issue.comment of request 1 and 1 more\.$"
    with pytest.raises(mockservices.NotSettledError, match=pending):
        world.settle(timeout=1)
    assert len(others) == 3
    if isinstance(world, mockservices.Attached):
        done = cli("settle", "--timeout", "0.1", check=False)
        assert (done.returncode, "the handler slow" in done.stderr) == (1, True)
    go_on.set()
    world.settle()


def test_a_handler_that_raises_is_a_gap_and_goes_on(world, api):
    @world.on("issue.comment")
    async def broken(action):
        sys.exit("no model")

    @world.on("issue.comment", body="two")
    def impatient(action):
        world.settle()

    api.post(COMMENTS, body="one")
    api.post(COMMENTS, body="two")
    world.settle()
    assert sorted((gap.path, gap.outcome) for gap in world.gaps) == [*[("broken", "error")] * 2, ("impatient", "error")]
    assert any("no model" in gap.traceback for gap in world.gaps)


@pytest.mark.parametrize("ending", [lambda world: world.reset(), stop], ids=["reset", "stop"])
def test_nothing_of_an_ended_run_lands_in_the_next(world, api, ending):
    began, go_on, finished = threading.Barrier(3), threading.Event(), threading.Barrier(3)
    refusals, calls = [], []

    @world.on("issue.comment")
    def late(action):
        calls.append(action)
        kim = world.person("kim")
        env = kim.env
        began.wait()
        go_on.wait()
        for attempt in (lambda: world.person("kim"), lambda: kim.api("GET", "/user"), lambda: world.run("true")):
            with pytest.raises(mockservices.MockServicesError) as refusal:
                attempt()
            refusals.append(refusal)
        request = ["-H", f"Authorization: token {env['GH_TOKEN']}", "-d", '{"body": "late"}']
        refusals.append(subprocess.run(["curl", "-sf", *request, env["GITHUB_API_URL"] + COMMENTS]).returncode)
        finished.wait()
        raise RuntimeError("too late to be a gap")

    @world.on("issue.comment", body="one")
    async def asleep(action):
        try:
            await asyncio.to_thread(began.wait)
            await asyncio.Event().wait()
        finally:
            threading.Thread(target=finished.wait).start()

    api.post(COMMENTS, body="one")
    api.post(COMMENTS, body="two")
    began.wait()
    ending(world)
    count = len(world.requests)
    go_on.set()
    finished.wait()
    if ending is not stop:
        world.settle()
        assert count == 0
    assert (len(world.requests), len(calls), len(refusals), all(refusals)) == (count, 1, 4, True)


def test_a_person_uses_gh_and_git_with_a_token_that_is_in_no_file(world, gh_program, tmp_path):
    kim = world.person("kim")
    world.inject(path="*", status=502)
    kim.run(gh_program.path, "pr", "review", "2", "--approve", check=True)
    kim.run("git", "clone", "https://github.com/acme/shop", "shop", cwd=tmp_path, check=True)
    kim.run("git", "push", "origin", "main:kims", cwd=tmp_path / "shop", check=True)
    assert {(request.actor, request.origin) for request in world.requests} == {("kim", "person")}
    assert (world.changes(), [change.kind for change in world.changes(actor="kim")]) == ([], ["review", "branch"])
    for name in ("GH_CONFIG_DIR", "GIT_CONFIG_GLOBAL"):
        assert kim.env[name] != world.env_for("kim")[name]
    assert "Authorization" not in Path(kim.env["GIT_CONFIG_GLOBAL"]).read_text()


def test_api_returns_a_refusal_and_outwaits_closed_listeners(world):
    world.inject(refuse=0.3)
    answer = world.person("visitor").api(
        "PATCH", "https://api.github.com/repos/acme/shop/issues/1", json={"title": "é"}
    )
    assert (answer.ok, answer.status, answer.json["status"]) == (False, 403, "403")
    assert answer.headers["content-type"].startswith("application/json")


def test_wrong_arguments_are_errors_at_once(world):
    for wrong, message in [
        (lambda: world.on("issue.coment"), "Did you mean 'issue.comment'"),
        (lambda: world.on("issue.comment", text="x"), "no 'text' to filter by"),
        (lambda: world.on("issue.comment", actor="kin"), "Did you mean 'kim'"),
        (lambda: world.on(print), "name of an action"),
        (lambda: world.actions(origin="people"), "not an origin"),
        (lambda: world.changes(origin=[]), "not an origin"),
        (lambda: world.advance(-1), "0 or more"),
        (lambda: world.advance(1e15), "past the year"),
        (lambda: world.settle(float("nan")), "0 or more"),
    ]:
        with pytest.raises(mockservices.UsageError, match=message):
            wrong()
    with pytest.raises(mockservices.NotInWorldError, match="no person named 'acme'"):
        world.person("acme")


def test_no_thread_outlives_the_world(world, api):
    @world.on("issue.comment")
    async def nothing(action):
        pass

    api.post(COMMENTS, body="one")
    world.settle()
    threads = [thread for thread in threading.enumerate() if thread.name == "mockservices-handlers"]
    stop(world)
    for thread in threads:
        thread.join()
    assert len(threads) >= 2
