"""Which repositories a person or organisation has, as far as the actor may see."""

from collections.abc import Callable, Collection, Iterable

from mockservices.github.core import access
from mockservices.github.core.call import Call
from mockservices.github.core.people import people
from mockservices.github.model.people import Account, Collaborator
from mockservices.github.model.repos import REPOS_OF_OWNER, Repo
from mockservices.kernel.state import Index

AFFILIATIONS = ("owner", "collaborator", "organization_member")
ORDERS: dict[str, Callable[[Repo], str]] = {
    "created": lambda repo: repo.created_at,
    "updated": lambda repo: repo.updated_at,
    "pushed": lambda repo: repo.pushed_at,
    "full_name": lambda repo: repo.full_name.lower(),
    "name": lambda repo: repo.name.lower(),
    "stargazers": lambda repo: "",
}
_COLLABORATIONS = Index(Collaborator, lambda row: row.user_id)


def affiliated(call: Call, account: Account, affiliations: Collection[str]) -> list[Repo]:
    """Oldest first."""
    owners = [account] if "owner" in affiliations else []
    if "organization_member" in affiliations:
        owners += people.organizations_of(call, account)
    found = {repo.id: repo for owner in owners for repo in call.state.find(REPOS_OF_OWNER, owner.id)}
    if "collaborator" in affiliations:
        found |= {
            row.repo_id: call.state.need(Repo, row.repo_id) for row in call.state.find(_COLLABORATIONS, account.id)
        }
    return [repo for _, repo in sorted(found.items()) if access.can(call, repo, "read")]


def ordered(repos: Iterable[Repo], order: str, *, descending: bool) -> list[Repo]:
    return sorted(repos, key=lambda repo: (ORDERS[order](repo), repo.id), reverse=descending)
