"""A responder's turn, once it is due: the condition, and then the steps."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.code import code, file_conditions
from mockservices.github.core.errors import Refusal
from mockservices.github.responders import triggers
from mockservices.github.responders.steps import STEPS
from mockservices.github.responders.subject import Subject
from mockservices.kernel.due import Due
from mockservices.kernel.episode import Episode
from mockservices.kernel.journal import JournalEntry
from mockservices.kernel.transact import Result


def prepare(episode: Episode, due: Due) -> tuple[Call, Callable[[Call], Result]]:
    position = due.arguments["position"]
    responder = episode.seed.settings.responders[position]
    call = Call(episode, JournalEntry("world", "RESPONDER", path=f"responders[{position}]", origin=due.origin))
    call.actor = lookup.account(call, responder["as"])
    call.entry.actor = call.actor.login
    return call, partial(_take_turn, responder, due.arguments)


def _take_turn(responder: Mapping[str, Any], cause: Mapping[str, Any], call: Call) -> Result:
    """A refusal ends the turn, since later steps may speak of the one that failed. Earlier steps stay."""
    if triggers.is_used_up(call.state, cause["position"], responder):
        return Result(detail="Nothing to do: its `times` are used up")
    subject = Subject(call, cause.get("repo"), cause.get("number"), cause.get("branch"), cause.get("comment_id"))
    name = "if"
    try:
        steps = responder["do" if "if" not in responder or _holds(subject, responder["if"]) else "else"]
        if not steps:
            return Result(detail="Nothing to do, by its `if`")
        if "times" in responder:
            so_far = triggers.responses(call.state)
            call.put(replace(so_far, given=(*so_far.given, cause["position"])))
        for step in steps:
            [(name, settings)] = step.items()
            with call.atomic():
                STEPS[name](call, subject.or_named_in(settings), settings)
    except Refusal as refusal:
        return Result(outcome="rejected", detail=f"{name}: {refusal.graphql}")
    return Result()


def _holds(subject: Subject, condition: Mapping[str, Any]) -> bool:
    repo, _, sha = subject.or_named_in(condition).head()
    if sha is None:
        return False
    objects = code.store(subject.call, repo)
    return file_conditions.holds(objects, sha, condition["path"], condition.get("matches"), condition.get("lacks"))
