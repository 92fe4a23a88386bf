"""Events and timelines."""

from typing import Any

from mockservices.github.core.errors import NotFound
from mockservices.github.core.issues import issue_reads, timeline
from mockservices.github.core.issues.issue_lists import Reversed
from mockservices.github.json import issues as issue_shapes
from mockservices.github.json import timeline as shapes
from mockservices.github.model.issues import EVENTS_OF_REPO, Issue, TimelineEvent
from mockservices.github.rest.issue_input import ISSUE, issue_of
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

EVENTS = "/repos/{owner}/{repo}/issues/events"


@route("GET", f"{ISSUE}/timeline", "issue.list_events")
def get_timeline(request: Request) -> Any:
    issue = issue_of(request)
    issue_reads.note(request.call, issue, "list_events")
    return [shapes.entry(request, entry) for entry in request.page(timeline.entries(request.call, issue))]


@route("GET", f"{ISSUE}/events", "issue.list_events")
def list_events(request: Request) -> Any:
    issue = issue_of(request)
    issue_reads.note(request.call, issue, "list_events")
    found = [event for event in timeline.events(request.call, issue) if event.kind != "cross-referenced"]
    return [shapes.event(request, event) for event in request.page(found)]


@route("GET", EVENTS, "issue.list_events")
def list_events_of_repo(request: Request) -> Any:
    request.call.note("issue.list_events", request.repo.full_name)
    found = [event for event in request.call.state.find(EVENTS_OF_REPO, request.repo.id) if _is_shown(request, event)]
    return [_with_issue(request, event) for event in request.page(Reversed(found))]


@route("GET", EVENTS + "/{event_id}", "issue.list_events")
def get_event(request: Request) -> Any:
    call, repo = request.call, request.repo
    event = call.state.get(TimelineEvent, request.number("event_id"))
    if event is None or event.repo_id != repo.id or event.kind == "cross-referenced" or not _is_shown(request, event):
        raise NotFound
    issue_reads.note(call, call.state.need(Issue, event.issue_id), "list_events")
    return _with_issue(request, event)


def _is_shown(request: Request, event: TimelineEvent) -> bool:
    call = request.call
    return timeline.is_visible(call, event) and (
        request.repo.has_issues or call.state.need(Issue, event.issue_id).is_pull
    )


def _with_issue(request: Request, event: TimelineEvent) -> Any:
    issue = request.call.state.need(Issue, event.issue_id)
    return shapes.event(request, event) | {"issue": issue_shapes.issue(request, issue)}
