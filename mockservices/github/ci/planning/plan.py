"""All that is fixed when a run is set off. It is content, and the run's row holds its digest."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypedDict

import orjson

from mockservices.github.core.call import Call
from mockservices.github.model.actions import WorkflowRun
from mockservices.github.model.people import Account
from mockservices.github.workflows.expressions import Budget
from mockservices.kernel.episode import Episode


class Plan(TypedDict):
    workflows: list[dict[str, Any]]  # as `Gathered` gives them. The first is the run's own
    github: dict[str, Any]  # without `event`, and without what changes from one attempt to the next
    event: str  # the payload's digest
    inputs: Mapping[str, Any]
    vars: Mapping[str, str]
    is_from_fork: bool


def store(call: Call, value: Any, budget: Budget | None = None) -> str:
    content = orjson.dumps(value)
    if budget is not None:
        budget.spend(len(content) // 10)
    return call.episode.content.put(content)


def load(call: Call, digest: str) -> Any:
    """The result is shared, so change nothing in it."""
    return call.episode.part(_loader)(digest)


def _loader(episode: Episode) -> Any:
    return lru_cache(maxsize=16)(lambda digest: orjson.loads(episode.content.get(digest)))


def of_run(call: Call, run: WorkflowRun) -> Plan:
    plan: Plan = load(call, run.data["plan"])
    return plan


def github_context(call: Call, run: WorkflowRun) -> dict[str, Any]:
    plan = of_run(call, run)
    return plan["github"] | {
        "event": load(call, plan["event"]),
        "run_id": str(run.id),
        "run_number": str(run.number),
        "run_attempt": str(run.attempt),
        "triggering_actor": call.state.need(Account, run.triggering_actor_id).login,
    }
