"""Finding things by the names that clients use. What the actor may not see is not found."""

from mockservices.github.core import access
from mockservices.github.core.call import Call
from mockservices.github.core.errors import NotFound
from mockservices.github.model.issues import Comment, Issue
from mockservices.github.model.people import ACCOUNT_BY_LOGIN, Account
from mockservices.github.model.repos import Repo, repo_by_any_name


def find_account(call: Call, login: str) -> Account | None:
    return call.state.first(ACCOUNT_BY_LOGIN, login.lower())


def account(call: Call, login: str) -> Account:
    found = find_account(call, login)
    if found is None:
        raise NotFound(graphql=f"Could not resolve to a User with the login of '{login}'.")
    return found


def find_repo(call: Call, full_name: str) -> Repo | None:
    """By its name or a former one."""
    found = repo_by_any_name(call.state, full_name)
    return found if found is not None and access.can(call, found, "read") else None


def repo(call: Call, full_name: str) -> Repo:
    found = call.subject = find_repo(call, full_name)
    if found is None:
        raise NotFound(graphql=f"Could not resolve to a Repository with the name '{full_name}'.")
    return found


def visible_repo(call: Call, id: int | None) -> Repo | None:
    found = call.state.get(Repo, id)
    return found if found is not None and access.can(call, found, "read") else None


def repo_of(call: Call, row: Issue | Comment) -> Repo:
    return call.state.need(Repo, row.repo_id)


def fresh(call: Call, issue: Issue) -> Issue:
    """The issue as it is stored now, after a write."""
    return call.state.need(Issue, issue.id)
