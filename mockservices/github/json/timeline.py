"""Events and other entries of a timeline. Other modules add their kinds with `event_fields` and `entry_shape`."""

from collections.abc import Callable
from typing import Any, TypeVar

from mockservices.github.core import lookup
from mockservices.github.core.issues import timeline
from mockservices.github.core.nodes import node_id
from mockservices.github.json import issues, repos
from mockservices.github.json.issues import Json
from mockservices.github.json.people import user_by_id
from mockservices.github.model.issues import Comment, Issue, IssueType, TimelineEvent
from mockservices.github.rest.request import Request

F = TypeVar("F", bound=Callable[[Request, Any], Json])
_EVENT_FIELDS: dict[str, Callable[[Request, TimelineEvent], Json]] = {}
_ENTRY_SHAPES: dict[type, Callable[[Request, Any], Json]] = {}


def event_fields(*kinds: str) -> Callable[[F], F]:
    """`def fields(request, event)` gives the keys that these kinds have beyond the common ones."""

    def register(fields: F) -> F:
        _EVENT_FIELDS.update(dict.fromkeys(kinds, fields))
        return fields

    return register


def entry_shape(kind: type) -> Callable[[F], F]:
    """`def shape(request, entry)` gives the JSON of an entry that comes from `core.timeline.SOURCES`."""

    def register(shape: F) -> F:
        _ENTRY_SHAPES[kind] = shape
        return shape

    return register


def entry(request: Request, row: Any) -> Json:
    return _ENTRY_SHAPES[type(row)](request, row)


@entry_shape(TimelineEvent)
def event(request: Request, row: TimelineEvent) -> Json:
    if row.kind == "cross-referenced":
        return _cross_reference(request, row)
    home = lookup.visible_repo(request.call, row.details.get("commit_repo_id", row.repo_id))
    sha = row.details.get("commit_sha") if home else None
    fields = _EVENT_FIELDS.get(row.kind)
    return {
        "id": row.id,
        "node_id": node_id(row),
        "url": f"{issues.repo_url(request, row.repo_id)}/issues/events/{row.id}",
        "actor": user_by_id(request, row.actor_id),
        "event": row.kind,
        "commit_id": sha,
        "commit_url": f"{issues.repo_url(request, home.id)}/commits/{sha}" if home and sha else None,
        "created_at": row.created_at,
        **(fields(request, row) if fields else {}),
        "performed_via_github_app": None,
    }


@entry_shape(Comment)
def _commented(request: Request, row: Comment) -> Json:
    shape = issues.comment(request, row)
    return shape | {"event": "commented", "actor": shape["user"]}


def _cross_reference(request: Request, row: TimelineEvent) -> Json:
    source = request.call.state.need(Issue, row.details["other_id"])
    return {
        "actor": user_by_id(request, row.actor_id),
        "created_at": row.created_at,
        "updated_at": row.created_at,
        "source": {"type": "issue", "issue": with_repository(request, source)},
        "event": row.kind,
    }


def with_repository(request: Request, row: Issue) -> Json:
    """An issue among those of several repositories."""
    return issues.issue(request, row) | {"repository": repos.repository(request, lookup.repo_of(request.call, row))}


@event_fields("labeled", "unlabeled")
def _label(request: Request, row: TimelineEvent) -> Json:
    return {"label": {"name": row.details["name"], "color": row.details["color"]}}


@event_fields("assigned", "unassigned")
def _assignee(request: Request, row: TimelineEvent) -> Json:
    return {"assignee": user_by_id(request, row.details["assignee_id"]), "assigner": user_by_id(request, row.actor_id)}


@event_fields("milestoned", "demilestoned")
def _milestone(request: Request, row: TimelineEvent) -> Json:
    return {"milestone": {"title": row.details["title"]}}


@event_fields("renamed")
def _rename(request: Request, row: TimelineEvent) -> Json:
    return {"rename": {"from": row.details["before"], "to": row.details["after"]}}


@event_fields("closed", "reopened")
def _state_reason(request: Request, row: TimelineEvent) -> Json:
    return {"state_reason": row.details.get("state_reason")}


@event_fields("locked")
def _lock_reason(request: Request, row: TimelineEvent) -> Json:
    return {"lock_reason": row.details["lock_reason"]}


@event_fields("issue_type_added", "issue_type_changed", "issue_type_removed")
def _types(request: Request, row: TimelineEvent) -> Json:
    current, previous = (_short_type(request, row.details.get(key)) for key in ("type_id", "previous_type_id"))
    if row.kind == "issue_type_removed":
        return {"prev_issue_type": current}
    return {"issue_type": current} | ({"prev_issue_type": previous} if row.kind == "issue_type_changed" else {})


@event_fields(
    *(
        f"{link}_{how}"
        for link in ("sub_issue", "parent_issue", "blocked_by", "blocking")
        for how in ("added", "removed")
    )
)
def _linked_issue(request: Request, row: TimelineEvent) -> Json:
    other = timeline.other_issue(request.call, row)
    reference = other and {
        "number": other.number,
        "title": other.title,
        "state": other.state,
        "state_reason": other.state_reason,
        "repository": repos.repository(request, lookup.repo_of(request.call, other)),
        "issue_type": _short_type(request, other.type_id),
    }
    return {row.kind.rpartition("_")[0]: reference}


def _short_type(request: Request, id: int | None) -> Json | None:
    kind = request.call.state.get(IssueType, id)
    return {"id": kind.id, "node_id": node_id(kind), "name": kind.name, "color": kind.color} if kind else None
