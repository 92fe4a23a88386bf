"""Assignees."""

from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.errors import NotFound
from mockservices.github.core.issues import assignees
from mockservices.github.core.people import people
from mockservices.github.json import issues as shapes
from mockservices.github.json.people import simple_user
from mockservices.github.rest.issue_input import ISSUE, issue_of, names_in
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

ACTION = "issue.list_assignable"


@route("GET", "/repos/{owner}/{repo}/assignees", ACTION)
def list_assignable(request: Request) -> Any:
    request.call.note(ACTION, request.repo.full_name)
    return [simple_user(request, person) for person in request.page(people.assignable(request.call, request.repo))]


@route("GET", "/repos/{owner}/{repo}/assignees/{assignee}", ACTION)
def check_assignable(request: Request) -> None:
    call, repo = request.call, request.repo
    if lookup.account(call, request.params["assignee"]) not in people.assignable(call, repo):
        raise NotFound
    call.note(ACTION, repo.full_name)


@route("GET", ISSUE + "/assignees/{assignee}", ACTION)
def check_assignable_to_issue(request: Request) -> None:
    call, issue = request.call, issue_of(request)
    if not assignees.is_assignable(call, issue, lookup.account(call, request.params["assignee"])):
        raise NotFound
    call.note(ACTION, request.repo.full_name, issue.number)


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
