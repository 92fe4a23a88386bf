"""The causes that come from the world's own events: pushes, dispatches and other runs."""

from collections.abc import Iterator, Sequence
from typing import Any

from mockservices.github.ci.triggering import pushes
from mockservices.github.ci.triggering.cause import Cause, on_default_branch
from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.code import refs
from mockservices.github.json import webhooks
from mockservices.github.model.actions import WorkflowRun
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo, repo_by_any_name
from mockservices.kernel.events import Event

MAX_RUNS_IN_A_CHAIN = 3  # after the first, as on GitHub

_MOVES = ("ref.create", "ref.update")
_RUN_ACTIONS = {"run.create": "requested", "run.complete": "completed"}


def causes(call: Call, events: Sequence[Event]) -> Iterator[Cause]:
    tags = sum(event.name in _MOVES and event.data["ref"].startswith(refs.TAGS) for event in events)
    ignored = (refs.TAGS,) if tags > pushes.MAX_TAGS_AT_ONCE else ()
    for event in events:
        data, repo = event.data, repo_by_any_name(call.state, event.repo or "")
        if event.name in _RUN_ACTIONS and (run := call.state.get(WorkflowRun, data["id"])):
            yield from of_run(call, run, _RUN_ACTIONS[event.name])
        elif repo is None or (sender := lookup.find_account(call, event.actor or "")) is None:
            continue
        elif event.name == "workflow.dispatch":
            yield _of_workflow_dispatch(repo, sender, data)
        elif event.name == "repo.dispatch":
            yield from _of_repository_dispatch(call, repo, sender, data)
        elif event.name in _MOVES and event.origin != "workflow" and not data["ref"].startswith(ignored):
            move = data["ref"], data["before"], data["after"]
            yield from pushes.causes(call, repo, sender, *move, forced=data["forced"])


def _of_workflow_dispatch(repo: Repo, sender: Account, data: dict[str, Any]) -> Cause:
    return Cause(
        repo=repo,
        event="workflow_dispatch",
        sender=sender,
        sha=data["sha"],
        ref=data["ref"],
        payload=lambda _: {"inputs": data["inputs"] or None, "ref": data["ref"], "workflow": data["workflow"]},
        only_path=data["workflow"],
        inputs=data["inputs"],
    )


def _of_repository_dispatch(call: Call, repo: Repo, sender: Account, data: dict[str, Any]) -> list[Cause]:
    return on_default_branch(
        call,
        repo,
        event="repository_dispatch",
        action=data["event_type"],
        sender=sender,
        title=data["event_type"],
        payload=lambda _: {"branch": repo.default_branch, "client_payload": data["client_payload"]},
    )


def of_run(call: Call, run: WorkflowRun, action: str) -> list[Cause]:
    depth = run.data.get("depth", 0) + 1
    if depth > MAX_RUNS_IN_A_CHAIN or run.error is not None:
        return []
    return on_default_branch(
        call,
        call.state.need(Repo, run.repo_id),
        event="workflow_run",
        action=action,
        sender=call.state.need(Account, run.triggering_actor_id),
        payload=lambda context: webhooks.workflow_run(context, run),
        filtered_ref=f"{refs.HEADS}{run.branch}",
        after_workflow=run.name,
        depth=depth,
    )
