"""Auto-merge: merging a pull request as soon as its base's protection allows."""

from collections.abc import Sequence

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Refusal, Unprocessable
from mockservices.github.core.issues import issues, timeline
from mockservices.github.core.pulls import merge_state, pull_closing, pull_merge, pulls
from mockservices.github.core.pulls.pull_merge import MergeOptions
from mockservices.github.model.issues import Issue
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import AutoMerge, Pull
from mockservices.github.model.repos import repo_by_any_name
from mockservices.kernel.events import Event
from mockservices.kernel.transaction import Transaction


def obstacle_to(call: Call, pull: Pull) -> str | None:
    """Why auto-merge cannot be turned on. It is only for what has to wait."""
    if not pulls.repo_of(call, pull).allow_auto_merge:
        return "Auto merge is not allowed for this repository"
    if not pulls.is_open(call, pull):
        return "Pull request is closed"
    if pull.draft:
        return "Pull request is a draft"
    if (status := merge_state.status(call, pull)) in merge_state.READY:
        return f"Pull request is in {status} status"
    return None if pulls.protection_of(call, pull) else "Protected branch rules not configured for this branch"


def enable(call: Call, issue: Issue, options: MergeOptions) -> None:
    pull, method = pulls.pull_of(call, issue), options.method
    with issues.writing(call, issue, "enable_auto_merge", "write", method=method):
        if obstacle := obstacle_to(call, pull):
            raise Unprocessable(f"Pull request {obstacle}")
        pull_merge.check_options(call, pull, options)
        if pull_merge.breaks_linear_history(call, pull, method):
            raise pull_merge.method_refusal(method)
        earlier = pull_closing.auto_merge_of(call, issue)
        request = AutoMerge(
            id=call.new_id() if earlier is None else earlier.id,
            repo_id=issue.repo_id,
            issue_id=issue.id,
            enabled_by_id=call.user.id,
            method=method,
            title=options.title,
            message=options.message,
            author_email=options.author_email,
            origin=call.entry.origin,
            created_at=call.now,
        )
        call.put(request)
        timeline.record(call, issues.touch(call, issue), f"auto_{method}_enabled")


def disable(call: Call, issue: Issue) -> None:
    with issues.writing(call, issue, "disable_auto_merge", "write", or_author=issue.author_id):
        if not pull_closing.cancel_auto_merge(call, issue, "Manually disabled by user"):
            raise Unprocessable("Can't disable auto-merge for this pull request.")


def react(call: Transaction, events: Sequence[Event]) -> None:
    """Any write to the base's or the head's repository may have met a condition, so no list of causes can go stale."""
    if not isinstance(call, Call) or not (requests := call.state.all(AutoMerge)):
        return
    names = {event.repo for event in events if event.ok and event._is_write and event.repo}
    written = {repo.id for name in names if (repo := repo_by_any_name(call.state, name))}  # the write may rename it
    for request in requests:
        if call.state.get(AutoMerge, request.id) is None:  # an earlier merge in this loop has settled it
            continue
        issue = call.state.need(Issue, request.issue_id)
        pull = pulls.pull_of(call, issue)
        if written & {pull.repo_id, pull.head_repo_id}:
            _merge_if_ready(call, request, issue, pull)


def _merge_if_ready(call: Call, request: AutoMerge, issue: Issue, pull: Pull) -> None:
    if not lookup.repo_of(call, issue).allow_auto_merge:
        pull_closing.cancel_auto_merge(call, issue, "Auto-merge was turned off for the repository")
    elif merge_state.status(call, pull) in merge_state.READY:
        with call.acting(call.state.need(Account, request.enabled_by_id), origin=request.origin):
            options = MergeOptions(request.method, request.title, request.message, request.author_email)
            try:
                pull_merge.merge(call, issue, options, is_auto=True)
            except Refusal as refusal:
                pull_closing.cancel_auto_merge(call, issue, refusal.graphql)
