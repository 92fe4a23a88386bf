"""Issue types."""

from typing import Any

from mockservices.github.core import nodes
from mockservices.github.core.call import Call
from mockservices.github.core.issues import issue_types
from mockservices.github.core.unset import UNSET, Maybe
from mockservices.github.graphql.issue_input import Input, is_descending
from mockservices.github.graphql.registry import Types, mutation, type_of
from mockservices.github.model.issues import IssueType
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo

type_of(IssueType, "IssueType")
Types("IssueType").attributes("name description isEnabled")
Types("IssueType").fields(
    id=lambda call, kind: nodes.node_id(kind), color=lambda call, kind: (kind.color or "gray").upper()
)


@Types("Repository", "Organization").field("issueTypes")
def list_types(call: Call, source: Repo | Account, *, order_by: Input | None = None) -> list[IssueType]:
    if isinstance(source, Repo):
        found = [
            kind for kind in issue_types.listed(call, call.state.need(Account, source.owner_id)) if kind.is_enabled
        ]
    else:
        found = issue_types.listed(call, source)
    if order_by and order_by["field"] == "NAME":
        found.sort(key=lambda kind: kind.name.lower())
    return found[::-1] if is_descending(order_by) else found


@Types("Repository").field("issueType")
def find_type(call: Call, repo: Repo, *, name: str) -> IssueType | None:
    return issue_types.find(call, repo.owner_id, name)


@mutation("createIssueType", "issue_type.create", "issueType")
def create_type(
    call: Call, *, owner_id: str, name: str, is_enabled: bool, description: str | None = None, color: str = ""
) -> dict[str, Any]:
    fields = {"is_enabled": is_enabled, "description": description, "color": color.lower() or None}
    return {"issue_type": issue_types.create(call, nodes.load(call, Account, owner_id), name, **fields)}


@mutation("updateIssueType", "issue_type.edit", "issueType")
def update_type(
    call: Call,
    *,
    issue_type_id: str,
    name: str | None = None,
    is_enabled: bool | None = None,
    description: Maybe[str | None] = UNSET,
    color: str = "",
) -> dict[str, Any]:
    kind = nodes.load(call, IssueType, issue_type_id)
    changed = issue_types.edit(
        call,
        kind,
        kind.name if name is None else name,
        is_enabled=UNSET if is_enabled is None else is_enabled,
        description=description,
        color=color.lower() or UNSET,
    )
    return {"issue_type": changed}


@mutation("deleteIssueType", "issue_type.delete", "deletedIssueTypeId")
def delete_type(call: Call, *, issue_type_id: str) -> dict[str, Any]:
    issue_types.delete(call, nodes.load(call, IssueType, issue_type_id))
    return {"deleted_issue_type_id": issue_type_id}
