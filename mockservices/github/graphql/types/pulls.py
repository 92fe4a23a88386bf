"""What a pull request has beyond an issue. The source is the Issue row."""

from collections.abc import Callable, Sequence
from typing import Any

from mockservices.github.core import lookup, nodes
from mockservices.github.core.call import Call
from mockservices.github.core.code import code, refs
from mockservices.github.core.issues import bodies, issue_lists, issues
from mockservices.github.core.pulls import (
    auto_merge,
    merge_commits,
    merge_state,
    pull_changes,
    pull_closing,
    pull_diffs,
    pull_links,
    pull_lists,
    pull_merge,
    pulls,
)
from mockservices.github.core.pulls.pull_diffs import PullCommit
from mockservices.github.gitstore.objects import FileDiff
from mockservices.github.graphql.issue_input import issue_order
from mockservices.github.graphql.paging import is_count_only
from mockservices.github.graphql.registry import Types, absent, type_of
from mockservices.github.graphql.types.items import url
from mockservices.github.hosts import WEB
from mockservices.github.model.issues import ISSUE_BY_NUMBER, Issue
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import MERGE_METHODS, Pull
from mockservices.github.model.repos import Ref, Repo

METHODS = {name.upper(): method for name, method in MERGE_METHODS.items()}
_MERGEABLE = {True: "MERGEABLE", False: "CONFLICTING", None: "UNKNOWN"}
_CHANGE_TYPES = {"removed": "DELETED"}

pull_request = Types("PullRequest")


def commit_in(call: Call, repo_id: int, sha: str | None) -> code.RepoCommit | None:
    return code.RepoCommit(call.state.need(Repo, repo_id), sha) if sha else None


def head_ref(call: Call, pull: Pull) -> Ref | None:
    source = lookup.visible_repo(call, pull.head_repo_id)
    return None if source is None else refs.branch(call, source, pull.head_ref)


def base_ref(call: Call, pull: Pull) -> Ref | None:
    return refs.branch(call, pulls.repo_of(call, pull), pull.base_ref)


def _pull_fields(**resolvers: Callable[[Call, Pull], Any]) -> None:
    """Fields that are read from the Pull row."""

    def of_issue(resolve: Callable[[Call, Pull], Any]) -> Callable[[Call, Issue], Any]:
        return lambda call, issue: resolve(call, pulls.pull_of(call, issue))

    pull_request.fields(**{name: of_issue(resolve) for name, resolve in resolvers.items()})


_pull_fields(
    baseRefName=lambda call, pull: pull.base_ref,
    baseRefOid=lambda call, pull: pull.base_sha,
    baseRef=base_ref,
    baseRepository=pulls.repo_of,
    headRefName=lambda call, pull: pull.head_ref,
    headRefOid=lambda call, pull: pull.head_sha,
    headRef=head_ref,
    headRepository=lambda call, pull: lookup.visible_repo(call, pull.head_repo_id),
    headRepositoryOwner=lambda call, pull: call.state.need(Account, pull.head_owner_id),
    isCrossRepository=lambda call, pull: pull.head_repo_id != pull.repo_id,
    isDraft=lambda call, pull: pull.draft,
    maintainerCanModify=lambda call, pull: pull.maintainer_can_modify and pulls.is_open(call, pull),
    merged=lambda call, pull: pull.merged_at is not None,
    mergedAt=lambda call, pull: pull.merged_at,
    mergedBy=lambda call, pull: call.state.get(Account, pull.merged_by_id),
    mergeCommit=lambda call, pull: commit_in(call, pull.repo_id, pull.merge_commit_sha),
    potentialMergeCommit=lambda call, pull: commit_in(call, pull.repo_id, merge_commits.test_merge_commit(call, pull)),
    mergeable=lambda call, pull: _MERGEABLE[merge_state.mergeable(call, pull)],
    mergeStateStatus=lambda call, pull: merge_state.status(call, pull).upper(),
    canBeRebased=lambda call, pull: bool(merge_state.rebaseable(call, pull)),
    additions=lambda call, pull: pull_diffs.diff(call, pull).additions,
    deletions=lambda call, pull: pull_diffs.diff(call, pull).deletions,
    changedFiles=lambda call, pull: len(pull_diffs.diff(call, pull).files),
    isInMergeQueue=lambda call, pull: False,
    isMergeQueueEnabled=lambda call, pull: False,
    viewerCanMergeAsAdmin=pull_merge.may_merge_as_admin,
    viewerCanDeleteHeadRef=pull_merge.may_delete_head,
    viewerCanEditFiles=pull_changes.may_update_branch,
    viewerCanUpdateBranch=lambda call, pull: pull_changes.is_update_offered(call, pull),
)
pull_request.fields(
    state=lambda call, issue: pulls.state_of(call, issue).upper(),
    permalink=url,
    checksUrl=lambda call, issue: f"{url(call, issue)}/checks",
    autoMergeRequest=pull_closing.auto_merge_of,
    viewerCanEnableAutoMerge=lambda call, issue: (
        pull_merge.may_merge(call, issue)
        and pull_closing.auto_merge_of(call, issue) is None
        and auto_merge.obstacle_to(call, pulls.pull_of(call, issue)) is None
    ),
    viewerCanDisableAutoMerge=lambda call, issue: (
        pull_closing.auto_merge_of(call, issue) is not None and issues.may_edit(call, issue)
    ),
)
pull_request.null("mergeQueue mergeQueueEntry")
absent("MergeQueue", "id url")
absent("MergeQueueEntry", "id position state")


@pull_request.field("files")
def list_files(call: Call, issue: Issue) -> Sequence[FileDiff]:
    return pull_diffs.listed_files(call, issue, count_only=is_count_only(call))


@pull_request.field("commits")
def list_commits(call: Call, issue: Issue) -> Sequence[PullCommit]:
    return [PullCommit(issue, sha) for sha in pull_diffs.listed_commits(call, issue, count_only=is_count_only(call))]


@pull_request.field("viewerMergeHeadlineText")
def merge_headline(call: Call, issue: Issue, *, merge_type: str = "MERGE") -> str:
    return merge_commits.default_title(call, pulls.pull_of(call, issue), METHODS[merge_type])


@pull_request.field("viewerMergeBodyText")
def merge_body(call: Call, issue: Issue, *, merge_type: str = "MERGE") -> str:
    text = merge_commits.default_message(call, pulls.pull_of(call, issue), METHODS[merge_type])
    if issue.body and text.startswith(issue.body):
        bodies.read(call, issue)
    return text


@pull_request.field("closingIssuesReferences")
def closing_issues(
    call: Call,
    issue: Issue,
    *,
    order_by: dict[str, str] | None = None,
    user_linked_only: bool = False,
    exclude_user_linked: bool = False,
) -> Sequence[Issue]:
    found = pull_links.closing_issues(call, issue, by_keyword=not user_linked_only, by_branch=not exclude_user_linked)
    return in_order(call, found, order_by)


@Types("Issue").field("closedByPullRequestsReferences")
def closing_pulls(
    call: Call,
    issue: Issue,
    *,
    include_closed_prs: bool = False,
    order_by_state: bool = False,
    user_linked_only: bool = False,
    exclude_user_linked: bool = False,
) -> Sequence[Issue]:
    found = pull_links.closing_pulls(call, issue, by_keyword=not user_linked_only, by_branch=not exclude_user_linked)
    found = [each for each in found if include_closed_prs or pulls.state_of(call, each) != "closed"]
    states = ("open", "merged", "closed")
    return sorted(found, key=lambda each: states.index(pulls.state_of(call, each))) if order_by_state else found


def in_order(call: Call, items: Sequence[Issue], order_by: dict[str, str] | None) -> Sequence[Issue]:
    """Oldest first, unless `order_by` says otherwise."""
    return issue_lists.ordered(call, pull_lists.oldest_first(items), **issue_order(order_by))


def _commit_url(call: Call, each: PullCommit) -> str:
    return f"{url(call, each.issue)}/commits/{each.sha}"


def _load_commit(call: Call, repo: Repo, key: str) -> PullCommit | None:
    sha, _, number = key.partition(":")
    issue = call.state.first(ISSUE_BY_NUMBER, (repo.id, int(number[:18]))) if number.isdecimal() else None
    return PullCommit(issue, sha) if issue and issue.is_pull and code.is_commit(call, repo, sha) else None


type_of(PullCommit, "PullRequestCommit")
nodes.declare_keyed("PURC", _load_commit)
Types("PullRequestCommit").fields(
    id=lambda call, each: nodes.keyed_node_id("PURC", each.issue.repo_id, f"{each.sha}:{each.issue.number}"),
    commit=lambda call, each: commit_in(call, each.issue.repo_id, each.sha),
    pullRequest=lambda call, each: each.issue,
    url=_commit_url,
    resourcePath=lambda call, each: _commit_url(call, each).removeprefix(WEB),
)


def _change_type(call: Call, file: FileDiff) -> str:
    return _CHANGE_TYPES.get(file.status, file.status.upper())


changed_file = Types("PullRequestChangedFile")
changed_file.attributes("path additions deletions")
changed_file.fields(changeType=_change_type, viewerViewedState=lambda call, file: "UNVIEWED")

auto_merge_request = Types("AutoMergeRequest")
auto_merge_request.attributes("authorEmail")
auto_merge_request.fields(
    commitHeadline=lambda call, request: request.title,
    commitBody=lambda call, request: request.message,
    mergeMethod=lambda call, request: request.method.upper(),
    enabledAt=lambda call, request: request.created_at,
    enabledBy=lambda call, request: call.state.need(Account, request.enabled_by_id),
    pullRequest=lambda call, request: call.state.need(Issue, request.issue_id),
)
