"""REST's JSON can be built with no request, as for an event's payload."""

import pytest

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.issues import issues
from mockservices.github.json import checks, pulls, reviews, timeline
from mockservices.github.json import issues as issue_shapes
from mockservices.github.json.context import Context
from mockservices.github.model.issues import Comment, TimelineEvent
from mockservices.github.model.pulls import CheckRun, Review, ReviewComment
from mockservices.kernel.episode import Episode
from mockservices.kernel.journal import JournalEntry
from mockservices.kernel.tokens import Tokens
from tests.support import company
from tests.support.clients import Api

SEED = company.SEED


@pytest.fixture
def call(seed, tmp_path):
    episode = Episode(seed, Tokens({}), tmp_path / "episode")
    call = Call(episode, JournalEntry("github"))
    call.actor = lookup.account(call, "dana")
    yield call
    episode.discard()


def numbered(number):
    return lambda call: issues.find(call, lookup.repo(call, "acme/shop"), number)


def first(kind, /, **fields):
    return lambda call: next(
        row for row in call.state.all(kind) if all(getattr(row, name) == value for name, value in fields.items())
    )


WITH_A_BODY = [
    (issue_shapes.issue, numbered(1), "It raises in total(). Over to @dana", "issue.read"),
    (issue_shapes.comment, first(Comment), "Seen on Safari too", "issue.read_comment"),
    (pulls.full_pull, numbered(5), "Fixes #1", "pull.read"),
    (reviews.review, first(Review, state="changes_requested"), "Needs a test", "pull.read_review"),
    (reviews.review_comment, first(ReviewComment), "Why zero?", "pull.read_review_comment"),
    (timeline.entry, first(Review, state="changes_requested"), "Needs a test", "pull.read_review"),
]


@pytest.mark.parametrize(("shape", "find", "body", "read"), WITH_A_BODY)
def test_a_body_is_a_read_only_when_it_answers_a_client(call, shape, find, body, read):
    payload = shape(Context(call, notes_reads=False), find(call))
    assert (payload["body"], call.events) == (body, [])
    assert shape(Context(call, notes_reads=True), find(call)) == payload
    assert [event.name for event in call.events] == [read]


def test_a_nested_body_notes_nothing_in_a_payload(call):
    payload = timeline.entry(Context(call, notes_reads=False), first(TimelineEvent, kind="cross-referenced")(call))
    assert (payload["source"]["issue"]["body"], call.events) == ("Fixes #1", [])


@pytest.mark.parametrize(("shape", "find"), [(issue_shapes.issue, numbered(1)), (checks.check_run, first(CheckRun))])
def test_a_payload_is_what_rest_answers(world, call, shape, find):
    payload = shape(Context(call, notes_reads=False), find(call))
    path = payload["url"].removeprefix("https://api.github.com")
    assert Api(world, headers={"Host": "api.github.com"}).get(path) == payload
