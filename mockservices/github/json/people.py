"""People and organisations."""

from typing import Any

from mockservices.github.core import access, urls
from mockservices.github.core.nodes import node_id
from mockservices.github.core.people import people
from mockservices.github.model.people import COLLABORATORS_OF_REPO, Account, Membership, Team
from mockservices.github.model.repos import REPOS_OF_OWNER, Repo
from mockservices.github.rest.request import Request


def simple_user(request: Request, account: Account) -> dict[str, Any]:
    url = f"{request.api}/users/{account.login.replace('[bot]', '%5Bbot%5D')}"
    return {
        "login": account.login,
        "id": account.id,
        "node_id": node_id(account),
        "avatar_url": urls.of_avatar(account),
        "gravatar_id": "",
        "url": url,
        "html_url": urls.of_account(account),
        "followers_url": f"{url}/followers",
        "following_url": f"{url}/following{{/other_user}}",
        "gists_url": f"{url}/gists{{/gist_id}}",
        "starred_url": f"{url}/starred{{/owner}}{{/repo}}",
        "subscriptions_url": f"{url}/subscriptions",
        "organizations_url": f"{url}/orgs",
        "repos_url": f"{url}/repos",
        "events_url": f"{url}/events{{/privacy}}",
        "received_events_url": f"{url}/received_events",
        "type": account.kind,
        "user_view_type": "public",
        "site_admin": False,
    }


def user_by_id(request: Request, id: int | None) -> dict[str, Any] | None:
    account = request.call.state.get(Account, id)
    return None if account is None else simple_user(request, account)


def _profile(request: Request, account: Account) -> dict[str, Any]:
    owned = request.call.state.find(REPOS_OF_OWNER, account.id)
    return {
        "name": account.name,
        "company": account.company,
        "location": account.location,
        "email": account.email,
        "twitter_username": None,
        "public_repos": sum(not repo.private for repo in owned),
        "public_gists": 0,
        "followers": 0,
        "following": 0,
        "created_at": account.created_at,
        "updated_at": account.created_at,
    }


def _private_counts(request: Request, account: Account) -> dict[str, Any]:
    state = request.call.state
    private = [repo for repo in state.find(REPOS_OF_OWNER, account.id) if repo.private]
    return {
        "private_gists": 0,
        "total_private_repos": len(private),
        "owned_private_repos": len(private),
        "disk_usage": 0,
        "collaborators": len({row.user_id for repo in private for row in state.find(COLLABORATORS_OF_REPO, repo.id)}),
    }


def public_user(request: Request, account: Account) -> dict[str, Any]:
    return (
        simple_user(request, account) | _profile(request, account) | {"blog": "", "hireable": None, "bio": account.bio}
    )


def private_user(request: Request, account: Account) -> dict[str, Any]:
    own = {"user_view_type": "private", "two_factor_authentication": True}
    return public_user(request, account) | _private_counts(request, account) | own


def simple_organization(request: Request, org: Account) -> dict[str, Any]:
    url = f"{request.api}/orgs/{org.login}"
    return {
        "login": org.login,
        "id": org.id,
        "node_id": node_id(org),
        "url": url,
        "repos_url": f"{url}/repos",
        "events_url": f"{url}/events",
        "hooks_url": f"{url}/hooks",
        "issues_url": f"{url}/issues",
        "members_url": f"{url}/members{{/member}}",
        "public_members_url": f"{url}/public_members{{/member}}",
        "avatar_url": urls.of_avatar(org),
        "description": org.bio,
    }


def full_organization(request: Request, org: Account) -> dict[str, Any]:
    shape = simple_organization(request, org) | _profile(request, org)
    shape |= {
        "name": org.name or org.login,
        "blog": None,
        "is_verified": False,
        "has_organization_projects": False,
        "has_repository_projects": False,
        "html_url": urls.of_account(org),
        "type": "Organization",
        "archived_at": None,
    }
    if people.is_member(request.call, org, request.call.actor):
        shape |= _private_counts(request, org)
        shape |= {"default_repository_permission": "write", "members_can_create_repositories": True}
    return shape


def team(request: Request, row: Team) -> dict[str, Any]:
    org = request.call.state.need(Account, row.org_id)
    url = f"{request.api}/orgs/{org.login}/teams/{row.slug}"
    return {
        "id": row.id,
        "node_id": node_id(row),
        "name": row.name,
        "slug": row.slug,
        "description": row.description,
        "privacy": "closed",
        "notification_setting": "notifications_enabled",
        "permission": "pull",
        "url": url,
        "html_url": urls.of_team(org, row),
        "members_url": f"{url}/members{{/member}}",
        "repositories_url": f"{url}/repos",
        "type": "organization",
        "organization_id": org.id,
        "parent": None,
    }


def full_team(request: Request, row: Team) -> dict[str, Any]:
    org = request.call.state.need(Account, row.org_id)
    return team(request, row) | {
        "members_count": len(row.member_ids),
        "repos_count": 0,
        "created_at": org.created_at,
        "updated_at": org.created_at,
        "organization": full_organization(request, org),
    }


def permissions(request: Request, repo: Repo, account: Account | None) -> dict[str, bool]:
    return {name: access.has_role(request.call, repo, account, role) for name, role in access.PERMISSIONS.items()}


def collaborator(request: Request, repo: Repo, account: Account) -> dict[str, Any]:
    return simple_user(request, account) | {
        "permissions": permissions(request, repo, account),
        "role_name": access.role_of(request.call, repo, account) or "",
    }


def membership(request: Request, row: Membership) -> dict[str, Any]:
    org, user = request.call.state.need(Account, row.org_id), request.call.state.need(Account, row.user_id)
    return {
        "url": f"{request.api}/orgs/{org.login}/memberships/{user.login}",
        "state": "active",
        "role": row.role,
        "organization_url": f"{request.api}/orgs/{org.login}",
        "organization": simple_organization(request, org),
        "user": simple_user(request, user),
    }
