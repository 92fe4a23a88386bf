"""Organisations, their members and their teams."""

from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.errors import Forbidden, NotFound
from mockservices.github.core.people import people
from mockservices.github.json import people as shapes
from mockservices.github.model.people import COLLABORATORS_OF_REPO, MEMBERSHIPS_OF_USER, Account, Membership, Team
from mockservices.github.model.repos import REPOS_OF_OWNER
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request
from mockservices.github.rest.routes.users import named_or_actor


def _org(request: Request) -> Account:
    return people.organization(request.call, request.params["org"])


def _own_org(request: Request, what: str) -> Account:
    org = _org(request)
    if not people.is_member(request.call, org, request.call.user):
        raise Forbidden(f"You must be a member of {org.login} to see {what}.")
    return org


def _team(request: Request) -> tuple[Account, Team]:
    org = _org(request)
    team = people.find_team(request.call, org, request.params["team_slug"])
    if team is None:
        raise NotFound
    return org, team


def _membership(request: Request, org: Account) -> Membership:
    account = named_or_actor(request)
    found = people.membership(request.call, org, account)
    if found is None:
        raise NotFound
    request.call.note("member.read", None, org=org.login, login=account.login)
    return found


@route("GET", "/orgs/{org}", "org.read")
def get_organization(request: Request) -> Any:
    return shapes.full_organization(request, people.read(request.call, _org(request)))


@route("GET", "/user/orgs", "org.list")
@route("GET", "/users/{username}/orgs", "org.list")
def list_organizations_of(request: Request) -> Any:
    orgs = people.organizations_of(request.call, named_or_actor(request))
    request.call.note("org.list", None)
    return [shapes.simple_organization(request, org) for org in request.page(orgs)]


@route("GET", "/user/memberships/orgs", "org.list")
def list_memberships(request: Request) -> Any:
    rows = request.call.state.find(MEMBERSHIPS_OF_USER, request.call.user.id)
    is_active = request.query_choice("state", ("active", "pending"), "active") == "active"
    request.call.note("org.list", None)
    return [shapes.membership(request, row) for row in request.page(rows if is_active else ())]


@route("GET", "/user/memberships/orgs/{org}", "member.read")
def get_own_membership(request: Request) -> Any:
    return shapes.membership(request, _membership(request, _org(request)))


@route("GET", "/orgs/{org}/memberships/{username}", "member.read")
def get_membership(request: Request) -> Any:
    return shapes.membership(request, _membership(request, _own_org(request, "membership information")))


@route("GET", "/orgs/{org}/members", "member.list")
@route("GET", "/orgs/{org}/public_members", "member.list")
def list_members(request: Request) -> Any:
    call, org = request.call, _org(request)
    role = request.query_choice("role", ("all", "admin", "member"), "all")
    found = [
        row
        for row in people.members(call, org)
        if role == "all" or people.is_admin(call, org, row) == (role == "admin")
    ]
    call.note("member.list", None, org=org.login)
    return _with_two_factor_filter(request, found)


@route("GET", "/orgs/{org}/outside_collaborators", "member.list")
def list_outside_collaborators(request: Request) -> Any:
    call, org = request.call, _own_org(request, "its outside collaborators")
    repos = call.state.find(REPOS_OF_OWNER, org.id)
    ids = (row.user_id for repo in repos for row in call.state.find(COLLABORATORS_OF_REPO, repo.id))
    call.note("member.list", None, org=org.login)
    found = [each for each in people.by_login(call, ids) if not people.is_member(call, org, each)]
    return _with_two_factor_filter(request, found)


def _with_two_factor_filter(request: Request, found: list[Account]) -> Any:
    """Everybody in a world has two-factor authentication."""
    everybody = request.query_choice("filter", ("all", "2fa_disabled", "2fa_insecure"), "all") == "all"
    return [shapes.simple_user(request, account) for account in request.page(found if everybody else [])]


@route("GET", "/orgs/{org}/members/{username}", "member.read")
@route("GET", "/orgs/{org}/public_members/{username}", "member.read")
def check_member(request: Request) -> None:
    _membership(request, _org(request))


@route("GET", "/orgs/{org}/teams", "team.list")
def list_teams(request: Request) -> Any:
    org = _own_org(request, "its teams")
    kind = request.query_choice("team_type", ("all", "enterprise", "organization"), "all")
    teams = [] if kind == "enterprise" else sorted(people.teams(request.call, org), key=lambda team: team.name.lower())
    request.call.note("team.list", None, org=org.login)
    return [shapes.team(request, team) for team in request.page(teams)]


@route("GET", "/user/teams", "team.list")
def list_own_teams(request: Request) -> Any:
    teams = people.teams_of(request.call, request.call.user)
    request.call.note("team.list", None)
    return [shapes.full_team(request, team) for team in request.page(teams)]


@route("GET", "/orgs/{org}/teams/{team_slug}", "team.read")
def get_team(request: Request) -> Any:
    org, team = _team(request)
    request.call.note("team.read", None, org=org.login, team=team.slug)
    return shapes.full_team(request, team)


@route("GET", "/orgs/{org}/teams/{team_slug}/members", "member.list")
def list_team_members(request: Request) -> Any:
    call, (org, team) = request.call, _team(request)
    role = request.query_choice("role", ("all", "maintainer", "member"), "all")
    found = [
        each for each in people.by_login(call, team.member_ids) if role in ("all", people.team_role(call, org, each))
    ]
    call.note("member.list", None, org=org.login, team=team.slug)
    return [shapes.simple_user(request, account) for account in request.page(found)]


@route("GET", "/orgs/{org}/teams/{team_slug}/memberships/{username}", "member.read")
def get_team_membership(request: Request) -> Any:
    call, (org, team) = request.call, _team(request)
    account = lookup.account(call, request.params["username"])
    if account.id not in team.member_ids:
        raise NotFound
    call.note("member.read", None, org=org.login, login=account.login, team=team.slug)
    url = f"{shapes.team(request, team)['url']}/memberships/{account.login}"
    return {"url": url, "role": people.team_role(call, org, account), "state": "active"}
