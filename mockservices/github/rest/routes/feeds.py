"""Feeds of recent activity."""

from collections.abc import Sequence
from typing import Any

from mockservices.github.core.activity import activity
from mockservices.github.core.activity.activity import Activity
from mockservices.github.core.people import people
from mockservices.github.json import activity as shapes
from mockservices.github.json.issues import Json
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request
from mockservices.github.rest.routes.users import named_or_actor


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
    return [shapes.feed_event(request, each) for each in request.page(found)]
