"""Responders: what they name must exist, and those that the clock sets off start to wait."""

from collections.abc import Iterator
from typing import Any

from mockservices.github.core import lookup
from mockservices.github.model.issues import ISSUE_BY_NUMBER
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo
from mockservices.github.responders.triggers import KIND
from mockservices.github.seeding.builder import Builder, KeyPath
from mockservices.kernel.due import Due
from mockservices.seed.checks.common import missing
from mockservices.seed.checks.responders import action_names, data_filters, steps_of
from mockservices.seed.mistakes import Mistake
from mockservices.seed.responder_models import ResponderSpec


def stored_form(responder: ResponderSpec) -> dict[str, Any]:
    """JSON that the seed format reads back as it was."""
    when = responder.when.model_dump(mode="json", exclude_defaults=True) | data_filters(responder.when)
    return responder.model_dump(mode="json", exclude_none=True) | {"when": when}


def build_responders(builder: Builder) -> None:
    call = builder.call
    with builder.mistakes:
        for position, responder in enumerate(builder.seed.spec.github.responders):
            for mistake in _mistakes(builder, responder, ("github", "responders", position)):
                with builder.mistakes.part():
                    raise builder.seed.error_at(mistake.path, mistake.message)
            if responder.when.at is not None:
                at, arguments = responder.when.at + responder.after, {"position": position}
                call.put(Due(id=call.new_id(), at=at, kind=KIND, origin="person", arguments=arguments, is_timed=True))


def _mistakes(builder: Builder, responder: ResponderSpec, at: KeyPath) -> Iterator[Mistake]:
    """A person whom only a responder names is most likely misspelt, so unlike an author they are not created."""
    call, when = builder.call, responder.when
    people = [((*at, "as"), responder.as_), *([((*at, "when", "actor"), when.actor)] if when.actor else [])]
    places: list[tuple[KeyPath, Any]] = [((*at, "when"), when), ((*at, "if"), responder.if_)]
    for path, step in steps_of(responder, at):
        places += [((*path, name), settings) for name, settings in step.parts.items()]
        assigned = (
            (*step.assign.add, *step.assign.remove) if step.assign else step.issue.assignees if step.issue else ()
        )
        people += [(places[-1][0], login) for login in assigned]
    for path, login in people:
        account = lookup.find_account(call, login)
        if account is None or account.kind == "Organization":
            known = [each.login for each in call.state.all(Account) if each.kind != "Organization"]
            yield missing(path, "person", login, known, " Add them to `users`.")
    for path, place in places:
        if place is not None and place.repo and lookup.find_repo(call, place.repo) is None:
            known = [each.full_name for each in call.state.all(Repo)]
            advice = " For one that the agent creates, leave `repo` out."
            yield missing((*path, "repo"), "repository", place.repo, known, advice)
    repo = lookup.find_repo(call, when.repo) if when.repo else None
    item = call.state.first(ISSUE_BY_NUMBER, (repo.id, when.number)) if repo else None
    if item is not None and {name.partition(".")[0] for name in action_names(when)} == {
        "issue" if item.is_pull else "pull"
    }:
        yield Mistake((*at, "when", "action"), f"never happens to #{item.number}, whose actions are {item.noun}.*.")
