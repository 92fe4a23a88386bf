"""Reactions to issues, pull requests, their comments, and review comments."""

from collections.abc import Callable
from typing import Any

from mockservices.github.core.errors import NotFound, invalid
from mockservices.github.core.issues import reactions
from mockservices.github.json import issues as shapes
from mockservices.github.model.issues import Reaction
from mockservices.github.rest.issue_input import ISSUE, issue_of
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request
from mockservices.github.rest.routes.issue_comments import COMMENT, comment_of
from mockservices.net.replies import json_reply


def serve_reactions(template: str, noun: str, subject_of: Callable[[Request], reactions.Subject]) -> None:
    @route("GET", f"{template}/reactions", f"{noun}.list_reactions")
    def list_reactions(request: Request) -> Any:
        call, subject = request.call, subject_of(request)
        content = request.query_choice("content", (*reactions.CONTENTS, " 1", ""), "", "Reaction")
        found = reactions.listed(call, subject, content.replace(" ", "+") or None)  # a bare + arrives as a space
        return [shapes.reaction(request, reaction) for reaction in request.page(found)]

    @route("POST", f"{template}/reactions", f"{noun}.react")
    def add_reaction(request: Request) -> Any:
        call, subject, content = request.call, subject_of(request), request.body.required("content", str)
        if content not in reactions.CONTENTS:
            raise invalid("Reaction", "content")
        status = 200 if reactions.own(call, subject, content) else 201
        return json_reply(status, shapes.reaction(request, reactions.add(call, subject, content)))

    @route("DELETE", template + "/reactions/{reaction_id}", f"{noun}.unreact")
    def remove_reaction(request: Request) -> None:
        subject = subject_of(request)
        reaction = request.call.state.get(Reaction, request.number("reaction_id"))
        if reaction is None or reaction.subject_id != subject.id:
            raise NotFound
        reactions.remove(request.call, subject, reaction)


serve_reactions(ISSUE, "issue", issue_of)
serve_reactions(COMMENT, "issue", comment_of)
