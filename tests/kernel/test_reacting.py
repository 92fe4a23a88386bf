"""Events, reactors, due work and content, with no server."""

import asyncio
from functools import partial

import orjson
import pytest

import mockservices
from mockservices.evidence.sources import EpisodeSource
from mockservices.github.model.issues import Numbering
from mockservices.kernel.due import Due, schedule, waiting
from mockservices.kernel.episode import Episode
from mockservices.kernel.journal import JournalEntry
from mockservices.kernel.scheduler import Scheduler
from mockservices.kernel.tokens import Tokens
from mockservices.kernel.transact import NotStored, Result, transact
from mockservices.kernel.transaction import MAX_CHAIN, Transaction

FIXED = {"clock": "2026-01-01T00:00:00Z"}


def begin(episode):
    return Transaction(episode, JournalEntry("github", actor="dana"))


def lines(episode):
    return [orjson.loads(line) for line in episode.journal.read().splitlines()]


def comment(body, transaction):
    with transaction.write("issue.comment", "a/b", 1, body=body):
        transaction.put(Numbering(id=transaction.new_id()))
    return Result()


def bodies(episode):
    return [action["data"]["body"] for line in lines(episode) for action in line["actions"] if action["ok"]]


@pytest.fixture
def make(tmp_path):
    made = []

    def make(seed=FIXED):
        episode = Episode(mockservices.load_seed(seed), Tokens({}), tmp_path / str(len(made)))
        made.append(episode)
        episode.scheduler = Scheduler(episode, lambda _, due: (begin(episode), partial(comment, due.arguments["body"])))
        episode.after_commit = lambda _: episode.scheduler.set_timer()
        return episode

    yield make
    for episode in made:
        episode.discard()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("issue.shout", {}, "issue.shout"),
        ("issue.comment", {"text": "hi"}, "has no key 'text'"),
        ("issue.comment", {"body": 1}, "body of the event issue.comment cannot be 1"),
        ("pull.review", {"state": "APPROVED"}, "cannot be 'APPROVED'"),
    ],
)
async def test_an_event_that_is_not_as_declared_is_our_bug(make, name, data, message):
    def work(transaction):
        with transaction.write(name, "a/b", 1, **data):
            transaction.put(Numbering(id=7))

    episode = make()
    with pytest.raises(NotStored, match=message):
        await transact(begin(episode), work)
    assert [(line["outcome"], "changes" in line) for line in lines(episode)] == [("error", False)]


async def test_reactors_run_in_order_and_see_what_others_caused(make):
    episode, seen = make(), []

    def answer(transaction, events):
        if events[0].data["body"] == "ping":
            comment("pong", transaction)

    episode.reactors = lambda: [answer, lambda _, events: seen.append([event.data["body"] for event in events])]
    await transact(begin(episode), partial(comment, "ping"))
    assert seen == [["ping"], ["pong"]]
    [line] = lines(episode)
    assert (bodies(episode), line["time"], line["origin"]) == (["ping", "pong"], "2026-01-01T00:00:01Z", "client")


async def test_an_endless_chain_of_reactions_is_stopped(make):
    episode = make()
    episode.reactors = lambda: [lambda transaction, events: comment("again", transaction)]
    await transact(begin(episode), partial(comment, "once"))
    assert len(bodies(episode)) == MAX_CHAIN + 1
    assert "was stopped" in lines(episode)[0]["detail"]


def later(delays, transaction, skip=0):
    with transaction.atomic(takes_time=False):
        for body, seconds in delays.items():
            schedule(transaction, "test", "person", seconds, body=body)
        transaction.skip(skip)
    return Result()


async def test_due_work_is_done_once_and_in_order_of_time(make):
    episode = make()
    await transact(begin(episode), partial(later, {"second": 20, "first": 10, "never": 90}))
    await episode.scheduler.catch_up()
    assert bodies(episode) == []
    await transact(begin(episode), partial(later, {}, skip=30))
    await asyncio.gather(episode.scheduler.catch_up(), episode.scheduler.catch_up())
    assert bodies(episode) == ["first", "second"]
    replayed = mockservices.Evidence(EpisodeSource(episode, {}))._current().snapshot().state
    assert [due.arguments["body"] for due in replayed.all(Due)] == ["never"]


async def test_in_real_time_a_timer_does_it(make):
    episode = make({})
    await transact(begin(episode), partial(later, {"soon": 0.05}))
    while waiting(episode.state):
        await asyncio.sleep(0.01)
    assert bodies(episode) == ["soon"]


async def test_work_that_was_undone_never_falls_due(make):
    episode = make()
    with pytest.raises(NotStored):
        await transact(begin(episode), lambda transaction: (later({"lost": 0}, transaction), 1 / 0))
    assert not waiting(episode.state)


async def test_due_work_that_crashes_is_journalled_and_not_tried_again(make):
    episode = make()
    await transact(begin(episode), partial(later, {"fine": 1}))
    await transact(begin(episode), lambda transaction: later({7: 0}, transaction, skip=1))
    await episode.scheduler.catch_up()
    assert [line["outcome"] for line in lines(episode)] == ["ok", "ok", "error", "ok"]
    assert (bodies(episode), list(waiting(episode.state))) == (["fine"], [])


def test_content_goes_into_records_and_through_a_resumption(make, tmp_path):
    episode = make()
    digest = episode.content.put(b"a log")
    record = mockservices.Evidence(EpisodeSource(episode, {})).save(tmp_path / "first.record")
    assert mockservices.load(record)._current().source.content.get(digest) == b"a log"
    resumed = make(record)
    assert (resumed.content.get(digest), resumed.content.put(b"a log")) == (b"a log", digest)
    assert not resumed.folder.exists()
    again = mockservices.Evidence(EpisodeSource(resumed, {})).save(tmp_path / "second.record")
    assert mockservices.load(again)._current().source.content.get(digest) == b"a log"
    for wrong in ("0" * 64, "../settings.json"):
        with pytest.raises(KeyError):
            resumed.content.get(wrong)
