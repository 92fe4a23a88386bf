"""Feeds of recent activity."""

from collections.abc import Sequence
from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.activity import activity
from mockservices.github.core.activity.activity import Activity
from mockservices.github.core.people import people
from mockservices.github.core.pulls import pulls
from mockservices.github.json import issues, reviews
from mockservices.github.json.people import simple_user
from mockservices.github.json.pulls import minimal_pull
from mockservices.github.json.repos import repo_url
from mockservices.github.model.issues import Comment, TimelineEvent
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import Review, ReviewComment
from mockservices.github.model.repos import Repo
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request
from mockservices.github.rest.routes.users import named_or_actor

Json = dict[str, Any]


@route("GET", "/users/{username}/received_events", "event.list")
@route("GET", "/users/{username}/received_events/public", "event.list")
def list_received(request: Request) -> Any:
    call, account = request.call, named_or_actor(request)
    watched = [repo for repo in _shown_of(request, account) if activity.watches(call, account, repo)]
    return _page(request, activity.feed(call, watched, not_by=account))


@route("GET", "/users/{username}/events", "event.list")
@route("GET", "/users/{username}/events/public", "event.list")
def list_performed(request: Request) -> Any:
    account = named_or_actor(request)
    return _page(request, activity.feed(request.call, _shown_of(request, account), by=account))


@route("GET", "/events", "event.list")
@route("GET", "/orgs/{org}/events", "event.list")
def list_public(request: Request) -> Any:
    org = people.organization(request.call, request.params["org"]) if "org" in request.params else None
    repos = [repo for repo in _shown_of(request, None) if org is None or repo.owner_id == org.id]
    return _page(request, activity.feed(request.call, repos))


@route("GET", "/repos/{owner}/{repo}/events", "event.list")
def list_of_repo(request: Request) -> Any:
    return _page(request, activity.feed(request.call, [request.repo]), request.repo.full_name)


def _shown_of(request: Request, account: Account | None) -> list[Repo]:
    """Only a person's own feed has private repositories in it."""
    is_own = account is not None and account == request.call.actor and not request.incoming.path.endswith("/public")
    return [repo for repo in activity.visible_repos(request.call) if is_own or not repo.private]


def _page(request: Request, found: Sequence[Activity], repo: str | None = None) -> list[Json]:
    request.call.note("event.list", repo)
    return [_event(request, each) for each in request.page(found)]


def _event(request: Request, entry: Activity) -> Json:
    state, repo = request.call.state, lookup.repo_of(request.call, entry.issue)
    kind, payload = _payload(request, entry)
    owner = state.need(Account, repo.owner_id)
    return {
        "id": str(entry.id),
        "type": kind,
        "actor": _actor(request, state.need(Account, entry.actor_id)),
        "repo": {"id": repo.id, "name": repo.full_name, "url": repo_url(request, repo)},
        "payload": payload,
        "public": not repo.private,
        "created_at": entry.time,
        **({"org": _actor(request, owner)} if owner.kind == "Organization" else {}),
    }


def _actor(request: Request, account: Account) -> Json:
    user = simple_user(request, account)
    return {key: user[key] for key in ("id", "login", "gravatar_id", "url", "avatar_url")}


def _payload(request: Request, entry: Activity) -> tuple[str, Json]:
    issue, row = entry.issue, entry.row
    if isinstance(row, Comment):
        about = {"issue": issues.issue(request, issue), "comment": issues.comment(request, row)}
        return "IssueCommentEvent", {"action": "created", **about}
    action = row.kind if isinstance(row, TimelineEvent) else "opened"
    if not issue.is_pull:
        return "IssuesEvent", {"action": action, "issue": issues.issue(request, issue)}
    # gh status prints the title.
    about = {"pull_request": minimal_pull(request, pulls.pull_of(request.call, issue)) | {"title": issue.title}}
    if isinstance(row, Review):
        review = reviews.review(request, row) | {"state": row.state}
        return "PullRequestReviewEvent", {"action": "created", "review": review, **about}
    if isinstance(row, ReviewComment):
        comment = reviews.review_comment(request, row)
        return "PullRequestReviewCommentEvent", {"action": "created", "comment": comment, **about}
    return "PullRequestEvent", {"action": action, "number": issue.number, **about}
