"""What only issues have, and the lists of them."""

from collections.abc import Sequence

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.issues import (
    issue_links,
    issue_lists,
    issue_moves,
    issue_templates,
    issues,
    timeline,
)
from mockservices.github.graphql.issue_input import Input, is_descending, issue_order, issue_selection
from mockservices.github.graphql.paging import is_count_only
from mockservices.github.graphql.registry import Types
from mockservices.github.graphql.types import items
from mockservices.github.graphql.types.labels import ordered_labels
from mockservices.github.model.issues import Issue, IssueType, Label, Milestone
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo

issue = Types("Issue")
issue.fields(
    state=lambda call, row: row.state.upper(),
    isPinned=lambda call, row: row.pinned,
    duplicateOf=lambda call, row: _only_issue(timeline.visible_issue(call, row.duplicate_of_id)),
    issueType=lambda call, row: call.state.get(IssueType, row.type_id),
    parent=lambda call, row: timeline.visible_issue(call, row.parent_id),
    subIssues=lambda call, row: _links(call, row, "sub_issues"),
    subIssuesSummary=issue_links.sub_issues_summary,
    issueDependenciesSummary=issue_links.dependencies_summary,
    bodyUrl=lambda call, row: f"{items.url(call, row)}#issue-{row.id}",
    viewerCanDelete=issue_moves.may_delete,
    viewerCanSetMilestone=issues.may_triage,
)
issue.empty("trackedIssues trackedInIssues relatesTo")
Types("SubIssuesSummary").attributes("total completed percentCompleted")
Types("IssueDependenciesSummary").attributes("blockedBy blocking totalBlockedBy totalBlocking")


@issue.field("stateReason")
def state_reason(call: Call, row: Issue, *, enable_duplicate: bool = False) -> str | None:
    """GitHub has deprecated the argument, and tells duplicates apart without it."""
    return row.state_reason and row.state_reason.upper()


@issue.field("blockedBy")
def blocked_by(call: Call, row: Issue, *, order_by: Input | None = None) -> Sequence[Issue]:
    return _links(call, row, "blocked_by", order_by)


@issue.field("blocking")
def blocking(call: Call, row: Issue, *, order_by: Input | None = None) -> Sequence[Issue]:
    return _links(call, row, "blocking", order_by)


def _links(call: Call, row: Issue, link: issue_links.Link, order_by: Input | None = None) -> Sequence[Issue]:
    found = issue_links.listed(call, row, link, count_only=is_count_only(call), in_passing=True)
    if order_by and order_by["field"] == "CREATED_AT":
        found.sort(key=lambda other: other.created_at)
    return found[::-1] if is_descending(order_by) else found


def _only_issue(row: Issue | None) -> Issue | None:
    return None if row is None or row.is_pull else row


@Types("Repository", "Label", "Milestone", "User").field("issues")
def list_issues(
    call: Call,
    source: Repo | Label | Milestone | Account,
    *,
    states: list[str] | None = None,
    labels: list[str] | None = None,
    filter_by: Input | None = None,
    order_by: Input | None = None,
) -> Sequence[Issue]:
    selection = issue_selection(call, states, labels, filter_by) | {"count_only": is_count_only(call)}
    if isinstance(source, Account):
        own = issue_lists.listed_by_author(call, source, **selection)
        return issue_lists.ordered(call, own, **issue_order(order_by))
    repo = source if isinstance(source, Repo) else call.state.need(Repo, source.repo_id)
    found = issue_lists.listed(call, repo, **selection, **issue_order(order_by))
    if source is repo:
        return found
    return [row for row in found if source.id == row.milestone_id or source.id in row.label_ids]


Types("Repository").fields(pinnedIssues=issue_lists.pinned, issueTemplates=issue_templates.listed)
Types("PinnedIssue").fields(
    issue=lambda call, row: row,
    repository=lookup.repo_of,
    pinnedBy=lambda call, row: call.state.get(Account, row.pinned_by_id),
)


template = Types("IssueTemplate")
template.attributes("filename name about title body type")
template.fields(assignees=lambda call, source: source.assignees)


@template.field("labels")
def labels_of_template(call: Call, source: issue_templates.Template, *, order_by: Input | None = None) -> list[Label]:
    return ordered_labels(call, source.labels, order_by)
