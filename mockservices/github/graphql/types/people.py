"""People and bots, and what they share with organisations. The source of each is an Account."""

from collections.abc import Mapping
from typing import Any

from mockservices.github.core import lookup, urls
from mockservices.github.core.activity import participants
from mockservices.github.core.call import Call
from mockservices.github.core.nodes import node_id
from mockservices.github.core.people import organizations, people
from mockservices.github.graphql import misses
from mockservices.github.graphql.paging import is_count_only
from mockservices.github.graphql.registry import Types, absent, type_of
from mockservices.github.hosts import WEB
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo

type_of(Account, lambda account: account.kind)
absent("Mannequin", "id databaseId login name email url avatarUrl")
absent("EnterpriseTeam", "id name slug combinedSlug")
absent("UserStatus", "emoji message indicatesLimitedAvailability")

query, user, repository = Types("Query"), Types("User"), Types("Repository")
accounts = Types("User", "Organization", "Bot")
accounts.attributes("createdAt")
accounts.fields(
    id=lambda call, account: node_id(account),
    databaseId=lambda call, account: account.id,
    login=lambda call, account: account.login.removesuffix("[bot]"),
    url=lambda call, account: urls.of_account(account),
    resourcePath=lambda call, account: urls.of_account(account).removeprefix(WEB),
    updatedAt=lambda call, account: account.created_at,
)
Types("User", "Organization").attributes("name location")
Types("User", "Organization").null("websiteUrl twitterUsername")
user.attributes("bio company")
user.null("status pronouns")
user.empty("followers following")
user.fields(
    email=lambda call, account: account.email or "",
    isViewer=lambda call, account: call.actor is not None and call.actor.id == account.id,
    isSiteAdmin=lambda call, account: False,
    isHireable=lambda call, account: False,
    isEmployee=lambda call, account: False,
)


@accounts.field("avatarUrl")
def avatar_url(call: Call, account: Account, *, size: int | None = None) -> str:
    return urls.of_avatar(account) + ("" if size is None else f"&s={size}")


@query.field("viewer")
def viewer(call: Call, _: None) -> Account:
    return people.read(call, call.user)


@query.field("user")
def find_user(call: Call, _: None, *, login: str) -> Account:
    with misses.of_account(call, "user.read", login):
        return people.read(call, people.user(call, login))


@query.field("repositoryOwner")
def find_owner(call: Call, _: None, *, login: str) -> Account | None:
    found = lookup.find_account(call, login)
    if found is None or found.kind == "Bot":
        call.note_refused("user.read", None, login=login)
        return None
    return people.read(call, found)


@user.field("organizations")
def list_organizations(call: Call, account: Account, *, order_by: Mapping[str, Any] | None = None) -> list[Account]:
    return ordered(organizations.listed_of(call, account, count_only=is_count_only(call)), order_by)


@user.field("organization")
def organization_of_user(call: Call, account: Account, *, login: str) -> Account | None:
    return next((org for org in people.organizations_of(call, account) if org.login.lower() == login.lower()), None)


def ordered(found: list[Account], order_by: Mapping[str, Any] | None) -> list[Account]:
    if order_by is None:
        return found
    by_login = order_by["field"] == "LOGIN"
    return sorted(
        found,
        key=lambda account: (account.login.lower() if by_login else account.created_at, account.id),
        reverse=order_by["direction"] == "DESC",
    )


@repository.field("assignableUsers")
def assignable_users(call: Call, repo: Repo, *, query: str = "") -> list[Account]:
    return [account for account in people.matching(people.assignable(call, repo), query) if account.kind == "User"]


@repository.field("mentionableUsers")
def mentionable_users(call: Call, repo: Repo, *, query: str = "") -> list[Account]:
    return people.matching(participants.mentionable(call, repo), query)


@repository.field("suggestedActors")
def suggested_actors(
    call: Call, repo: Repo, *, capabilities: list[str], query: str = "", login_names: str = ""
) -> list[Account]:
    found = people.assignable(call, repo) if "CAN_BE_ASSIGNED" in capabilities else participants.mentionable(call, repo)
    logins = set(login_names.lower().replace(",", " ").split())
    return [account for account in people.matching(found, query) if not logins or account.login.lower() in logins]
