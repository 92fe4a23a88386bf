"""Comments on issues and pull requests."""

from collections.abc import Sequence
from typing import Any

from mockservices.github.core.issues import comments
from mockservices.github.core.issues.issue_lists import Reversed
from mockservices.github.json import issues as shapes
from mockservices.github.model.issues import Comment
from mockservices.github.rest.issue_input import ISSUE, issue_of
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

COMMENT = "/repos/{owner}/{repo}/issues/comments/{comment_id}"


def comment_of(request: Request) -> Comment:
    return comments.find(request.call, request.repo, request.number("comment_id"))


@route("GET", f"{ISSUE}/comments", "issue.list_comments")
def list_comments(request: Request) -> Any:
    return _page(request, comments.listed(request.call, issue_of(request)))


@route("GET", "/repos/{owner}/{repo}/issues/comments", "issue.list_comments")
def list_comments_of_repo(request: Request) -> Any:
    found = comments.listed_in_repo(request.call, request.repo)
    sort = request.query_choice("sort", ("created", "updated", ""), "", "IssueComment")
    direction = request.query_choice("direction", ("asc", "desc"), "asc", "IssueComment")
    if sort:  # GitHub ignores the direction without it
        found = sorted(found, key=lambda comment: getattr(comment, f"{sort}_at"))
        found = Reversed(found) if direction == "desc" else found
    return _page(request, found)


@route("POST", f"{ISSUE}/comments", "issue.comment", 201)
def create_comment(request: Request) -> Any:
    return shapes.comment(request, comments.add(request.call, issue_of(request), request.body.required("body", str)))


@route("GET", COMMENT, "issue.read_comment")
def get_comment(request: Request) -> Any:
    return shapes.comment(request, comment_of(request))


@route("PATCH", COMMENT, "issue.edit_comment")
def update_comment(request: Request) -> Any:
    return shapes.comment(request, comments.edit(request.call, comment_of(request), request.body.required("body", str)))


@route("DELETE", COMMENT, "issue.delete_comment")
def delete_comment(request: Request) -> None:
    comments.delete(request.call, comment_of(request))


def _page(request: Request, found: Sequence[Comment]) -> Any:
    if since := request.query_time("since"):
        found = [comment for comment in found if comment.updated_at >= since]
    return [shapes.comment(request, comment) for comment in request.page(found)]
