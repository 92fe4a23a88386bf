"""Issues, and what issues and pull requests share."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal

from mockservices.github.model.owners import ISSUE, ORG, REPO
from mockservices.kernel.state import ALL, Entity, Index, Owner, by_owner, entity


def _created(issue: "Issue") -> tuple[str, int]:
    return issue.created_at, issue.number


@entity("numbering", owner=Owner("id", "repo"), bookkeeping=ALL)
class Numbering(Entity):
    """The last numbers given out in the repository that has this id. A deleted item's number is never used again."""

    last_issue: int = 0
    last_milestone: int = 0


@entity(
    "issue",
    owner=REPO,
    sort_by=_created,
    bookkeeping="is_pull sub_position blocking_ids updated_at edited_at editor_id",
)
class Issue(Entity):
    """An issue, or with `is_pull` the fields of a pull request that issues have too."""

    repo_id: int
    number: int
    is_pull: bool = False
    title: str
    body: str = ""  # hand it to clients only through core.issues.bodies, which records the read
    author_id: int
    state: Literal["open", "closed"] = "open"
    state_reason: str | None = None  # completed, not_planned, duplicate, reopened
    label_ids: tuple[int, ...] = ()
    assignee_ids: tuple[int, ...] = ()
    milestone_id: int | None = None
    type_id: int | None = None
    parent_id: int | None = None
    sub_position: int = 0  # among its parent's sub-issues
    blocked_by_ids: tuple[int, ...] = ()
    blocking_ids: tuple[int, ...] = ()  # the other end of `blocked_by_ids`
    duplicate_of_id: int | None = None
    locked: bool = False
    lock_reason: str | None = None
    pinned: bool = False
    pinned_by_id: int | None = None
    created_at: str
    updated_at: str
    edited_at: str | None = None
    editor_id: int | None = None
    closed_at: str | None = None
    closed_by_id: int | None = None

    @property
    def noun(self) -> str:
        """What the names of events on this item start with."""
        return "pull" if self.is_pull else "issue"


@entity("former_issue", owner=REPO, bookkeeping=ALL)
class FormerIssue(Entity):
    """Marks the number of an issue that was deleted or transferred."""

    repo_id: int
    number: int
    moved_to_id: int | None = None


@entity("comment", owner=ISSUE, bookkeeping="repo_id issue_id updated_at editor_id")
class Comment(Entity):
    repo_id: int
    issue_id: int
    author_id: int
    body: str
    created_at: str
    updated_at: str
    editor_id: int | None = None
    minimized_reason: str | None = None


@entity("label", owner=REPO, name="name", bookkeeping="repo_id is_default updated_at")
class Label(Entity):
    repo_id: int
    name: str
    color: str = "ededed"
    description: str | None = None
    is_default: bool = False
    created_at: str
    updated_at: str


@entity("milestone", owner=REPO, name="title", bookkeeping="repo_id updated_at")
class Milestone(Entity):
    repo_id: int
    number: int
    title: str
    description: str | None = None
    state: Literal["open", "closed"] = "open"
    creator_id: int
    due_on: str | None = None
    created_at: str
    updated_at: str
    closed_at: str | None = None


@entity("issue_type", owner=ORG, name="name", bookkeeping="updated_at")
class IssueType(Entity):
    org_id: int
    name: str
    description: str | None = None
    color: str | None = None
    is_enabled: bool = True
    created_at: str
    updated_at: str | None = None


@entity("reaction", owner=Owner("subject_id", "issue", "comment", "review", "review_comment"), bookkeeping="repo_id")
class Reaction(Entity):
    repo_id: int
    subject_id: int  # an issue, comment, review or review comment: ids are unique across tables
    user_id: int
    content: str  # as REST spells it: +1, heart
    created_at: str


@entity("event", owner=ISSUE, sort_by=lambda event: event.created_at, bookkeeping=ALL)
class TimelineEvent(Entity):
    """An entry of a timeline."""

    repo_id: int
    issue_id: int
    kind: str  # as REST spells it: labeled, cross-referenced
    actor_id: int
    created_at: str
    details: Mapping[str, Any] = field(default_factory=dict)


ISSUE_BY_NUMBER = Index(Issue, lambda issue: (issue.repo_id, issue.number))
# Four views, oldest first, so that the first page and the total of a common list cost nothing per issue.
ISSUES_OF_REPO = by_owner(Issue)
ISSUES_BY_STATE = Index(Issue, lambda issue: (issue.repo_id, issue.state), order=_created)
ISSUES_BY_KIND = Index(Issue, lambda issue: (issue.repo_id, issue.is_pull), order=_created)
ISSUES_BY_KIND_AND_STATE = Index(Issue, lambda issue: (issue.repo_id, issue.is_pull, issue.state), order=_created)
ISSUES_OF_MILESTONE = Index(
    Issue, lambda issue: (issue.milestone_id, issue.state) if issue.milestone_id else None, order=_created
)
SUB_ISSUES = Index(Issue, lambda issue: issue.parent_id, order=lambda issue: issue.sub_position)
PINNED_OF_REPO = Index(Issue, lambda issue: issue.repo_id if issue.pinned else None)
FORMER_ISSUE = Index(FormerIssue, lambda row: (row.repo_id, row.number))
COMMENTS_OF_ISSUE = by_owner(Comment)
COMMENTS_OF_REPO = Index(Comment, lambda comment: comment.repo_id)
LABEL_BY_NAME = Index(Label, lambda label: (label.repo_id, label.name.lower()))
LABELS_OF_REPO = by_owner(Label)
MILESTONES_OF_REPO = by_owner(Milestone)
TYPES_OF_ORG = by_owner(IssueType)
REACTIONS_OF_SUBJECT = by_owner(Reaction)
EVENTS_OF_ISSUE = by_owner(TimelineEvent)
# GitHub's list of events leaves out cross-references, which only a timeline shows.
EVENTS_OF_REPO = Index(
    TimelineEvent,
    lambda event: None if event.kind == "cross-referenced" else event.repo_id,
    lambda event: event.created_at,
)
EVENTS_ABOUT_ISSUE = Index(TimelineEvent, lambda event: event.details.get("other_id"))
MENTIONS_OF_USER = Index(TimelineEvent, lambda event: event.actor_id if event.kind == "mentioned" else None)
