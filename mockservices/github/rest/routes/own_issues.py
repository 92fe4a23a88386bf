"""A person's issues across repositories."""

from collections.abc import Callable, Iterable
from typing import Any

from mockservices.github.core import access
from mockservices.github.core.call import Call
from mockservices.github.core.issues import assignees, issue_lists, references
from mockservices.github.core.people import people
from mockservices.github.json.timeline import with_repository
from mockservices.github.model.issues import Issue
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
    call, tests = request.call, _tests(request.call)
    wanted = tests[request.query_choice("filter", tests, "assigned", "Issue")]
    own = [repo for repo in repos if access.granted_role(call, repo, call.user)]
    found = list(filter(wanted, issue_lists.across(call, own, **selection(request, **filters))))
    call.note("issue.list", None)
    return [
        with_repository(request, issue) for issue in request.page(issue_lists.ordered(call, found, **order(request)))
    ]


def _tests(call: Call) -> dict[str, Callable[[Issue], bool]]:
    me = call.user.id
    mentioned = references.mentioning(call, me)
    return {
        "assigned": lambda issue: me in issue.assignee_ids,
        "created": lambda issue: issue.author_id == me,
        "mentioned": lambda issue: issue.id in mentioned,
        "subscribed": lambda issue: issue.id in mentioned or me in assignees.participant_ids(call, issue),
        "repos": lambda issue: True,
        "all": lambda issue: True,
    }
