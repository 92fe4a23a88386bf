"""What resolvers for issues and pull requests read from their arguments."""

from collections.abc import Mapping, Sequence
from typing import Any

from mockservices.github.core import nodes
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Unprocessable
from mockservices.github.core.issues import issue_lists
from mockservices.github.core.issues.issue_changes import Metadata
from mockservices.github.core.unset import UNSET, Maybe
from mockservices.github.graphql.registry import only
from mockservices.github.model.issues import Issue, IssueType, Label, Milestone
from mockservices.github.model.people import Account

Input = Mapping[str, Any]
_SORTS = {"CREATED_AT": "created", "UPDATED_AT": "updated", "COMMENTS": "comments"}


def is_descending(order_by: Input | None) -> bool:
    return order_by is not None and order_by["direction"] == "DESC"


def issue_order(order_by: Input | None) -> dict[str, Any]:
    """An IssueOrder as `sort` and `descending`."""
    return {"sort": _SORTS[order_by["field"]] if order_by else "created", "descending": is_descending(order_by)}


def issue_selection(
    call: Call, states: Sequence[str] | None, labels: Sequence[str] | None, filter_by: Input | None
) -> dict[str, Any]:
    """The arguments of an `issues` connection as those of `issue_lists.listed`."""
    handled = (
        "assignee",
        "created_by",
        "labels",
        "mentioned",
        "milestone",
        "milestone_number",
        "since",
        "states",
        "type",
    )
    filters = only(filter_by, *handled)
    wanted = set(filters.get("states") or states or ())
    milestone = _or_none(filters, "milestone_number") or _or_none(filters, "milestone")
    if milestone and milestone == filters.get("milestone") and milestone.isascii() and milestone[:19].isdigit():
        by_id = call.state.get(Milestone, int(milestone[:19]))
        milestone = str(by_id.number) if by_id else milestone
    return {
        "is_pull": False,
        "state": wanted.pop().lower() if len(wanted) == 1 else None,
        "filters": issue_lists.Filters(
            any_label=filters.get("labels") or labels or (),
            assignee=_or_none(filters, "assignee"),
            creator=filters.get("created_by"),
            mentioned=filters.get("mentioned"),
            milestone=milestone,
            type=_or_none(filters, "type"),
            since=filters.get("since"),
        ),
    }


def _or_none(filters: Input, name: str) -> str | None:
    """An explicit null asks for the issues that have no such thing."""
    return "none" if filters.get(name, "") is None else filters.get(name)


def label_names(call: Call, repo_id: int, ids: Sequence[str]) -> list[str]:
    labels = [nodes.load(call, Label, id) for id in ids]
    if any(label.repo_id != repo_id for label in labels):
        raise Unprocessable("Labels must belong to the same repository as the issue or pull request.")
    return [label.name for label in labels]


def logins(call: Call, ids: Sequence[str]) -> list[str]:
    return [nodes.load(call, Account, id).login for id in ids]


def load_issue(call: Call, id: str) -> Issue:
    return nodes.load_issue(call, id, is_pull=False)


def metadata(
    call: Call,
    repo_id: int,
    label_ids: Sequence[str] | None,
    assignee_ids: Sequence[str] | None,
    milestone_id: Maybe[str | None],
    type_id: Maybe[str | None] = UNSET,
) -> Metadata:
    """A null list keeps what the item has, and a null id clears it."""
    return Metadata(
        labels=UNSET if label_ids is None else label_names(call, repo_id, label_ids),
        assignees=UNSET if assignee_ids is None else logins(call, assignee_ids),
        milestone=nodes.load(call, Milestone, milestone_id) if isinstance(milestone_id, str) else milestone_id,
        type=nodes.load(call, IssueType, type_id) if isinstance(type_id, str) else type_id,
    )
