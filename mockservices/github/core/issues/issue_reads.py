"""The one way by which a body reaches a client, so that no read goes unrecorded."""

from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.model.issues import Comment, Issue


def note(call: Call, issue: Issue, verb: str, /, **data: Any) -> None:
    """Record a read as `issue.VERB` or `pull.VERB`."""
    call.note(f"{issue.noun}.{verb}", lookup.repo_of(call, issue).full_name, issue.number, **data)


def body(call: Call, issue: Issue) -> str:
    if not _is_echo(call, issue, issue.body):
        note(call, issue, "read", via=call.via)
    return issue.body


def comment_body(call: Call, comment: Comment) -> str:
    issue = call.state.need(Issue, comment.issue_id)
    if not _is_echo(call, issue, comment.body):
        note(call, issue, "read_comment", id=comment.id)
    return comment.body


def _is_echo(call: Call, issue: Issue, text: str) -> bool:
    """To get back the text that this very request wrote is no read."""
    return call.has_written and any(
        attempt.number == issue.number and attempt.data.get("body") == text for attempt in call.events
    )
