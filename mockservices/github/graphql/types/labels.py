"""Labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import quote

from mockservices.github.core import nodes, urls
from mockservices.github.core.call import Call
from mockservices.github.core.issues import labels
from mockservices.github.core.unset import UNSET, Maybe
from mockservices.github.graphql import misses
from mockservices.github.graphql.issue_input import Input, is_descending, label_names
from mockservices.github.graphql.paging import is_count_only
from mockservices.github.graphql.registry import Types, mutation, type_of
from mockservices.github.hosts import WEB
from mockservices.github.model.issues import ISSUES_OF_REPO, Issue, Label
from mockservices.github.model.repos import Repo

type_of(Label, "Label")


def _url(call: Call, label: Label) -> str:
    return f"{urls.of_repo(call.state.need(Repo, label.repo_id))}/labels/{quote(label.name, safe='')}"


Types("Label").attributes("name color description isDefault createdAt updatedAt")
Types("Label").fields(
    id=lambda call, label: nodes.node_id(label),
    url=_url,
    resourcePath=lambda call, label: _url(call, label).removeprefix(WEB),
    repository=lambda call, label: call.state.need(Repo, label.repo_id),
)


def ordered_labels(call: Call, found: Iterable[Label], order_by: Input | None) -> list[Label]:
    ordered = sorted(found, key=lambda label: label.id)
    if order_by and order_by["field"] == "NAME":
        ordered.sort(key=lambda label: label.name.lower())
    elif order_by and order_by["field"] == "ISSUE_COUNT" and ordered:
        uses = Counter(id for issue in call.state.find(ISSUES_OF_REPO, ordered[0].repo_id) for id in issue.label_ids)
        ordered.sort(key=lambda label: uses[label.id])
    return ordered[::-1] if is_descending(order_by) else ordered


@Types("Issue", "PullRequest").field("labels")
def labels_of_item(call: Call, issue: Issue, *, order_by: Input | None = None) -> list[Label]:
    return ordered_labels(call, labels.of_issue(call, issue), order_by)


@Types("Repository").field("labels")
def list_labels(call: Call, repo: Repo, *, query: str = "", order_by: Input | None = None) -> list[Label]:
    found = labels.listed(call, repo, count_only=is_count_only(call))
    matching = (label for label in found if query.lower() in f"{label.name}\n{label.description or ''}".lower())
    return ordered_labels(call, matching, order_by)


@Types("Repository").field("label")
def find_label(call: Call, repo: Repo, *, name: str) -> Label | None:
    with misses.as_null(call, "label.read", repo.full_name, name=name):
        return labels.read(call, repo, name)
    return None


@mutation("createLabel", "label.create", "label")
def create_label(
    call: Call, *, repository_id: str, name: str, color: str, description: str | None = None
) -> dict[str, Any]:
    return {"label": labels.create(call, nodes.load(call, Repo, repository_id), name, color, description)}


@mutation("updateLabel", "label.edit", "label")
def update_label(
    call: Call, *, id: str, name: str | None = None, color: str | None = None, description: Maybe[str | None] = UNSET
) -> dict[str, Any]:
    changed = labels.edit(
        call,
        nodes.load(call, Label, id),
        name=UNSET if name is None else name,
        color=UNSET if color is None else color,
        description=description,
    )
    return {"label": changed}


@mutation("deleteLabel", "label.delete")
def delete_label(call: Call, *, id: str) -> dict[str, Any]:
    labels.delete(call, nodes.load(call, Label, id))
    return {}


@mutation("addLabelsToLabelable", "issue.label", "labelable")
def add_labels(call: Call, *, labelable_id: str, label_ids: Sequence[str] = ()) -> dict[str, Any]:
    issue = nodes.load(call, Issue, labelable_id)
    return {"labelable": labels.add(call, issue, label_names(call, issue.repo_id, label_ids))}


@mutation("removeLabelsFromLabelable", "issue.unlabel", "labelable")
def remove_labels(call: Call, *, labelable_id: str, label_ids: list[str]) -> dict[str, Any]:
    issue = nodes.load(call, Issue, labelable_id)
    return {"labelable": labels.remove(call, issue, label_names(call, issue.repo_id, label_ids))}


@mutation("clearLabelsFromLabelable", "issue.unlabel", "labelable")
def clear_labels(call: Call, *, labelable_id: str) -> dict[str, Any]:
    return {"labelable": labels.clear(call, nodes.load(call, Issue, labelable_id))}
