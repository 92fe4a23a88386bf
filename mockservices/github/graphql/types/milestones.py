"""Milestones. GitHub's GraphQL cannot change them."""

from collections.abc import Sequence

from mockservices.github.core.call import Call
from mockservices.github.core.issues import milestones
from mockservices.github.core.nodes import node_id
from mockservices.github.graphql import misses
from mockservices.github.graphql.issue_input import Input, is_descending
from mockservices.github.graphql.registry import Types, type_of
from mockservices.github.hosts import WEB
from mockservices.github.model.issues import Milestone
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo

_SORTS = {"CREATED_AT": "created_at", "DUE_DATE": "due_on", "NUMBER": "number", "UPDATED_AT": "updated_at"}

type_of(Milestone, "Milestone")
Types("Milestone").attributes("number title description dueOn createdAt updatedAt closedAt")
Types("Milestone").fields(
    id=lambda call, milestone: node_id(milestone),
    url=milestones.url,
    resourcePath=lambda call, milestone: milestones.url(call, milestone).removeprefix(WEB),
    state=lambda call, milestone: milestone.state.upper(),
    closed=lambda call, milestone: milestone.state == "closed",
    creator=lambda call, milestone: call.state.get(Account, milestone.creator_id),
    repository=lambda call, milestone: call.state.need(Repo, milestone.repo_id),
    openIssueCount=lambda call, milestone: milestones.count(call, milestone, "open"),
    closedIssueCount=lambda call, milestone: milestones.count(call, milestone, "closed"),
    progressPercentage=milestones.progress,
)


@Types("Repository").field("milestones")
def list_milestones(
    call: Call, repo: Repo, *, states: Sequence[str] = (), query: str = "", order_by: Input | None = None
) -> list[Milestone]:
    wanted = [state.lower() for state in states or ("OPEN", "CLOSED")]
    sort = _SORTS[order_by["field"]] if order_by else "number"
    found = milestones.listed(call, repo, wanted, sort, descending=is_descending(order_by))
    return [milestone for milestone in found if query.lower() in milestone.title.lower()]


@Types("Repository").field("milestone")
def find_milestone(call: Call, repo: Repo, *, number: int) -> Milestone | None:
    with misses.as_null(call, "milestone.read", repo.full_name):
        return milestones.read(call, repo, number)
    return None
