"""Sub-issues and blockers. Both may cross repositories, and show only what the actor can see."""

from collections.abc import Iterable
from typing import Literal

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.errors import NotFound, Unprocessable
from mockservices.github.core.issues import issues, timeline
from mockservices.github.model.issues import SUB_ISSUES, Issue

Link = Literal["sub_issues", "blocked_by", "blocking"]

MAX_SUB_ISSUES = 100
MAX_LEVELS = 8
MAX_BLOCKERS = 50


def visible(call: Call, ids: Iterable[int]) -> list[Issue]:
    return [issue for id in ids if (issue := timeline.visible_issue(call, id))]


def sub_issues(call: Call, parent: Issue) -> list[Issue]:
    return visible(call, (child.id for child in call.state.find(SUB_ISSUES, parent.id)))


def listed(call: Call, issue: Issue, link: Link, *, count_only: bool = False, in_passing: bool = False) -> list[Issue]:
    """With `in_passing` an empty list is no read: `gh issue view` and an issue's page ask for every issue's links."""
    if link == "sub_issues":
        found = sub_issues(call, issue)
    else:
        found = visible(call, issue.blocked_by_ids if link == "blocked_by" else issue.blocking_ids)
    if not count_only and (found or not in_passing):
        call.note("issue.list_links", lookup.repo_of(call, issue).full_name, issue.number)
    return found


def sub_issues_summary(call: Call, parent: Issue) -> dict[str, int]:
    children = sub_issues(call, parent)
    total, done = len(children), sum(child.state == "closed" for child in children)
    return {"total": total, "completed": done, "percent_completed": 100 * done // max(total, 1)}


def dependencies_summary(call: Call, issue: Issue) -> dict[str, int]:
    summary: dict[str, int] = {}
    for name, ids in (("blocked_by", issue.blocked_by_ids), ("blocking", issue.blocking_ids)):
        others = visible(call, ids)
        summary |= {name: sum(other.state == "open" for other in others), f"total_{name}": len(others)}
    return summary


def add_sub_issue(call: Call, parent: Issue, child: Issue, *, replace_parent: bool = False) -> None:
    with issues.writing(call, parent, "add_sub_issue", "triage", issue=issues.reference(call, child)):
        _require_issue(child, "Sub issue")
        issues.require(call, child, "triage", or_author=child.author_id)
        if lookup.repo_of(call, parent).owner_id != lookup.repo_of(call, child).owner_id:
            raise Unprocessable("Sub issue must have the same owner as its parent")
        if child.parent_id == parent.id:
            raise Unprocessable("Issue may not contain duplicate sub-issues and Sub issue may only have one parent")
        if child.parent_id is not None and not replace_parent:
            raise Unprocessable("Sub issue may only have one parent")
        line = _self_and_parent_ids(call, parent)
        if child.id in line:
            raise Unprocessable("Sub issue may not create a circular dependency")
        if len(line) + _levels(call, child) > MAX_LEVELS:
            raise Unprocessable(f"You can't add more than {MAX_LEVELS - 1} layers of sub-issues")
        if len(call.state.find(SUB_ISSUES, parent.id)) >= MAX_SUB_ISSUES:
            raise Unprocessable(f"Parent cannot have more than {MAX_SUB_ISSUES} sub-issues")
        if child.parent_id is not None:
            remove_sub_issue(call, call.state.need(Issue, child.parent_id), child)
        siblings = call.state.find(SUB_ISSUES, parent.id)
        call.update(child, parent_id=parent.id, sub_position=siblings[-1].sub_position + 1 if siblings else 0)
        _record_pair(call, parent, "sub_issue_added", child, "parent_issue_added")


def remove_sub_issue(call: Call, parent: Issue, child: Issue) -> None:
    with issues.writing(call, parent, "remove_sub_issue", "triage", issue=issues.reference(call, child)):
        _require_child(parent, child)
        call.update(child, parent_id=None, sub_position=0)
        _record_pair(call, parent, "sub_issue_removed", child, "parent_issue_removed")


def move_sub_issue(call: Call, parent: Issue, child: Issue, *, after: Issue | None, before: Issue | None) -> None:
    with issues.writing(call, parent, "move_sub_issue", "triage", issue=issues.reference(call, child)):
        anchor = after or before
        if anchor is None or (after and before) or anchor.id == child.id:
            raise Unprocessable("Name exactly one other sub-issue to move it after or before")
        _require_child(parent, child)
        _require_child(parent, anchor)
        order = [each for each in call.state.find(SUB_ISSUES, parent.id) if each.id != child.id]
        order.insert(order.index(anchor) + (after is not None), child)
        for position, each in enumerate(order):
            if each.sub_position != position:
                call.update(each, sub_position=position)


def add_blocker(call: Call, issue: Issue, blocker: Issue) -> None:
    with issues.writing(call, issue, "add_blocker", "triage", issue=issues.reference(call, blocker)):
        _require_issue(blocker, "Target issue")
        if blocker.id in issue.blocked_by_ids:
            raise Unprocessable("Validation failed: Target issue has already been taken")
        if _is_blocked_by(call, blocker, issue):
            raise Unprocessable("An issue cannot be blocked by itself, or by an issue that it blocks")
        if max(len(issue.blocked_by_ids), len(blocker.blocking_ids)) >= MAX_BLOCKERS:
            raise Unprocessable(f"An issue cannot have more than {MAX_BLOCKERS} dependencies of one kind")
        store_blocker(call, issue, blocker)
        _record_pair(call, issue, "blocked_by_added", blocker, "blocking_added")


def store_blocker(call: Call, issue: Issue, blocker: Issue) -> None:
    """Store both ends, inside the caller's write."""
    call.update(issue, blocked_by_ids=(*lookup.fresh(call, issue).blocked_by_ids, blocker.id))
    call.update(blocker, blocking_ids=(*blocker.blocking_ids, issue.id))


def remove_blocker(call: Call, issue: Issue, blocker: Issue) -> None:
    with issues.writing(call, issue, "remove_blocker", "triage", issue=issues.reference(call, blocker)):
        if blocker.id not in issue.blocked_by_ids:
            raise NotFound(graphql="The issue is not blocked by that issue")
        call.update(issue, blocked_by_ids=_replaced(issue.blocked_by_ids, blocker.id, None))
        call.update(blocker, blocking_ids=_replaced(blocker.blocking_ids, issue.id, None))
        _record_pair(call, issue, "blocked_by_removed", blocker, "blocking_removed")


def redirect_links(call: Call, issue: Issue, successor_id: int | None) -> None:
    """Point the links to a transferred issue at its new row, or with None remove the links to a deleted issue."""
    for child in call.state.find(SUB_ISSUES, issue.id):
        call.update(child, parent_id=successor_id)
    for theirs, ids in (("blocking_ids", issue.blocked_by_ids), ("blocked_by_ids", issue.blocking_ids)):
        for other in filter(None, (call.state.get(Issue, id) for id in ids)):
            call.update(other, **{theirs: _replaced(getattr(other, theirs), issue.id, successor_id)})


def _replaced(ids: tuple[int, ...], old: int, new: int | None) -> tuple[int, ...]:
    return tuple(filter(None, (new if id == old else id for id in ids)))


def _record_pair(call: Call, one: Issue, its_kind: str, other: Issue, others_kind: str) -> None:
    timeline.record(call, issues.touch(call, one), its_kind, other_id=other.id)
    timeline.record(call, issues.touch(call, other), others_kind, other_id=one.id)


def _require_issue(other: Issue, part: str) -> None:
    if other.is_pull:
        raise Unprocessable(f"{part} may only be an issue")


def _require_child(parent: Issue, child: Issue) -> None:
    if child.parent_id != parent.id:
        raise NotFound(graphql="The issue is not a sub-issue of that parent")


def _self_and_parent_ids(call: Call, issue: Issue) -> list[int]:
    line = [issue.id]
    while parent := call.state.get(Issue, issue.parent_id):
        line.append((issue := parent).id)
    return line


def _levels(call: Call, issue: Issue) -> int:
    return 1 + max((_levels(call, child) for child in call.state.find(SUB_ISSUES, issue.id)), default=0)


def _is_blocked_by(call: Call, issue: Issue, other: Issue) -> bool:
    seen, waiting = {issue.id}, [issue]
    while waiting:
        fresh = set(waiting.pop().blocked_by_ids) - seen
        seen |= fresh
        waiting += filter(None, (call.state.get(Issue, id) for id in fresh))
    return other.id in seen
