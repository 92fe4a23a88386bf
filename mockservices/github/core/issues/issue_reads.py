"""Noting a read of an issue or pull request, for the core's read functions."""

from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.model.issues import Issue


def note(call: Call, issue: Issue, verb: str, /, **data: Any) -> None:
    """Record a read as `issue.VERB` or `pull.VERB`."""
    call.note(f"{issue.noun}.{verb}", lookup.repo_of(call, issue).full_name, issue.number, **data)
