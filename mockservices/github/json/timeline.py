"""Events and other entries of a timeline."""

from collections.abc import Callable
from typing import Any, TypeVar

from mockservices.github.core import lookup
from mockservices.github.core.issues import timeline
from mockservices.github.core.nodes import node_id
from mockservices.github.core.pulls.pull_diffs import PullCommit
from mockservices.github.json import issues, pull_timeline, repos
from mockservices.github.json.context import Context
from mockservices.github.json.issues import Json
from mockservices.github.json.people import user_by_id
from mockservices.github.model.issues import Comment, Issue, IssueType, TimelineEvent
from mockservices.github.model.pulls import Review

F = TypeVar("F", bound=Callable[[Context, Any], Json])
_EVENT_FIELDS: dict[str, Callable[[Context, TimelineEvent], Json]] = {}


def _event_fields(*kinds: str) -> Callable[[F], F]:
    """`def fields(context, event)` gives the keys that these kinds have beyond the common ones."""

    def register(fields: F) -> F:
        _EVENT_FIELDS.update(dict.fromkeys(kinds, fields))
        return fields

    return register


def entry(context: Context, row: TimelineEvent | Comment | Review | PullCommit) -> Json:
    if isinstance(row, TimelineEvent):
        return event(context, row)
    if isinstance(row, Comment):
        return _commented(context, row)
    return pull_timeline.reviewed(context, row) if isinstance(row, Review) else pull_timeline.committed(context, row)


def event(context: Context, row: TimelineEvent) -> Json:
    if row.kind == "cross-referenced":
        return _cross_reference(context, row)
    home = lookup.visible_repo(context.call, row.details.get("commit_repo_id", row.repo_id))
    sha = row.details.get("commit_sha") if home else None
    fields = _EVENT_FIELDS.get(row.kind)
    return {
        "id": row.id,
        "node_id": node_id(row),
        "url": f"{issues.repo_url(context, row.repo_id)}/issues/events/{row.id}",
        "actor": user_by_id(context, row.actor_id),
        "event": row.kind,
        "commit_id": sha,
        "commit_url": f"{issues.repo_url(context, home.id)}/commits/{sha}" if home and sha else None,
        "created_at": row.created_at,
        **(fields(context, row) if fields else {}),
        "performed_via_github_app": None,
    }


def _commented(context: Context, row: Comment) -> Json:
    shape = issues.comment(context, row)
    return shape | {"event": "commented", "actor": shape["user"]}


def _cross_reference(context: Context, row: TimelineEvent) -> Json:
    source = context.call.state.need(Issue, row.details["other_id"])
    return {
        "actor": user_by_id(context, row.actor_id),
        "created_at": row.created_at,
        "updated_at": row.created_at,
        "source": {"type": "issue", "issue": with_repository(context, source)},
        "event": row.kind,
    }


def with_repository(context: Context, row: Issue) -> Json:
    """An issue with its repository, for a list that spans repositories."""
    return issues.issue(context, row) | {"repository": repos.repository(context, lookup.repo_of(context.call, row))}


@_event_fields("labeled", "unlabeled")
def _label(context: Context, row: TimelineEvent) -> Json:
    return {"label": {"name": row.details["name"], "color": row.details["color"]}}


@_event_fields("assigned", "unassigned")
def _assignee(context: Context, row: TimelineEvent) -> Json:
    return {"assignee": user_by_id(context, row.details["assignee_id"]), "assigner": user_by_id(context, row.actor_id)}


@_event_fields("milestoned", "demilestoned")
def _milestone(context: Context, row: TimelineEvent) -> Json:
    return {"milestone": {"title": row.details["title"]}}


@_event_fields("renamed")
def _rename(context: Context, row: TimelineEvent) -> Json:
    return {"rename": {"from": row.details["before"], "to": row.details["after"]}}


@_event_fields("closed", "reopened")
def _state_reason(context: Context, row: TimelineEvent) -> Json:
    return {"state_reason": row.details.get("state_reason")}


@_event_fields("locked")
def _lock_reason(context: Context, row: TimelineEvent) -> Json:
    return {"lock_reason": row.details["lock_reason"]}


@_event_fields("issue_type_added", "issue_type_changed", "issue_type_removed")
def _types(context: Context, row: TimelineEvent) -> Json:
    current, previous = (_short_type(context, row.details.get(key)) for key in ("type_id", "previous_type_id"))
    if row.kind == "issue_type_removed":
        return {"prev_issue_type": current}
    return {"issue_type": current} | ({"prev_issue_type": previous} if row.kind == "issue_type_changed" else {})


@_event_fields(
    *(
        f"{link}_{how}"
        for link in ("sub_issue", "parent_issue", "blocked_by", "blocking")
        for how in ("added", "removed")
    )
)
def _linked_issue(context: Context, row: TimelineEvent) -> Json:
    other = timeline.other_issue(context.call, row)
    reference = other and {
        "number": other.number,
        "title": other.title,
        "state": other.state,
        "state_reason": other.state_reason,
        "repository": repos.repository(context, lookup.repo_of(context.call, other)),
        "issue_type": _short_type(context, other.type_id),
    }
    return {row.kind.rpartition("_")[0]: reference}


def _short_type(context: Context, id: int | None) -> Json | None:
    kind = context.call.state.get(IssueType, id)
    return {"id": kind.id, "node_id": node_id(kind), "name": kind.name, "color": kind.color} if kind else None


_event_fields("review_requested", "review_request_removed")(pull_timeline.reviewer)
_event_fields("review_dismissed")(pull_timeline.dismissal)
