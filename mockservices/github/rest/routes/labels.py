"""Labels, of a repository and on an issue or pull request."""

from collections.abc import Iterable
from typing import Any

from mockservices.github.core.errors import Unprocessable
from mockservices.github.core.issues import labels
from mockservices.github.json import issues as shapes
from mockservices.github.model.issues import Issue, Label
from mockservices.github.rest.issue_input import ISSUE, issue_of, names_in
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

LABELS = "/repos/{owner}/{repo}/labels"
LABEL = LABELS + "/{name*}"  # older gh leaves the slashes of a name as they are


@route("GET", LABELS, "label.list")
def list_labels(request: Request) -> Any:
    return _page(request, _by_name(labels.listed(request.call, request.repo)))


@route("POST", LABELS, "label.create", 201)
def create_label(request: Request) -> Any:
    repo, body = request.repo, request.body
    fields = body.required("name", str), body.optional("color", str), body.optional("description", str)
    return shapes.label(request, labels.create(request.call, repo, *fields))


@route("GET", LABEL, "label.read")
def get_label(request: Request) -> Any:
    return shapes.label(request, labels.read(request.call, request.repo, request.params["name"]))


@route("PATCH", LABEL, "label.edit")
def update_label(request: Request) -> Any:
    label, body = _label(request), request.body
    changed = labels.edit(
        request.call,
        label,
        name=body.change("new_name" if "new_name" in body.values else "name", str),  # `name` is its older spelling
        color=body.change("color", str),
        description=body.maybe("description", str),
    )
    return shapes.label(request, changed)


@route("DELETE", LABEL, "label.delete")
def delete_label(request: Request) -> None:
    labels.delete(request.call, _label(request))


@route("GET", "/repos/{owner}/{repo}/milestones/{milestone_number}/labels", "label.list")
def list_labels_of_milestone(request: Request) -> Any:
    found = labels.listed_in_milestone(request.call, request.repo, request.number("milestone_number"))
    return _page(request, _by_name(found))


@route("GET", f"{ISSUE}/labels", "label.list")
def list_labels_of_issue(request: Request) -> Any:
    return _page(request, labels.listed_on_issue(request.call, issue_of(request)))


@route("POST", f"{ISSUE}/labels", "issue.label")
def add_labels(request: Request) -> Any:
    issue, names = issue_of(request), _sent_names(request)
    if not names:
        raise Unprocessable("Invalid request.\n\nAt least 1 label is required; 0 were supplied.")
    return _all_of(request, labels.add(request.call, issue, names))


@route("PUT", f"{ISSUE}/labels", "issue.label")
def set_labels(request: Request) -> Any:
    issue = issue_of(request)
    names = [] if request.json in (None, {}) else _sent_names(request)
    return _all_of(request, labels.replace(request.call, issue, names))


@route("DELETE", f"{ISSUE}/labels", "issue.unlabel")
def clear_labels(request: Request) -> None:
    labels.clear(request.call, issue_of(request))


@route("DELETE", ISSUE + "/labels/{name*}", "issue.unlabel")
def remove_label(request: Request) -> Any:
    return _all_of(request, labels.remove(request.call, issue_of(request), [request.params["name"]], must_have=True))


def _label(request: Request) -> Label:
    return labels.named(request.call, request.repo, request.params["name"])


def _sent_names(request: Request) -> list[str]:
    if isinstance(request.json, list | str):
        return names_in("labels", request.json if isinstance(request.json, list) else [request.json], "name")
    return names_in("labels", request.body.required("labels", list), "name")


def _by_name(found: Iterable[Label]) -> list[Label]:
    return sorted(found, key=lambda label: label.name.lower())


def _page(request: Request, found: list[Label]) -> Any:
    return [shapes.label(request, label) for label in request.page(found)]


def _all_of(request: Request, issue: Issue) -> Any:
    return [shapes.label(request, label) for label in labels.of_issue(request.call, issue)]
