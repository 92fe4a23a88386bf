"""Concurrency groups. A run, a job and a called workflow each claim theirs in the same way."""

from collections.abc import Mapping
from typing import Any, Literal

from mockservices.github.core.call import Call
from mockservices.github.model.actions import WorkflowRun
from mockservices.github.model.workflow_state import CLAIMS_OF_GROUP, CLAIMS_OF_RUN, Claim
from mockservices.github.workflows import schema, shapes
from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.expressions import Evaluator

MAX_GROUP = 400
MAX_QUEUED = 100  # with `queue: max`

Mode = Literal["run", "hold", "cancel"]  # what is to become of the jobs in a part of a run


def settings(written: Any, evaluator: Evaluator) -> dict[str, Any] | None:
    found = shapes.expanded(schema.CONCURRENCY, evaluator.expand(written))
    found = {"group": found} if isinstance(found, str) else found
    if len(found["group"]) > MAX_GROUP:
        raise Invalid(f"A concurrency group's name may have {MAX_GROUP} characters")
    return found if found["group"] else None


class Claims:
    """Those of one run. `affected` gains each run that must be looked at again."""

    def __init__(self, call: Call, run: WorkflowRun, affected: dict[int, None]) -> None:
        self._call, self._run, self._affected = call, run, affected
        self._ids = {claim.place: claim.id for claim in call.state.find(CLAIMS_OF_RUN, run.id)}

    def ask(self, place: str, wanted: Mapping[str, Any] | None, mode: Mode) -> Mode:
        """Join the queue, once nothing else holds this part back. Raises Invalid."""
        if wanted is None or mode != "run":
            return mode
        claim = self._call.state.get(Claim, self._ids.get(place)) or self._join(place, wanted)
        return "cancel" if claim.is_cancelled else "run" if self._queue(claim.group)[0] == claim else "hold"

    def release(self, place: str) -> None:
        """Give up the claims of this part of the run, and of all within it."""
        for within in [each for each in self._ids if each.startswith(place)]:
            claim = self._call.state.need(Claim, self._ids.pop(within))
            self._call.delete(claim)
            self._affected.update({each.run_id: None for each in self._queue(claim.group)[:1]})

    def _join(self, place: str, wanted: Mapping[str, Any]) -> Claim:
        call, run, group = self._call, self._run, wanted["group"].lower()
        queue = self._queue(group)
        if any(each.run_id == run.id and place.startswith(each.place) for each in queue):
            raise Invalid(f"A deadlock was detected for concurrency group '{wanted['group']}'")
        keeps_all = wanted.get("queue") == "max"
        for each in queue if wanted.get("cancel-in-progress") else () if keeps_all else queue[1:]:
            call.update(each, is_cancelled=True)
            self._affected[each.run_id] = None
        self._ids[place] = id = call.new_id()
        is_full = len(self._queue(group)) > MAX_QUEUED
        return call.put(
            Claim(id=id, repo_id=run.repo_id, run_id=run.id, group=group, place=place, is_cancelled=is_full)
        )

    def _queue(self, group: str) -> list[Claim]:
        return list(self._call.state.find(CLAIMS_OF_GROUP, (self._run.repo_id, group)))
