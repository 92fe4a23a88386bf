"""Organisations, their teams, and a repository's collaborators."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from mockservices.github.core import access, urls
from mockservices.github.core.call import Call
from mockservices.github.core.errors import NotFound
from mockservices.github.core.nodes import node_id
from mockservices.github.core.people import collaborators, organizations, people
from mockservices.github.core.repos import repos
from mockservices.github.graphql import misses
from mockservices.github.graphql.paging import Page, is_count_only
from mockservices.github.graphql.registry import Types, type_of
from mockservices.github.graphql.types.people import ordered
from mockservices.github.hosts import WEB
from mockservices.github.model.people import Account, Team
from mockservices.github.model.repos import Repo


class PageWithEdges(Page):
    """`extra["edge"]` gives, for a node, the further fields of its edge."""

    @property
    def edges(self) -> list[dict[str, Any]]:
        return [edge | self.extra["edge"](edge["node"]) for edge in super().edges]


def _org_of(call: Call, team: Team) -> Account:
    return call.state.need(Account, team.org_id)


type_of(Team, "Team")
organization, team_type = Types("Organization"), Types("Team")
organization.attributes("email")
organization.null("archivedAt")
organization.fields(
    description=lambda call, org: org.bio,
    isVerified=lambda call, org: False,
    viewerIsAMember=lambda call, org: people.is_member(call, org, call.actor),
    viewerCanAdminister=lambda call, org: people.is_admin(call, org, call.actor),
    viewerCanCreateRepositories=repos.may_create_for,
)
team_type.attributes("name slug description")
team_type.null("parentTeam")
team_type.empty("childTeams ancestors")
team_type.fields(
    id=lambda call, team: node_id(team),
    databaseId=lambda call, team: team.id,
    combinedSlug=people.combined_slug,
    organization=_org_of,
    privacy=lambda call, team: "VISIBLE",
    url=lambda call, team: urls.of_team(_org_of(call, team), team),
    resourcePath=lambda call, team: urls.of_team(_org_of(call, team), team).removeprefix(WEB),
    createdAt=lambda call, team: _org_of(call, team).created_at,
    updatedAt=lambda call, team: _org_of(call, team).created_at,
)
Types("OrganizationMemberEdge", "TeamMemberEdge").attributes("role")
Types("RepositoryCollaboratorEdge").attributes("permission")


@Types("Query").field("organization")
def find_organization(call: Call, _: None, *, login: str) -> Account:
    with misses.of_account(call, "org.read", login):
        return people.read(call, people.organization(call, login))


@organization.field("membersWithRole")
def members(call: Call, org: Account) -> Page:
    return PageWithEdges(
        organizations.listed_members(call, org, count_only=is_count_only(call)),
        {"edge": lambda member: {"role": "ADMIN" if people.is_admin(call, org, member) else "MEMBER"}},
    )


@organization.field("teams")
def teams(
    call: Call,
    org: Account,
    *,
    query: str = "",
    user_logins: list[str] | None = None,
    root_teams_only: bool = False,  # no team has a parent
    order_by: Mapping[str, Any] | None = None,
) -> list[Team]:
    visible = organizations.listed_teams(call, org, count_only=is_count_only(call))
    found = [team for team in visible if query.lower() in f"{team.name.lower()}\n{team.slug}"]
    if user_logins is not None:
        logins = {login.lower() for login in user_logins}
        ids = {member.id for member in people.members(call, org) if member.login.lower() in logins}
        found = [team for team in found if ids.intersection(team.member_ids)]
    is_descending = order_by is not None and order_by["direction"] == "DESC"
    return sorted(found, key=lambda team: team.name.lower(), reverse=is_descending)


@organization.field("team")
def find_team(call: Call, org: Account, *, slug: str) -> Team | None:
    with suppress(NotFound):
        return organizations.read_team(call, org, slug)
    return None


@team_type.field("members")
def team_members(call: Call, team: Team, *, query: str = "", order_by: Mapping[str, Any] | None = None) -> Page:
    org = _org_of(call, team)
    found = organizations.listed_team_members(call, org, team, count_only=is_count_only(call))
    return PageWithEdges(
        ordered(people.matching(found, query), order_by),
        {"edge": lambda member: {"role": people.team_role(call, org, member).upper()}},
    )


@Types("Repository").field("collaborators")
def list_collaborators(
    call: Call, repo: Repo, *, affiliation: str = "ALL", login: str | None = None, query: str = ""
) -> Page:
    found = people.matching(collaborators.listed(call, repo, affiliation.lower()), query)
    return PageWithEdges(
        [each for each in found if each.kind == "User" and (login is None or each.login.lower() == login.lower())],
        {"edge": lambda account: {"permission": str(access.role_of(call, repo, account)).upper()}},
    )
