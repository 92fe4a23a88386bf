"""Sub-issues and blockers. Request bodies name issues by id, not by number."""

from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.errors import NotFound
from mockservices.github.core.issues import issue_links, timeline
from mockservices.github.json import issues as shapes
from mockservices.github.model.issues import Issue
from mockservices.github.rest.issue_input import ISSUE, issue_by_id, issue_of
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

BLOCKERS = f"{ISSUE}/dependencies/blocked_by"


@route("GET", f"{ISSUE}/parent", "issue.read")
def get_parent(request: Request) -> Any:
    parent = timeline.visible_issue(request.call, issue_of(request).parent_id)
    if parent is None:
        raise NotFound("No parent issue found")
    return shapes.issue(request, parent)


@route("GET", f"{ISSUE}/sub_issues", "issue.list_links")
def list_sub_issues(request: Request) -> Any:
    return _page(request, "sub_issues")


@route("POST", f"{ISSUE}/sub_issues", "issue.add_sub_issue", 201)
def add_sub_issue(request: Request) -> Any:
    parent, child = issue_of(request), _sent(request, "sub_issue_id")
    replace_parent = bool(request.body.optional("replace_parent", bool))
    issue_links.add_sub_issue(request.call, parent, child, replace_parent=replace_parent)
    return _fresh(request, parent)


@route("DELETE", f"{ISSUE}/sub_issue", "issue.remove_sub_issue")
def remove_sub_issue(request: Request) -> Any:
    parent = issue_of(request)
    issue_links.remove_sub_issue(request.call, parent, _sent(request, "sub_issue_id"))
    return _fresh(request, parent)


@route("PATCH", f"{ISSUE}/sub_issues/priority", "issue.move_sub_issue")
def move_sub_issue(request: Request) -> Any:
    parent, child = issue_of(request), _sent(request, "sub_issue_id")
    after, before = (issue_by_id(request, request.body.optional(name, int)) for name in ("after_id", "before_id"))
    issue_links.move_sub_issue(request.call, parent, child, after=after, before=before)
    return _fresh(request, parent)


@route("GET", BLOCKERS, "issue.list_links")
def list_blockers(request: Request) -> Any:
    return _page(request, "blocked_by")


@route("GET", f"{ISSUE}/dependencies/blocking", "issue.list_links")
def list_blocked(request: Request) -> Any:
    return _page(request, "blocking")


@route("POST", BLOCKERS, "issue.add_blocker", 201)
def add_blocker(request: Request) -> Any:
    issue = issue_of(request)
    issue_links.add_blocker(request.call, issue, _sent(request, "issue_id"))
    return _fresh(request, issue)


@route("DELETE", BLOCKERS + "/{issue_id}", "issue.remove_blocker")
def remove_blocker(request: Request) -> Any:
    issue = issue_of(request)
    issue_links.remove_blocker(request.call, issue, issue_by_id(request, request.number("issue_id")))
    return _fresh(request, issue)


def _sent(request: Request, name: str) -> Issue:
    return issue_by_id(request, request.body.required(name, int))


def _fresh(request: Request, issue: Issue) -> Any:
    return shapes.issue(request, lookup.fresh(request.call, issue))


def _page(request: Request, link: issue_links.Link) -> Any:
    found = issue_links.listed(request.call, issue_of(request), link)
    return [shapes.issue(request, issue) for issue in request.page(found)]
