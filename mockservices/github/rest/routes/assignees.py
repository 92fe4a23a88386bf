"""Assignees."""

from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.errors import NotFound
from mockservices.github.core.issues import assignees
from mockservices.github.json import issues as shapes
from mockservices.github.json.people import simple_user
from mockservices.github.rest.issue_input import ISSUE, issue_of, names_in
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request


@route("GET", "/repos/{owner}/{repo}/assignees", "issue.list_assignable")
def list_assignable(request: Request) -> Any:
    found = assignees.listed_assignable(request.call, request.repo)
    return [simple_user(request, person) for person in request.page(found)]


@route("GET", "/repos/{owner}/{repo}/assignees/{assignee}", "issue.list_assignable")
def check_assignable(request: Request) -> None:
    call, repo = request.call, request.repo
    if lookup.account(call, request.params["assignee"]) not in assignees.listed_assignable(call, repo):
        raise NotFound


@route("GET", ISSUE + "/assignees/{assignee}", "issue.list_assignable")
def check_assignable_to_issue(request: Request) -> None:
    call, issue = request.call, issue_of(request)
    if not assignees.read_assignable(call, issue, lookup.account(call, request.params["assignee"])):
        raise NotFound


@route("POST", f"{ISSUE}/assignees", "issue.assign", 201)
def add_assignees(request: Request) -> Any:
    return shapes.issue(
        request, assignees.add(request.call, issue_of(request), _logins(request), skip_unassignable=True)
    )


@route("DELETE", f"{ISSUE}/assignees", "issue.unassign")
def remove_assignees(request: Request) -> Any:
    return shapes.issue(request, assignees.remove(request.call, issue_of(request), _logins(request)))


def _logins(request: Request) -> list[str]:
    sent = request.body.optional("assignees", object)
    return names_in("assignees", [sent] if isinstance(sent, str) else [] if sent is None else sent, "login")
