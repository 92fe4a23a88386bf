"""What the routes under an issue read from a request."""

from typing import Any, overload

from mockservices.github.core import lookup
from mockservices.github.core.errors import NotFound, Unsupported
from mockservices.github.core.issues import issues, timeline
from mockservices.github.model.issues import Issue
from mockservices.github.rest.fields import bad_field
from mockservices.github.rest.request import Moved, Request

ISSUE = "/repos/{owner}/{repo}/issues/{issue_number}"


def issue_of(request: Request) -> Issue:
    """The issue or pull request in the path. A transferred issue gives a redirect."""
    try:
        return issues.find(request.call, request.repo, request.number("issue_number"))
    except issues.Transferred as transferred:
        moved, segments = transferred.issue, request.incoming.path.split("/")
        rest = segments[6 if segments[1] == "repos" else 5 :]
        home = lookup.repo_of(request.call, moved).full_name
        raise Moved("/".join([f"/repos/{home}/issues/{moved.number}", *rest])) from None


@overload
def issue_by_id(request: Request, id: int) -> Issue: ...
@overload
def issue_by_id(request: Request, id: int | None) -> Issue | None: ...
def issue_by_id(request: Request, id: int | None) -> Issue | None:
    issue = timeline.visible_issue(request.call, id)
    if issue is None and id is not None:
        raise NotFound
    return issue


def names_in(field: str, entries: Any, key: str) -> list[str]:
    """Names that come as strings, or as objects that hold them under `key`."""
    if not isinstance(entries, list):
        raise bad_field(field, entries, "an array")
    names = []
    for entry in entries:
        name = entry.get(key) if isinstance(entry, dict) else entry
        if not isinstance(name, str):
            raise bad_field(field, entry, "a string")
        if isinstance(entry, dict) and any(entry.get(each) for each in ("suggest", "rationale", "confidence")):
            raise Unsupported(f"suggestions and rationales for {field}")
        names.append(name)
    return names
