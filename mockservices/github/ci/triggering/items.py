"""The events of issues, pull requests, comments and reviews.

They come from the rows that a write changed, since a payload says what was there before, and since one action can
change many items: a push moves each pull request from its branch.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from mockservices.github.ci.triggering.cause import Cause, Payload, asks_to_skip, on_default_branch, paths_of
from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.code import refs
from mockservices.github.core.pulls import merge_commits, pull_diffs, pulls
from mockservices.github.core.reviews import review_comments
from mockservices.github.json import webhooks
from mockservices.github.json.context import Context
from mockservices.github.model.issues import FORMER_ISSUE, Comment, Issue, TimelineEvent
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import Pull, Review, ReviewComment
from mockservices.github.model.repos import Repo
from mockservices.kernel.state import Entity
from mockservices.kernel.transaction import Assignment

_SAME_NAME = """closed reopened labeled unlabeled assigned unassigned milestoned demilestoned locked unlocked pinned
    unpinned ready_for_review review_requested review_request_removed auto_merge_disabled"""
_ACTION_OF_TIMELINE_EVENT = {
    **{kind: kind for kind in _SAME_NAME.split()},
    **dict.fromkeys(("auto_merge_enabled", "auto_squash_enabled", "auto_rebase_enabled"), "auto_merge_enabled"),
    **dict.fromkeys(("issue_type_added", "issue_type_changed"), "typed"),
    "issue_type_removed": "untyped",
    "convert_to_draft": "converted_to_draft",
}


def causes(call: Call, assignments: Sequence[Assignment]) -> Iterator[Cause]:
    changes: dict[tuple[type[Entity], int], Assignment] = {}
    for each in assignments:
        if each.kind in (Issue, Pull, Comment, Review, ReviewComment, TimelineEvent) and each.author[0] != "workflow":
            first = changes.get((each.kind, each.id), each)
            changes[each.kind, each.id] = first._replace(after=each.after)
    for change in changes.values():
        before, after = change.before, change.after
        row: Any = after or before
        sender = lookup.find_account(call, change.author[1] or "")
        if row is None or sender is None or call.state.get(Repo, row.repo_id) is None:
            continue
        if isinstance(row, Issue):
            yield from _of_issue(call, sender, before, after)
        elif (issue := call.state.get(Issue, row.issue_id)) is None:
            continue
        elif isinstance(row, Comment):
            yield from _of_comment(call, sender, issue, before, after)
        elif isinstance(after, Review):
            yield from _of_review(call, sender, issue, before, after)
            if isinstance(before, Review) and before.state == "pending" != after.state:
                for comment in review_comments.of_review(call, after):
                    if (ReviewComment, comment.id) not in changes:
                        yield from _of_review_comment(call, sender, issue, None, comment)
        elif isinstance(row, ReviewComment):
            gone = changes.get((Review, row.review_id))
            review = call.state.get(Review, row.review_id) or (gone and gone.before)
            if isinstance(review, Review) and review.state != "pending":
                yield from _of_review_comment(call, sender, issue, before, after)
        elif isinstance(before, Pull) and isinstance(after, Pull):
            yield from _of_branches(call, sender, issue, before, after)
        elif isinstance(after, TimelineEvent) and before is None and after.kind in _ACTION_OF_TIMELINE_EVENT:
            action = _ACTION_OF_TIMELINE_EVENT[after.kind]
            yield from of_item(call, sender, issue, action, webhooks.details_of(after))


def _of_issue(call: Call, sender: Account, before: Any, after: Any) -> Iterator[Cause]:
    if before is None:
        yield from of_item(call, sender, after, "opened")
    elif after is None:
        former = call.state.first(FORMER_ISSUE, (before.repo_id, before.number))
        if moved := call.state.get(Issue, former.moved_to_id if former else None):
            yield from of_item(call, sender, before, "transferred", lambda context: webhooks.transfer(context, moved))
        elif not before.is_pull:
            yield from of_item(call, sender, before, "deleted")
    elif changes := _edits(before, after, "title", "body"):
        yield from of_item(call, sender, after, "edited", lambda _: changes)


def _edits(before: Entity, after: Entity, *names: str) -> dict[str, Any]:
    changes = {name: {"from": getattr(before, name)} for name in names if getattr(before, name) != getattr(after, name)}
    return {"changes": changes} if changes else {}


def _of_branches(call: Call, sender: Account, issue: Issue, before: Pull, after: Pull) -> Iterator[Cause]:
    if before.base_ref != after.base_ref:
        base = {"ref": {"from": before.base_ref}, "sha": {"from": before.base_sha}}
        yield from of_item(call, sender, issue, "edited", lambda _: {"changes": {"base": base}})
    if before.head_sha != after.head_sha and issue.state == "open":
        move = {"before": before.head_sha, "after": after.head_sha}
        yield from of_item(call, sender, issue, "synchronize", lambda _: move)


def _comment_action(before: Any, after: Any) -> tuple[str | None, dict[str, Any]]:
    changes = _edits(before, after, "body") if before and after else {}
    return "created" if before is None else "deleted" if after is None else "edited" if changes else None, changes


def _of_review_comment(call: Call, sender: Account, issue: Issue, before: Any, after: Any) -> Iterator[Cause]:
    action, changes = _comment_action(before, after)

    def payload(context: Context) -> dict[str, Any]:
        if after is None:  # its thread and its review may have gone with it, so describe it in a copy that has them
            context = Context(call.rehearsal(), notes_reads=False)
            for each in call.new_assignments:
                if each.after is None and each.before is not None:
                    context.call.state.put(each.before)
        return webhooks.review_comment(context, issue, after or before) | changes

    if action:
        yield from _on_merge_commit(
            call, issue, event="pull_request_review_comment", action=action, sender=sender, payload=payload
        )


def _of_comment(call: Call, sender: Account, issue: Issue, before: Any, after: Any) -> Iterator[Cause]:
    action, changes = _comment_action(before, after)
    if action:
        yield from on_default_branch(
            call,
            lookup.repo_of(call, issue),
            event="issue_comment",
            action=action,
            sender=sender,
            title=issue.title,
            payload=lambda context: webhooks.comment(context, issue, after or before) | changes,
        )


def _of_review(call: Call, sender: Account, issue: Issue, before: Any, after: Review) -> Iterator[Cause]:
    is_new = before is None or before.state == "pending"
    changes = {} if is_new else _edits(before, after, "body")
    action = "submitted" if is_new else "dismissed" if before.state != after.state else "edited" if changes else None
    if action and after.state != "pending":
        yield from _on_merge_commit(
            call,
            issue,
            event="pull_request_review",
            action=action,
            sender=sender,
            payload=lambda context: webhooks.review(context, issue, after) | changes,
        )


def of_item(call: Call, sender: Account, issue: Issue, action: str, details: Payload = lambda _: {}) -> Iterator[Cause]:
    def payload(context: Context) -> dict[str, Any]:
        return webhooks.item(context, issue) | details(context)

    repo = lookup.repo_of(call, issue)
    fields: dict[str, Any] = {"action": action, "sender": sender, "payload": payload}
    if not issue.is_pull:
        yield from on_default_branch(call, repo, event="issues", title=issue.title, **fields)
        return
    pull = pulls.pull_of(call, issue)
    fields["filtered_ref"] = refs.HEADS + pull.base_ref
    fields["paths"] = cache(lambda: paths_of(pull_diffs.diff(call, pull)))
    if not asks_to_skip(pull_diffs.store(call, pull).commit(pull.head_sha).message):
        # A push reports invalid files, and a fork's push is in another repository.
        reports = pull.head_repo_id != repo.id and action in ("opened", "synchronize")
        yield from _on_merge_commit(call, issue, event="pull_request", reports_invalid_files=reports, **fields)
    yield from on_default_branch(call, repo, event="pull_request_target", title=issue.title, pull=pull, **fields)


def _on_merge_commit(call: Call, issue: Issue, **fields: Any) -> Iterator[Cause]:
    """Nothing while the pull request conflicts."""
    pull = pulls.pull_of(call, issue)
    if pull.merged_at is not None:
        sha, ref = pull.merge_commit_sha, refs.HEADS + pull.base_ref
    else:
        sha = merge_commits.test_merge_commit(call, pull) if issue.state == "open" else pull.head_sha
        ref = f"{refs.PULLS}{issue.number}/merge"
    if sha is not None:
        yield Cause(repo=lookup.repo_of(call, issue), sha=sha, ref=ref, title=issue.title, pull=pull, **fields)
