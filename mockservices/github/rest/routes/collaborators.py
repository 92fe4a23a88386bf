"""Who has which role in a repository."""

from typing import Any

from mockservices.github.core import access
from mockservices.github.core.errors import NotFound, invalid
from mockservices.github.core.people import collaborators
from mockservices.github.json.people import collaborator
from mockservices.github.model.people import Role
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

_ALL = "/repos/{owner}/{repo}/collaborators"
_ONE = _ALL + "/{username}"
_ROLES: dict[str, Role] = access.PERMISSIONS | {role: role for role in access.ROLES}
# `permission` is older than two of the roles, and gives the next lower one for them.
_OLDER_ROLES = {None: "none", "triage": "read", "maintain": "write"}


@route("GET", _ALL, "collaborator.list")
def list_collaborators(request: Request) -> Any:
    call, repo = request.call, request.repo
    found = collaborators.listed(call, repo, request.query_choice("affiliation", ("all", "direct", "outside"), "all"))
    least = _ROLES[request.query_choice("permission", _ROLES, "pull")]
    found = collaborators.with_role(call, repo, found, least)
    return [collaborator(request, repo, account) for account in request.page(found)]


@route("GET", _ONE, "collaborator.read")
def check_collaborator(request: Request) -> None:
    account = collaborators.read(request.call, request.repo, request.params["username"])
    if not collaborators.is_collaborator(request.call, request.repo, account):
        raise NotFound


@route("GET", _ONE + "/permission", "collaborator.read")
def get_permission(request: Request) -> Any:
    account = collaborators.read(request.call, request.repo, request.params["username"])
    role, user = access.role_of(request.call, request.repo, account), collaborator(request, request.repo, account)
    return {"permission": _OLDER_ROLES.get(role, role), "role_name": user["role_name"], "user": user}


@route("PUT", _ONE, "collaborator.add")
def add_collaborator(request: Request) -> None:
    repo, role = request.repo, _ROLES.get(request.body.optional("permission", str) or "push")
    if role is None:
        raise invalid("Repository", "permission")
    collaborators.add(request.call, repo, request.params["username"], role)


@route("DELETE", _ONE, "collaborator.remove")
def remove_collaborator(request: Request) -> None:
    collaborators.remove(request.call, request.repo, request.params["username"])


@route("GET", "/repos/{owner}/{repo}/invitations", None)
def list_invitations(request: Request) -> Any:
    return collaborators.invitations(request.call, request.repo)


@route("GET", "/user/repository_invitations", None)
def list_own_invitations(request: Request) -> Any:
    return collaborators.invitations(request.call, None)
