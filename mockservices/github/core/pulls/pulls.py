"""Facts about a pull request. Nothing here opens git, so every function is quick enough for lists and searches."""

from collections.abc import Collection, Sequence
from typing import Any

from mockservices.github.core.call import Call
from mockservices.github.core.errors import NotFound
from mockservices.github.gitstore.ref_names import HEADS
from mockservices.github.model.issues import ISSUE_BY_NUMBER, Issue
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import PULL_OF_ISSUE, PULLS_BY_BASE, PULLS_BY_HEAD, ItemState, Pull, item_state
from mockservices.github.model.repos import PROTECTION_OF_BRANCH, REF_BY_NAME, Protection, Repo


def find(call: Call, repo: Repo, number: int) -> Issue:
    issue = call.state.first(ISSUE_BY_NUMBER, (repo.id, number))
    if issue is None or not issue.is_pull:
        raise NotFound(graphql=f"Could not resolve to a PullRequest with the number of {number}.")
    call.subject = issue
    return issue


def new_row(
    call: Call, issue: Issue, head_repo: Repo, head: tuple[str, str], base: tuple[str, str], **fields: Any
) -> Pull:
    """Not stored yet. `head` and `base` are each a branch's name and its tip."""
    return Pull(
        id=call.new_id(),
        repo_id=issue.repo_id,
        issue_id=issue.id,
        head_repo_id=head_repo.id,
        head_owner_id=head_repo.owner_id,
        head_ref=head[0],
        head_sha=head[1],
        base_ref=base[0],
        base_sha=base[1],
        **fields,
    )


def pull_of(call: Call, issue: Issue) -> Pull:
    return call.state.find(PULL_OF_ISSUE, issue.id)[0]


def issue_of(call: Call, pull: Pull) -> Issue:
    return call.state.need(Issue, pull.issue_id)


def is_open(call: Call, pull: Pull) -> bool:
    return issue_of(call, pull).state == "open"


def state_of(call: Call, issue: Issue) -> ItemState:
    return item_state(call.state, issue)


def branch_tip(call: Call, repo_id: int, branch: str) -> str | None:
    ref = call.state.first(REF_BY_NAME, (repo_id, HEADS + branch))
    return None if ref is None else ref.sha


def base_tip(call: Call, pull: Pull) -> str:
    """What the head is compared with: the base as it is now, or as it was when the pull request closed."""
    return (branch_tip(call, pull.repo_id, pull.base_ref) if is_open(call, pull) else None) or pull.base_sha


def head_label(call: Call, pull: Pull) -> str:
    """OWNER:BRANCH."""
    return f"{call.state.need(Account, pull.head_owner_id).login}:{pull.head_ref}"


def protection_of(call: Call, pull: Pull) -> Protection | None:
    return call.state.first(PROTECTION_OF_BRANCH, (pull.repo_id, pull.base_ref))


def repo_of(call: Call, pull: Pull) -> Repo:
    """The base's repository."""
    return call.state.need(Repo, pull.repo_id)


def open_from(call: Call, repo_id: int, branch: str) -> list[Pull]:
    return [pull for pull in call.state.find(PULLS_BY_HEAD, (repo_id, branch)) if is_open(call, pull)]


def open_into(call: Call, repo_id: int, branch: str) -> list[Pull]:
    return [pull for pull in call.state.find(PULLS_BY_BASE, (repo_id, branch)) if is_open(call, pull)]


def has_open_duplicate(call: Call, pull: Pull) -> bool:
    """Whether another open pull request joins the same two branches."""
    others = (other for other in open_from(call, pull.head_repo_id, pull.head_ref) if other.id != pull.id)
    return any((other.repo_id, other.base_ref) == (pull.repo_id, pull.base_ref) for other in others)


def filtered(
    call: Call,
    items: Sequence[Issue],
    *,
    states: Collection[str] = (),
    base: str | None = None,
    head: str | None = None,
) -> Sequence[Issue]:
    """`head` is BRANCH or OWNER:BRANCH. With no filter, `items` is not even iterated."""
    if states:
        items = [issue for issue in items if state_of(call, issue) in states]
    if base:
        items = [issue for issue in items if pull_of(call, issue).base_ref == base]
    if head:
        owner, _, branch = head.rpartition(":")
        items = [issue for issue in items if _has_head(call, pull_of(call, issue), owner, branch)]
    return items


def _has_head(call: Call, pull: Pull, owner: str, branch: str) -> bool:
    if pull.head_ref != branch:
        return False
    return not owner or call.state.need(Account, pull.head_owner_id).login.lower() == owner.lower()
