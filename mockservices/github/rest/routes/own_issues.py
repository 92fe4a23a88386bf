"""A person's issues across repositories."""

from collections.abc import Iterable
from typing import Any

from mockservices.github.core.activity import own_issues
from mockservices.github.core.issues import issue_lists
from mockservices.github.core.people import people
from mockservices.github.json.timeline import with_repository
from mockservices.github.model.repos import REPOS_OF_OWNER, Repo
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request
from mockservices.github.rest.routes.issues import order, selection


@route("GET", "/issues", "issue.list")
@route("GET", "/user/issues", "issue.list")
def list_own_issues(request: Request) -> Any:
    return _page(request, request.call.state.all(Repo))


@route("GET", "/orgs/{org}/issues", "issue.list")
def list_own_issues_in_org(request: Request) -> Any:
    org = people.organization(request.call, request.params["org"])
    return _page(request, request.call.state.find(REPOS_OF_OWNER, org.id), type=request.query("type"))


def _page(request: Request, repos: Iterable[Repo], **filters: str | None) -> Any:
    call, user = request.call, request.call.user
    relation = request.query_choice("filter", own_issues.RELATIONS, "assigned", "Issue")
    found = own_issues.listed(call, user, repos, relation, **selection(request, **filters))
    return [
        with_repository(request, issue) for issue in request.page(issue_lists.ordered(call, found, **order(request)))
    ]
