"""A whole timeline: events and comments, and for a pull request its commits and reviews too."""

from collections.abc import Iterator
from typing import Any

from mockservices.github.core.call import Call
from mockservices.github.core.issues import issue_reads, timeline
from mockservices.github.core.pulls import pull_diffs, pulls
from mockservices.github.core.reviews import review_state
from mockservices.github.model.issues import COMMENTS_OF_ISSUE, Issue
from mockservices.github.model.pulls import Review


def listed(call: Call, issue: Issue, since: str = "", *, count_only: bool = False) -> list[Any]:
    """Events, comments and a pull request's commits and reviews, oldest first."""
    if not count_only:
        issue_reads.note(call, issue, "list_events")
    dated: list[tuple[str, Any]] = [(event.created_at, event) for event in timeline.events(call, issue)]
    dated += [(comment.created_at, comment) for comment in call.state.find(COMMENTS_OF_ISSUE, issue.id)]
    if issue.is_pull:
        dated += _commits_and_reviews(call, issue)
    dated.sort(key=lambda pair: (pair[0], _rank_in_a_second(pair[1])))
    return [entry for time, entry in dated if time >= since]


def _rank_in_a_second(entry: Any) -> int:
    id = getattr(entry, "id", 0)
    return id if type(id) is int else 0


def _commits_and_reviews(call: Call, issue: Issue) -> Iterator[tuple[str, pull_diffs.PullCommit | Review]]:
    pull = pulls.pull_of(call, issue)
    objects = pull_diffs.store(call, pull)
    for sha in pull_diffs.commits(call, pull)[-pull_diffs.MAX_COMMITS :]:
        # git dates a commit by the client's clock, which may be far ahead of the world's.
        time = min(objects.commit(sha).committer.date, issue.closed_at or issue.updated_at)
        yield time, pull_diffs.PullCommit(issue, sha)
    for review in review_state.visible(call, issue):
        yield review.submitted_at or review.created_at, review
