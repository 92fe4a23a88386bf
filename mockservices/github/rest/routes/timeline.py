"""Events and timelines."""

from typing import Any

from mockservices.github.core.issues import timeline, timeline_entries
from mockservices.github.core.issues.issue_lists import Reversed
from mockservices.github.json import issues as issue_shapes
from mockservices.github.json import timeline as shapes
from mockservices.github.model.issues import Issue, TimelineEvent
from mockservices.github.rest.issue_input import ISSUE, issue_of
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

EVENTS = "/repos/{owner}/{repo}/issues/events"


@route("GET", f"{ISSUE}/timeline", "issue.list_events")
def get_timeline(request: Request) -> Any:
    return [
        shapes.entry(request, entry) for entry in request.page(timeline_entries.listed(request.call, issue_of(request)))
    ]


@route("GET", f"{ISSUE}/events", "issue.list_events")
def list_events(request: Request) -> Any:
    issue = issue_of(request)
    found = [event for event in timeline.listed_events(request.call, issue) if event.kind != "cross-referenced"]
    return [shapes.event(request, event) for event in request.page(found)]


@route("GET", EVENTS, "issue.list_events")
def list_events_of_repo(request: Request) -> Any:
    found = timeline.listed_events_in_repo(request.call, request.repo)
    return [_with_issue(request, event) for event in request.page(Reversed(found))]


@route("GET", EVENTS + "/{event_id}", "issue.list_events")
def get_event(request: Request) -> Any:
    return _with_issue(request, timeline.read_event(request.call, request.repo, request.number("event_id")))


def _with_issue(request: Request, event: TimelineEvent) -> Any:
    issue = request.call.state.need(Issue, event.issue_id)
    return shapes.event(request, event) | {"issue": issue_shapes.issue(request, issue)}
