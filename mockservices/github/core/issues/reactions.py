"""Reactions to issues, pull requests, comments, reviews and review comments."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from mockservices.github.core.call import Call
from mockservices.github.core.errors import Forbidden
from mockservices.github.core.issues import bodies, issue_reads, issues
from mockservices.github.model.issues import REACTIONS_OF_SUBJECT, Issue, Reaction
from mockservices.kernel.events import Event

Subject = bodies.Written
# REST's names and GraphQL's, in GitHub's order.
CONTENTS = {
    "+1": "THUMBS_UP",
    "-1": "THUMBS_DOWN",
    "laugh": "LAUGH",
    "hooray": "HOORAY",
    "confused": "CONFUSED",
    "heart": "HEART",
    "rocket": "ROCKET",
    "eyes": "EYES",
}


def of_subject(call: Call, subject: Subject, content: str | None = None) -> Sequence[Reaction]:
    found = call.state.find(REACTIONS_OF_SUBJECT, subject.id)
    return found if content is None else [reaction for reaction in found if reaction.content == content]


def listed(call: Call, subject: Subject, content: str | None, *, count_only: bool = False) -> Sequence[Reaction]:
    if not count_only:
        issue_reads.note(call, bodies.issue_of(call, subject), "list_reactions")
    return of_subject(call, subject, content)


def own(call: Call, subject: Subject, content: str | None = None) -> Reaction | None:
    """The actor's reaction."""
    actor_id = call.actor.id if call.actor else None
    return next((each for each in of_subject(call, subject, content) if each.user_id == actor_id), None)


def may_react(call: Call, subject: Subject) -> bool:
    issue = bodies.issue_of(call, subject)
    return not issue.locked and issues.may(call, issue, "read")


def store(call: Call, subject: Subject, content: str, user_id: int, created_at: str) -> Reaction:
    """A new reaction, inside the caller's write."""
    return call.put(
        Reaction(
            id=call.new_id(),
            repo_id=subject.repo_id,
            subject_id=subject.id,
            user_id=user_id,
            content=content,
            created_at=created_at,
        )
    )


def add(call: Call, subject: Subject, content: str) -> Reaction:
    """Add the actor's reaction, or return it if it exists already."""
    with _writing(call, subject, "react", content):
        if bodies.issue_of(call, subject).locked:
            raise Forbidden("Unable to create reaction because issue is locked.")
        return own(call, subject, content) or store(call, subject, content, call.user.id, call.now)


def remove(call: Call, subject: Subject, reaction: Reaction) -> None:
    with _writing(call, subject, "unreact", reaction.content):
        if reaction.user_id != call.user.id:
            raise Forbidden("You can only remove your own reactions.")
        call.delete(reaction)


def _writing(call: Call, subject: Subject, verb: str, content: str) -> AbstractContextManager[Event]:
    data = {} if isinstance(subject, Issue) else {"comment_id": subject.id}
    return issues.writing(call, bodies.issue_of(call, subject), verb, "read", content=content, **data)
