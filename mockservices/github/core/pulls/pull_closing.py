"""Marking a pull request as merged, and cancelling its auto-merge. A push can cause either."""

from mockservices.github.core.call import Call
from mockservices.github.core.code import commit_references
from mockservices.github.core.issues import issues, timeline
from mockservices.github.core.pulls import pull_links, pulls
from mockservices.github.model.issues import Issue
from mockservices.github.model.pulls import AUTO_MERGE_OF_ISSUE, AutoMerge, Pull


def mark_merged(call: Call, pull: Pull, sha: str, base_before: str) -> None:
    """Mark the pull request as merged and close its linked issues, inside the caller's write."""
    issue = pulls.issue_of(call, pull)
    call.update(pull, merged_at=call.now, merged_by_id=call.user.id, merge_commit_sha=sha, base_sha=base_before)
    issue = issues.touch(call, issue, state="closed", closed_at=call.now, closed_by_id=call.user.id)
    timeline.record(call, issue, "merged", commit_sha=sha)
    timeline.record(call, issue, "closed", state_reason=None, commit_sha=None, closer_id=None)
    if request := auto_merge_of(call, issue):
        call.delete(request)
    if pull.base_ref == pulls.repo_of(call, pull).default_branch:
        for target in pull_links.closing_issues(call, issue):
            commit_references.close(call, target, closer=issue)


def auto_merge_of(call: Call, issue: Issue) -> AutoMerge | None:
    return call.state.first(AUTO_MERGE_OF_ISSUE, issue.id)


def cancel_auto_merge(call: Call, issue: Issue, reason: str) -> bool:
    """Inside the caller's write. Returns False if auto-merge was not enabled."""
    request = auto_merge_of(call, issue)
    if request is not None:
        call.delete(request)
        timeline.record(call, issues.touch(call, issue), "auto_merge_disabled", reason=reason)
    return request is not None
