"""Labels, milestones, issues, and the part of each pull request that is an issue.

Rows are stored without the core's checks: a seed may describe what only a long history produces, and must be quick.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from mockservices.github.core.activity import participants
from mockservices.github.core.issues import (
    comments,
    issue_links,
    issue_types,
    labels,
    milestones,
    reactions,
    references,
    timeline,
)
from mockservices.github.model.issues import (
    ISSUE_BY_NUMBER,
    Issue,
    Label,
    Milestone,
    Numbering,
)
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo
from mockservices.github.seeding.builder import Builder, KeyPath
from mockservices.kernel.clock import seconds_of
from mockservices.seed.item_models import IssueSpec, ItemSpec, PullSpec
from mockservices.seed.models import RepoSpec


def build_items(builder: Builder, repo: Repo, spec: RepoSpec, path: KeyPath) -> None:
    call = builder.call
    with call.acting(call.user, seconds_of(repo.created_at)):
        for position, label in enumerate(spec.labels):
            with builder.at((*path, "labels", position)):
                labels.store(call, repo, label.name, label.color, label.description)
    _build_milestones(builder, repo, spec)
    items = _Items(builder, repo)
    for key in ("issues", "pulls"):
        for position, item in enumerate(getattr(spec, key)):
            items.build(item, (*path, key, position))
    call.put(
        Numbering(
            id=repo.id,
            last_issue=max((item.number or 0 for item in (*spec.issues, *spec.pulls)), default=0),
            last_milestone=max((milestone.number or 0 for milestone in spec.milestones), default=0),
        )
    )


def build_reactions(builder: Builder, subject: reactions.Subject, spec: Mapping[Any, Sequence[str]]) -> None:
    for content, logins in spec.items():
        for login in logins:
            reactions.store(builder.call, subject, content, builder.account(login).id, subject.created_at)


def link_items(builder: Builder, repo: Repo, spec: RepoSpec, path: KeyPath) -> None:
    """Build the links and references between issues and pull requests, once all of them exist."""
    call = builder.call
    items: tuple[IssueSpec | PullSpec, ...] = (*spec.issues, *spec.pulls)
    for item in items:
        if isinstance(item, IssueSpec) and (item.parent or item.blocked_by or item.duplicate_of):
            _link(builder, repo, item)
        if item.state != "open":
            issue = _numbered(builder, repo, item.number)
            assert issue.closed_at
            assert issue.closed_by_id
            timeline.store(call, issue, "closed", issue.closed_by_id, issue.closed_at, state_reason=issue.state_reason)
        is_reviewed = isinstance(item, PullSpec) and item.reviews
        if (
            is_reviewed
            or references.may_have_references(item.body)
            or any(references.may_have_references(c.body) for c in item.comments)
        ):
            issue = _numbered(builder, repo, item.number)
            texts: list[Issue | participants.Post] = [issue, *participants.posts(call, issue)]
            for text in texts:
                with call.acting(call.state.need(Account, text.author_id), seconds_of(text.created_at)):
                    references.scan(call, issue, text.body)


def _build_milestones(builder: Builder, repo: Repo, spec: RepoSpec) -> None:
    for each in spec.milestones:
        assert each.number is not None
        milestones.store(
            builder.call,
            repo,
            each.number,
            each.title,
            repo.created_at,
            description=each.description,
            state=each.state,
            due_on=builder.time(each.due_on) if each.due_on else None,
            closed_at=repo.created_at if each.state == "closed" else None,
        )


class _Items:
    """Builds the items of one repository, and looks each name up only once."""

    def __init__(self, builder: Builder, repo: Repo) -> None:
        self.builder, self.repo, self.call = builder, repo, builder.call
        self._people: dict[str | None, int] = {}
        self._labels: dict[str, Label] = {}
        self._milestones: dict[str, Milestone | None] = {}

    def build(self, item: IssueSpec | PullSpec, path: KeyPath) -> None:
        assert item.number is not None
        call, time = self.call, self.builder.time
        ended = item.closed_at or (item.merged_at if isinstance(item, PullSpec) else None)
        created = time(item.created_at) if item.created_at else self._earliest_time(item, ended)
        comment_times, latest = [], created
        for comment in item.comments:
            comment_times.append(time(comment.created_at, latest))
            latest = max(latest, comment_times[-1])
        closed = None if item.state == "open" else time(ended, time(item.updated_at, latest))
        closer = item.closed_by or (item.merged_by if isinstance(item, PullSpec) else None)
        attached = list(dict.fromkeys(self._label(name, path) for name in item.labels))
        milestone = self._milestone(item.milestone) if item.milestone else None
        issue = Issue(
            id=call.new_id(),
            repo_id=self.repo.id,
            number=item.number,
            title=item.title,
            body=item.body,
            author_id=self._person(item.author),
            state="closed" if closed else "open",
            label_ids=tuple(label.id for label in attached),
            assignee_ids=tuple(dict.fromkeys(map(self._person, item.assignees))),
            milestone_id=milestone.id if milestone else None,
            locked=item.locked,
            created_at=created,
            updated_at=time(item.updated_at, max(latest, closed or latest)),
            closed_at=closed,
            closed_by_id=self._person(closer) if closed else None,
            **(self._issue_fields(item) if isinstance(item, IssueSpec) else {"is_pull": True}),
        )
        self._build_history(call.put(issue), attached, milestone)
        build_reactions(self.builder, issue, item.reactions)
        for at, comment in sorted(zip(comment_times, item.comments, strict=True), key=lambda pair: pair[0]):
            # The id is taken before the author's account may be created, so that a released seed keeps its ids.
            row = comments.store(
                call, issue, comment.body, id=call.new_id(), author_id=self._person(comment.author), time=at
            )
            build_reactions(self.builder, row, comment.reactions)

    def _earliest_time(self, item: ItemSpec, ended: datetime | None) -> str:
        moments = (ended, item.updated_at, *(comment.created_at for comment in item.comments))
        return min((self.builder.default_time, *(self.builder.time(moment) for moment in moments if moment)))

    def _issue_fields(self, item: IssueSpec) -> dict[str, Any]:
        usual_reason = None if item.state == "open" else "duplicate" if item.duplicate_of else "completed"
        kind = issue_types.find(self.call, self.repo.owner_id, item.type) if item.type else None
        return {
            "state_reason": item.state_reason or usual_reason,
            "type_id": kind.id if kind else None,
            "pinned": item.pinned,
            "pinned_by_id": self._person(None) if item.pinned else None,
        }

    def _build_history(self, issue: Issue, attached: Sequence[Label], milestone: Milestone | None) -> None:
        call, author, created = self.call, issue.author_id, issue.created_at
        for label in attached:
            timeline.store(call, issue, "labeled", author, created, **labels.event_details(label))
        for id in issue.assignee_ids:
            timeline.store(call, issue, "assigned", author, created, assignee_id=id)
        if milestone:
            timeline.store(call, issue, "milestoned", author, created, title=milestone.title)
        if issue.type_id:
            timeline.store(call, issue, "issue_type_added", author, created, type_id=issue.type_id)
        if issue.pinned:
            timeline.store(call, issue, "pinned", self._person(None), issue.updated_at)
        if issue.locked:
            timeline.store(call, issue, "locked", self._person(None), issue.updated_at, lock_reason=None)

    def _person(self, login: str | None) -> int:
        if login not in self._people:
            self._people[login] = self.builder.account(login).id
        return self._people[login]

    def _label(self, name: str, path: KeyPath) -> Label:
        if name not in self._labels:
            with self.builder.at((*path, "labels")):
                self._labels[name] = labels.find(self.call, self.repo, name) or labels.store(self.call, self.repo, name)
        return self._labels[name]

    def _milestone(self, title: str) -> Milestone | None:
        if title not in self._milestones:
            self._milestones[title] = milestones.titled(self.call, self.repo, title)
        return self._milestones[title]


def _link(builder: Builder, repo: Repo, item: IssueSpec) -> None:
    call, issue = builder.call, _numbered(builder, repo, item.number)

    def record_pair(other: Issue, kinds: tuple[str, str]) -> None:
        time = max(issue.created_at, other.created_at)
        timeline.store(call, issue, kinds[0], issue.author_id, time, other_id=other.id)
        timeline.store(call, other, kinds[1], issue.author_id, time, other_id=issue.id)

    if item.parent:
        parent = _numbered(builder, repo, item.parent)
        call.update(issue, parent_id=parent.id, sub_position=issue.number)
        record_pair(parent, ("parent_issue_added", "sub_issue_added"))
    for number in item.blocked_by:
        blocker = _numbered(builder, repo, number)
        issue_links.store_blocker(call, issue, blocker)
        record_pair(blocker, ("blocked_by_added", "blocking_added"))
    if item.duplicate_of and issue.closed_at and issue.closed_by_id:
        original = _numbered(builder, repo, item.duplicate_of)
        call.update(issue, duplicate_of_id=original.id)
        timeline.store(call, issue, "marked_as_duplicate", issue.closed_by_id, issue.closed_at, other_id=original.id)


def _numbered(builder: Builder, repo: Repo, number: int | None) -> Issue:
    return builder.call.state.find(ISSUE_BY_NUMBER, (repo.id, number))[0]
