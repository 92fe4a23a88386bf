"""The issues and pull requests that concern a person, across repositories."""

from collections.abc import Callable, Iterable
from typing import Any

from mockservices.github.core import access
from mockservices.github.core.activity import participants
from mockservices.github.core.call import Call
from mockservices.github.core.issues import issue_lists, references
from mockservices.github.model.issues import Issue
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo

RELATIONS = ("assigned", "created", "mentioned", "subscribed", "repos", "all")


def listed(call: Call, user: Account, repos: Iterable[Repo], relation: str, **options: Any) -> list[Issue]:
    """Oldest first, from the repositories where `user` has a role. `options` are those of `issue_lists.selected`."""
    call.note("issue.list", None)
    mentioned = references.mentioning(call, user.id)
    tests: dict[str, Callable[[Issue], bool]] = {
        "assigned": lambda issue: user.id in issue.assignee_ids,
        "created": lambda issue: issue.author_id == user.id,
        "mentioned": lambda issue: issue.id in mentioned,
        "subscribed": lambda issue: issue.id in mentioned or user.id in participants.ids(call, issue),
    }
    found = issue_lists.across(call, (repo for repo in repos if access.granted_role(call, repo, user)), **options)
    return list(filter(tests[relation], found)) if relation in tests else found
