"""Issue types."""

from typing import Any

from mockservices.github.core.errors import NotFound
from mockservices.github.core.issues import issue_types
from mockservices.github.core.people import people
from mockservices.github.json import issues as shapes
from mockservices.github.model.issues import IssueType
from mockservices.github.model.people import Account
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

TYPES = "/orgs/{org}/issue-types"


@route("GET", TYPES, "issue_type.list")
def list_types(request: Request) -> Any:
    return [shapes.issue_type(kind) for kind in issue_types.listed(request.call, _org(request))]


@route("GET", "/repos/{owner}/{repo}/issue-types", "issue_type.list")
def list_types_of_repo(request: Request) -> Any:
    owner = request.call.state.need(Account, request.repo.owner_id)
    return [shapes.issue_type(kind) for kind in issue_types.listed(request.call, owner) if kind.is_enabled]


@route("POST", TYPES, "issue_type.create")
def create_type(request: Request) -> Any:
    return shapes.issue_type(issue_types.create(request.call, _org(request), **_fields(request)))


@route("PUT", TYPES + "/{issue_type_id}", "issue_type.edit")
def update_type(request: Request) -> Any:
    return shapes.issue_type(issue_types.edit(request.call, _type(request), **_fields(request)))


@route("DELETE", TYPES + "/{issue_type_id}", "issue_type.delete")
def delete_type(request: Request) -> None:
    issue_types.delete(request.call, _type(request))


def _org(request: Request) -> Account:
    return people.organization(request.call, request.params["org"])


def _type(request: Request) -> IssueType:
    kind = request.call.state.get(IssueType, request.number("issue_type_id"))
    if kind is None or kind.org_id != _org(request).id:
        raise NotFound
    return kind


def _fields(request: Request) -> dict[str, Any]:
    body = request.body
    return {
        "name": body.required("name", str),
        "is_enabled": body.required("is_enabled", bool),
        "description": body.maybe("description", str),
        "color": body.maybe("color", str),
    }
