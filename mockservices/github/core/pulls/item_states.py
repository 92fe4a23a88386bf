"""Closing and reopening an issue or a pull request. A pull request has further conditions and consequences."""

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.errors import invalid
from mockservices.github.core.issues import issues
from mockservices.github.core.pulls import pull_diffs, pull_sync, pulls
from mockservices.github.model.issues import Issue
from mockservices.github.model.pulls import Pull
from mockservices.github.model.repos import Repo


def close(call: Call, issue: Issue, *, reason: str | None = None, duplicate_of: Issue | None = None) -> Issue:
    was_open = lookup.fresh(call, issue).state == "open"
    with call.atomic():
        issue = issues.close(call, issue, reason=reason, duplicate_of=duplicate_of)
        if issue.is_pull:
            _check(call, issue, "close")
            if was_open:
                pull_sync.after_state_change(call, issue, "closed")
    return lookup.fresh(call, issue)


def reopen(call: Call, issue: Issue) -> Issue:
    was_closed = lookup.fresh(call, issue).state == "closed"
    with call.atomic():
        issue = issues.reopen(call, issue)
        if issue.is_pull and was_closed:
            _check(call, issue, "open")
            pull_sync.after_state_change(call, issue, "open")
    return lookup.fresh(call, issue)


def _check(call: Call, issue: Issue, verb: str) -> None:
    """It comes after the write, which it undoes, so that a lack of access is reported first."""
    pull = pulls.pull_of(call, issue)
    obstacle = "The pull request has been merged." if pull.merged_at else None
    if obstacle is None and verb == "open":
        obstacle = _reopening_obstacle(call, pull)
    if obstacle is not None:
        refusal = invalid("PullRequest", "state", "custom", f"state cannot be changed. {obstacle}")
        refusal.graphql = f"Could not {verb} the pull request. {obstacle}"
        raise refusal


def _reopening_obstacle(call: Call, pull: Pull) -> str | None:
    if call.state.get(Repo, pull.head_repo_id) is None:
        return "The repository that submitted this pull request has been deleted."
    head = pulls.branch_tip(call, pull.head_repo_id, pull.head_ref)
    base = pulls.branch_tip(call, pull.repo_id, pull.base_ref)
    if head is None or base is None:
        return f"The {pull.head_ref if head is None else pull.base_ref} branch has been deleted."
    if pulls.has_open_duplicate(call, pull):
        return f"There is already an open pull request from {pull.head_ref} to {pull.base_ref}."
    objects = pull_diffs.store(call, pull)
    if objects.is_ancestor(head, base):
        return f"There are no new commits on the {pull.head_ref} branch."
    if not objects.is_ancestor(pull.head_sha, head):
        return f"The {pull.head_ref} branch was force-pushed or recreated."
    return None
