"""Writing reviews and inline comments."""

from collections.abc import Mapping, Sequence
from typing import Any

from mockservices.github.core import nodes
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Unprocessable
from mockservices.github.core.reviews import review_comments, review_state, reviews
from mockservices.github.core.reviews.review_places import Place
from mockservices.github.graphql.paging import edge
from mockservices.github.graphql.registry import mutation
from mockservices.github.graphql.types.pull_mutations import Payload, load_pull
from mockservices.github.model.pulls import Review, ReviewComment, ReviewState, ReviewThread, Side


def _state(event: str | None) -> ReviewState:
    if event is not None and event not in reviews.STATE_OF_EVENT:
        raise Unprocessable(f"{event} is not an event with which a review can be submitted.")
    return "pending" if event is None else reviews.STATE_OF_EVENT[event]


def _pending(
    call: Call, review_id: str | None, pull_id: str | None, *, or_new: bool = True, commit: str | None = None
) -> Review:
    """The pending review with this id, or else the actor's pending review on this pull request."""
    if review_id is not None:
        review = nodes.load(call, Review, review_id)
        if review.state != "pending":
            raise Unprocessable("Review has already been submitted.")
        return review
    if pull_id is None:
        raise Unprocessable("Either pullRequestId or pullRequestReviewId is required.")
    issue = load_pull(call, pull_id)
    found = reviews.pending(call, issue)
    if found is None and not or_new:
        raise Unprocessable("There is no pending review on this pull request.")
    return found or reviews.create(call, issue, "pending", commit_sha=commit)


def _draft(given: Mapping[str, Any]) -> tuple[str, Place]:
    place = {key: value for key, value in given.items() if key != "body" and value is not None}
    return given["body"], Place(**{"path": "", **place})


@mutation("addPullRequestReview", "pull.review", "pullRequestReview reviewEdge")
def add_review(
    call: Call,
    *,
    pull_request_id: str,
    event: str | None = None,
    body: str = "",
    commit_oid: str | None = None,
    comments: Sequence[Mapping[str, Any] | None] = (),
    threads: Sequence[Mapping[str, Any] | None] = (),
) -> Payload:
    issue, inline = load_pull(call, pull_request_id), [_draft(each) for each in (*comments, *threads) if each]
    review = reviews.create(call, issue, _state(event), body, commit_sha=commit_oid, inline=inline)
    return {"pull_request_review": review, "review_edge": edge(review)}


@mutation("submitPullRequestReview", "pull.review", "pullRequestReview")
def submit_review(
    call: Call,
    *,
    event: str,
    pull_request_review_id: str | None = None,
    pull_request_id: str | None = None,
    body: str | None = None,
) -> Payload:
    review = _pending(call, pull_request_review_id, pull_request_id, or_new=False)
    return {"pull_request_review": reviews.submit(call, review, _state(event), body)}


@mutation("updatePullRequestReview", "pull.edit_review", "pullRequestReview")
def update_review(call: Call, *, pull_request_review_id: str, body: str) -> Payload:
    return {"pull_request_review": reviews.edit(call, nodes.load(call, Review, pull_request_review_id), body)}


@mutation("deletePullRequestReview", "pull.delete_review", "pullRequestReview")
def delete_review(call: Call, *, pull_request_review_id: str) -> Payload:
    review = nodes.load(call, Review, pull_request_review_id)
    reviews.delete(call, review)
    return {"pull_request_review": review}


@mutation("dismissPullRequestReview", "pull.dismiss_review", "pullRequestReview")
def dismiss_review(call: Call, *, pull_request_review_id: str, message: str) -> Payload:
    return {"pull_request_review": reviews.dismiss(call, nodes.load(call, Review, pull_request_review_id), message)}


@mutation("addPullRequestReviewThread", "pull.review_comment", "thread")
def add_thread(
    call: Call,
    *,
    body: str,
    path: str = "",
    pull_request_id: str | None = None,
    pull_request_review_id: str | None = None,
    line: int | None = None,
    side: Side = "RIGHT",
    start_line: int | None = None,
    start_side: Side | None = None,
    subject_type: str = "LINE",
) -> Payload:
    """As on GitHub, the thread waits in a pending review."""
    is_on_file = subject_type == "FILE"
    place = Place(path=path, line=line, side=side, start_line=start_line, start_side=start_side, whole_file=is_on_file)
    comment = review_comments.add(call, _pending(call, pull_request_review_id, pull_request_id), body, place)
    return {"thread": review_comments.thread_of(call, comment)}


@mutation("addPullRequestReviewThreadReply", "pull.review_comment", "comment")
def add_reply(
    call: Call, *, pull_request_review_thread_id: str, body: str, pull_request_review_id: str | None = None
) -> Payload:
    thread = nodes.load(call, ReviewThread, pull_request_review_thread_id)
    issue = review_state.issue_of(call, thread)
    review = _pending(call, pull_request_review_id, None) if pull_request_review_id else reviews.pending(call, issue)
    if review is None:
        return {"comment": reviews.comment(call, issue, body, thread)}
    return {"comment": review_comments.add(call, review, body, thread)}


@mutation("addPullRequestReviewComment", "pull.review_comment", "comment commentEdge")
def add_comment(
    call: Call,
    *,
    body: str = "",
    pull_request_id: str | None = None,
    pull_request_review_id: str | None = None,
    commit_oid: str | None = None,
    in_reply_to: str | None = None,
    path: str = "",
    position: int | None = None,
) -> Payload:
    review = _pending(call, pull_request_review_id, pull_request_id, commit=commit_oid)
    if commit_oid not in (None, review.commit_sha):
        raise Unprocessable("commitOID is not the commit of the pending review.")
    thread = in_reply_to and review_comments.thread_of(call, nodes.load(call, ReviewComment, in_reply_to))
    comment = review_comments.add(call, review, body, thread or Place(path=path, position=position))
    return {"comment": comment, "comment_edge": edge(comment)}


@mutation("updatePullRequestReviewComment", "pull.edit_review_comment", "pullRequestReviewComment")
def update_comment(call: Call, *, pull_request_review_comment_id: str, body: str) -> Payload:
    comment = nodes.load(call, ReviewComment, pull_request_review_comment_id)
    return {"pull_request_review_comment": review_comments.edit(call, comment, body)}


@mutation("deletePullRequestReviewComment", "pull.delete_review_comment", "pullRequestReview")
def delete_comment(call: Call, *, id: str) -> Payload:
    comment = nodes.load(call, ReviewComment, id)
    review = review_comments.review_of(call, comment)
    review_comments.delete(call, comment)
    return {"pull_request_review": review}


@mutation("resolveReviewThread", "pull.resolve_thread", "thread")
def resolve_thread(call: Call, *, thread_id: str) -> Payload:
    return {"thread": review_comments.resolve(call, nodes.load(call, ReviewThread, thread_id), True)}


@mutation("unresolveReviewThread", "pull.unresolve_thread", "thread")
def unresolve_thread(call: Call, *, thread_id: str) -> Payload:
    return {"thread": review_comments.resolve(call, nodes.load(call, ReviewThread, thread_id), False)}
