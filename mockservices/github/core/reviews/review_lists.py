"""A pull request's reviews, threads and review comments, as clients list them."""

from mockservices.github.core.call import Call
from mockservices.github.core.issues import issue_reads
from mockservices.github.core.reviews import review_comments, review_state
from mockservices.github.model.issues import Issue
from mockservices.github.model.pulls import (
    REVIEW_COMMENTS_OF_REPO,
    Review,
    ReviewComment,
    ReviewThread,
)
from mockservices.github.model.repos import Repo


def listed(call: Call, issue: Issue, *, count_only: bool = False) -> list[Review]:
    _note(call, issue, count_only)
    return review_state.visible(call, issue)


def listed_latest(call: Call, issue: Issue, *, count_only: bool = False) -> list[Review]:
    _note(call, issue, count_only)
    return review_state.latest(call, issue)


def listed_opinions(call: Call, issue: Issue, *, writers_only: bool, count_only: bool = False) -> list[Review]:
    _note(call, issue, count_only)
    return review_state.opinions(call, issue, writers_only=writers_only)


def listed_threads(call: Call, issue: Issue, *, count_only: bool = False) -> list[ReviewThread]:
    _note(call, issue, count_only)
    return review_comments.threads(call, issue)


def listed_comments(call: Call, issue: Issue) -> list[ReviewComment]:
    _note(call, issue)
    return review_comments.of_issue(call, issue)


def listed_comments_of_review(call: Call, review: Review) -> list[ReviewComment]:
    _note(call, review_state.issue_of(call, review))
    return review_comments.of_review(call, review)


def listed_comments_in_repo(call: Call, repo: Repo) -> list[ReviewComment]:
    call.note("pull.list_reviews", repo.full_name)
    return review_comments.published(call, call.state.find(REVIEW_COMMENTS_OF_REPO, repo.id))


def _note(call: Call, issue: Issue, count_only: bool = False) -> None:
    if not count_only:
        issue_reads.note(call, issue, "list_reviews")
