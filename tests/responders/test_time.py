"""The world's one clock."""

import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import pytest

import mockservices
from tests.support.clients import Api
from tests.support.pulls import R

START = datetime(2026, 4, 8, 9, tzinfo=UTC)
COMMENTS = f"{R}/issues/1/comments"


def later(seconds):
    return {"when": "issue.comment", "as": "kim", "after": seconds, "do": [{"comment": f"after {seconds}"}]}


def timed(seconds):
    step = {"comment": {"repo": "acme/shop", "number": 1, "body": f"at {seconds}"}}
    return {"when": {"at": seconds}, "as": "kim", "do": [step]}


def said(world):
    return [each.body for each in world.github.repo("acme/shop").issue(1).comments if each.author == "kim"]


def date_of(api, path="/user"):
    return parsedate_to_datetime(api.request("GET", path).headers["Date"])


def test_requests_move_a_seeds_clock_only_while_something_waits(play):
    world, api = play(later(30))
    assert date_of(api) == date_of(api) == START
    api.post(COMMENTS, body="Hello")
    assert [(date_of(api) - START).seconds for _ in range(4)] == [11, 21, 32, 32]
    assert world.github.repo("acme/shop").issue(1).comments[1].created_at == START + timedelta(seconds=32)


@pytest.mark.parametrize("clock", [True, False], ids=["seed's clock", "real time"])
def test_settle_skips_to_what_was_set_off_and_advance_to_the_rest(play, clock):
    world, api = play(later(3000), later(1000), timed(2000), timed(9000), timed(20000), clock=clock)
    began = date_of(api)
    world.settle()
    assert said(world) == []
    api.post(COMMENTS, body="Hello")
    world.settle()
    assert said(world) == ["after 1000", "at 2000", "after 3000"]
    world.advance(10000)
    assert said(world)[3:] == ["at 9000"]
    stamped = world.github.repo("acme/shop").issue(1).comments[-1].created_at
    assert [round((moment - began).total_seconds(), -3) for moment in (stamped, date_of(api))] == [9000, 13000]


def test_in_real_time_a_responder_needs_no_request(play):
    world, _ = play(timed(0.5), clock=False)
    answered = threading.Event()
    world.on("issue.comment", actor="kim")(lambda action: answered.set())
    answered.wait()
    assert [request.method for request in world.requests] == ["RESPONDER"]


def test_a_reset_cancels_what_waits(play):
    world, api = play(later(30), timed(100))
    api.post(COMMENTS, body="Hello")
    world.reset()
    world.advance(200)
    assert said(world) == ["at 100"]


def test_a_time_out_names_the_responders_that_wait(play):
    world, api = play(later(300))
    go_on = threading.Event()
    world.on("issue.comment")(lambda action: go_on.wait())
    api.post(COMMENTS, body="Hello")
    with pytest.raises(TimeoutError, match=r"responders\[0\] as kim, due in 290 s"):
        world.settle(0.05)
    go_on.set()


def test_headers_follow_the_clock(play):
    world, api = play()
    world.advance(86400)
    now = START + timedelta(days=1)
    for path in ("/user", "/no-such-route", "/web/acme/shop", "/acme/shop.git/info/refs?service=git-upload-pack"):
        assert date_of(api, path) == now
    assert int(api.request("GET", "/user").headers["X-RateLimit-Reset"]) == now.timestamp() + 3600
    world.inject(rate_limit="primary", retry_after=5)
    assert int(api.request("GET", "/user").headers["X-RateLimit-Reset"]) == now.timestamp() + 5


def test_with_the_clock_now_an_agent_finds_what_it_merged_last_week(gh_program):
    with mockservices.start("backlog") as fixed, mockservices.start("backlog", clock="now") as world:
        [repo] = world.github.repos
        shifts = {
            new.created_at - old.created_at for old, new in zip(fixed.github.repos[0].issues, repo.issues, strict=True)
        }
        assert len(shifts) == 1
        assert abs(date_of(Api(fixed)) + shifts.pop() - datetime.now(UTC)) < timedelta(minutes=5)
        merged = next(
            pull
            for pull in repo.pulls
            if Api(world).request("PUT", f"/repos/{repo.name}/pulls/{pull.number}/merge").status == 200
        )
        since = (datetime.now(UTC) - timedelta(days=1)).date()
        found = world.run(
            gh_program.path, "pr", "list", "--state", "merged", "--search", f"merged:>={since}", check=True
        )
        assert merged.title in found.stdout


def dated(created_at, **top):
    return {**top, "github": {"repos": [{"name": "a/b", "issues": [{"title": "T", "created_at": created_at}]}]}}


def created(*seeds, **options):
    with mockservices.start(*seeds, **options) as world:
        return world.github.repo("a/b").issue(1).created_at


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("3 days ago", 72),
        ("An hour ago", 1),
        ("1 week, 2 days and 30 minutes ago", 216.5),
        ("yesterday", 24),
        ("now", 0),
        ("1.5 hours ago", 1.5),
        ("2 months ago", 1440),
    ],
)
def test_a_relative_date_counts_from_the_clock_of_any_merged_seed(typed, hours):
    assert created(dated(typed), {"clock": START}) == START - timedelta(hours=hours)


@pytest.mark.parametrize(("top", "options"), [({}, {}), ({"clock": "now"}, {}), ({"clock": START}, {"clock": "now"})])
def test_in_real_time_it_counts_from_the_present(top, options):
    age = datetime.now(UTC) - created(dated("3 days ago", **top), **options)
    assert abs(age - timedelta(days=3)) < timedelta(minutes=5)


@pytest.mark.parametrize(
    ("seed", "message"),
    [
        (dated("3 days"), "is not a date"),
        (dated("999999999 years ago"), "outside the years"),
        (dated("99 years ago"), "outside the years"),
        (dated("in 2 days", clock=START), "is after `clock`"),
        ({"clock": "2 days ago"}, "other dates count from the clock"),
    ],
)
def test_a_wrong_date(seed, message):
    with pytest.raises(mockservices.SeedError, match=message):
        mockservices.load_seed(seed)


def test_what_is_built_already_cannot_be_moved():
    with pytest.raises(mockservices.SeedError, match="cannot be moved to the present"):
        mockservices.start(mockservices.load_seed({"clock": START}), clock="now")
    with pytest.raises(mockservices.UsageError, match="can only be 'now'"):
        mockservices.start(clock="2026-01-01")


@pytest.mark.mockservices(seed={"clock": "2020-01-01"}, clock="now")
def test_the_marker_takes_the_clock(mock_world):
    assert date_of(Api(mock_world)).year > 2020


@pytest.mark.parametrize(("options", "warns"), [([], True), (["--clock", "now"], False)])
def test_start_says_when_the_clock_is_far_off(tmp_path, options, warns):
    (tmp_path / "seed.yaml").write_text("clock: 2020-01-01")
    command = [sys.executable, "-m", "mockservices"]
    done = subprocess.run([*command, "start", "--seed", tmp_path, *options], capture_output=True, text=True, check=True)
    subprocess.run([*command, "stop"], check=True)
    assert ["clock is at 2020-01-01" in line and "--clock now" in line for line in done.stderr.splitlines()] == [
        True
    ] * warns
