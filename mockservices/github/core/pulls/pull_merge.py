"""Merging a pull request, at once or as soon as the base's protection allows."""

from dataclasses import dataclass, replace

from mockservices.github.core import access, lookup
from mockservices.github.core.call import Call
from mockservices.github.core.code import code, protection, refs
from mockservices.github.core.errors import Conflict, NotAllowed, Refusal, Unprocessable
from mockservices.github.core.issues import issues, timeline
from mockservices.github.core.pulls import merge_commits, merge_state, pull_closing, pull_sync, pulls
from mockservices.github.model.issues import Issue
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import AUTO_MERGES_OF_REPO, AutoMerge, MergeMethod, Pull
from mockservices.github.model.repos import Repo

_REFUSED = {"merge": "Merge commits", "squash": "Squash merges", "rebase": "Rebase merges"}


@dataclass(frozen=True, slots=True)
class Order:
    """How to merge. A title or message of None is the default one."""

    method: MergeMethod = "merge"
    title: str | None = None
    message: str | None = None
    author_email: str | None = None
    expected_head: str | None = None


def merge(call: Call, issue: Issue, order: Order, *, is_auto: bool = False) -> str:
    """Returns the base's new tip."""
    repo, pull = lookup.repo_of(call, issue), pulls.pull_of(call, issue)
    data = {"method": order.method, "sha": None, "auto": is_auto, "bypassed": False}
    with call.write("pull.merge", repo.full_name, issue.number, **data) as attempt:
        access.require(call, repo, "write", hidden=True)
        if not pulls.is_open(call, pull):
            raise NotAllowed(merge_commits.NOT_MERGEABLE)
        if pull.draft:
            raise NotAllowed("Pull Request is still a draft")
        _check_order(call, pull, order)
        sha = merge_commits.make(call, pull, order.method, order.title, order.message, order.author_email)
        attempt.data["bypassed"] = _check_protection(call, pull, order.method, may_bypass=not is_auto)
        attempt.data["sha"] = sha
        # First, so that the base's move does not count as a merge by other means.
        pull_closing.mark_merged(call, pull, sha, pulls.base_tip(call, pull))
        _move_branch(call, repo, pull.base_ref, sha)
        if repo.delete_branch_on_merge:
            _delete_head(call, repo, pull)
        return sha


def auto_merge_obstacle(call: Call, pull: Pull) -> str | None:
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


def enable_auto_merge(call: Call, issue: Issue, order: Order) -> None:
    pull, method = pulls.pull_of(call, issue), order.method
    with issues.writing(call, issue, "enable_auto_merge", "write", method=method):
        if obstacle := auto_merge_obstacle(call, pull):
            raise Unprocessable(f"Pull request {obstacle}")
        _check_order(call, pull, order)
        if _breaks_linear_history(call, pull, method):
            raise _method_refusal(method)
        earlier = pull_closing.auto_merge_of(call, issue)
        request = AutoMerge(
            id=call.new_id() if earlier is None else earlier.id,
            repo_id=issue.repo_id,
            issue_id=issue.id,
            enabled_by_id=call.user.id,
            method=method,
            title=order.title,
            message=order.message,
            author_email=order.author_email,
            created_at=call.now,
        )
        call.put(request)
        timeline.record(call, issues.touch(call, issue), f"auto_{method}_enabled")


def disable_auto_merge(call: Call, issue: Issue) -> None:
    with issues.writing(call, issue, "disable_auto_merge", "write", or_author=issue.author_id):
        if not pull_closing.cancel_auto_merge(call, issue, "Manually disabled by user"):
            raise Unprocessable("Can't disable auto-merge for this pull request.")


def run_auto_merges(call: Call, *repo_ids: int) -> None:
    """Merge what no longer has to wait. Call it inside any write that may have met a condition."""
    for request in (each for id in repo_ids for each in call.state.find(AUTO_MERGES_OF_REPO, id)):
        issue = call.state.need(Issue, request.issue_id)
        if not lookup.repo_of(call, issue).allow_auto_merge:
            pull_closing.cancel_auto_merge(call, issue, "Auto-merge was turned off for the repository")
        # An earlier merge in this loop may have settled it.
        if (
            not pull_closing.auto_merge_of(call, issue)
            or merge_state.status(call, pulls.pull_of(call, issue)) not in merge_state.READY
        ):
            continue
        with call.acting(call.state.need(Account, request.enabled_by_id)):
            order = Order(request.method, request.title, request.message, request.author_email)
            try:
                merge(call, issue, order, is_auto=True)
            except Refusal as refusal:
                pull_closing.cancel_auto_merge(call, issue, refusal.graphql)


def _move_branch(call: Call, repo: Repo, branch: str, sha: str | None) -> None:
    """Forward, or away with None. A merge has passed its own rules, so those of a direct write do not apply."""
    name, old = refs.HEADS + branch, pulls.branch_tip(call, repo.id, branch)
    with call.write("ref.delete" if sha is None else "ref.update", repo.full_name, **refs.move_data(name, old, sha)):
        if sha != old:
            run_auto_merges(call, *pull_sync.move_ref(call, repo, name, sha)[1])


def _check_order(call: Call, pull: Pull, order: Order) -> None:
    repo = pulls.repo_of(call, pull)
    if order.expected_head and order.expected_head != pull.head_sha:
        raise Conflict("Head branch was modified. Review and try the merge again.")
    allowed = {"merge": repo.allow_merge_commit, "squash": repo.allow_squash_merge, "rebase": repo.allow_rebase_merge}
    if not allowed[order.method]:
        raise _method_refusal(order.method)
    if order.author_email and code.account_of_email(call, order.author_email) != call.user:
        raise Unprocessable("Invalid email address")


def _method_refusal(method: MergeMethod) -> NotAllowed:
    return NotAllowed(f"{_REFUSED[method]} are not allowed on this repository.")


def _breaks_linear_history(call: Call, pull: Pull, method: MergeMethod) -> bool:
    rule = pulls.protection_of(call, pull)
    return method == "merge" and rule is not None and rule.require_linear_history


def _check_protection(call: Call, pull: Pull, method: MergeMethod, *, may_bypass: bool) -> bool:
    """Whether an admin is overriding it."""
    rule = pulls.protection_of(call, pull)
    if rule is None:
        return False
    broken = merge_state.objections(call, pull, rule)
    if _breaks_linear_history(call, pull, method):
        broken.append(_method_refusal(method).message)
    if broken and not (may_bypass and protection.may_bypass(call, pulls.repo_of(call, pull), rule)):
        raise NotAllowed(" ".join(broken))
    return bool(broken)


def _delete_head(call: Call, repo: Repo, pull: Pull) -> None:
    """The pull requests that were stacked on this one move to its base."""
    branch = pull.head_ref
    is_needed = branch == repo.default_branch or protection.of_branch(call, repo, branch)
    is_own = pull.head_repo_id == repo.id and refs.branch(call, repo, branch)
    if not is_own or is_needed or pulls.open_from(call, repo.id, branch):
        return
    for stacked in pulls.open_into(call, repo.id, branch):
        moved = replace(stacked, base_ref=pull.base_ref)
        if (moved.head_repo_id, moved.head_ref) != (repo.id, moved.base_ref) and not pulls.has_open_twin(call, moved):
            issue = issues.touch(call, pulls.issue_of(call, call.put(moved)))
            timeline.record(call, issue, "automatic_base_change_succeeded", before=branch, after=pull.base_ref)
            pull_closing.cancel_auto_merge(call, issue, "Base branch changed")
    _move_branch(call, repo, branch, None)
