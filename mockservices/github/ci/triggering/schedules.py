"""The event `schedule`. One timed row stands for the next moment at which any workflow of the world is due."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from mockservices.github.ci import gaps
from mockservices.github.ci.triggering.cause import Cause, on_default_branch
from mockservices.github.core import lookup
from mockservices.github.core.actions import progress, workflows
from mockservices.github.core.actions.workflow_reader import Reader
from mockservices.github.core.call import Call
from mockservices.github.core.code import refs
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo
from mockservices.github.model.workflow_state import ScheduleState
from mockservices.github.workflows import cron
from mockservices.github.workflows.expressions import ExpressionError
from mockservices.github.workflows.workflow import Workflow
from mockservices.kernel.due import Due, waiting
from mockservices.kernel.events import Event

KIND = "schedule"
METHOD = "SCHEDULE"  # of its lines in the journal
MAX_SCHEDULES = 200
MAX_IN_A_ROW = 100  # then they rest until something else happens, so that moving the clock on a year ends soon
MIN_SECONDS_APART = 300

_MAY_CHANGE_THEM = ("repo.", "workflow.enable", "workflow.disable", "branch.rename")


def react(call: Call, events: Sequence[Event]) -> None:
    stored = _stored(call)
    wakes = stored.in_a_row > 0 and call.entry.method != METHOD
    if wakes:
        call.put(replace(stored, in_a_row=0))
    if (wakes and stored.in_a_row >= MAX_IN_A_ROW) or any(_may_change_them(call, event) for event in events):
        arm(call)


def _may_change_them(call: Call, event: Event) -> bool:
    if event.name in ("ref.create", "ref.update") and (repo := lookup.find_repo(call, event.repo or "")):
        return bool(event.data["ref"] == refs.HEADS + repo.default_branch)
    return event.name.startswith(_MAY_CHANGE_THEM)


def arm(call: Call, after: int | None = None) -> None:
    stored, times = _stored(call), {}
    armed = [due for due in waiting(call.state) if due.kind == KIND]
    after = min([call.seconds if after is None else after, *(due.arguments["time"] - 1 for due in armed)])
    for name, entry in _first_schedules(call):
        if time := cron.next_time(entry, max(after, stored.last_fired.get(name, 0) + MIN_SECONDS_APART - 1)):
            times[name] = time
    with progress.bookkeeping(call):
        for due in armed:
            call.delete(due)
        if times:
            first = min(times.values())
            arguments = {"time": first, "names": tuple(name for name, time in times.items() if time == first)}
            at = call.elapsed + first - call.seconds
            call.put(Due(id=call.new_id(), at=at, kind=KIND, origin="workflow", arguments=arguments, is_timed=True))


def fire(call: Call, arguments: Mapping[str, Any]) -> list[Cause]:
    """Also arms the next moment."""
    stored, time, names = _stored(call), arguments["time"], arguments["names"]
    if stored.in_a_row >= MAX_IN_A_ROW:
        gaps.report(call, f"After {MAX_IN_A_ROW} scheduled runs in a row, mockservices leaves out those that follow.")
        return []
    recent = {name: at for name, at in stored.last_fired.items() if at > time - MIN_SECONDS_APART}
    call.put(ScheduleState(in_a_row=stored.in_a_row + len(names), last_fired=recent | dict.fromkeys(names, time)))
    arm(call, max(time, call.seconds - MIN_SECONDS_APART))
    return [cause for name in names for cause in _causes(call, *name.split("\0"))]


def _causes(call: Call, repo_id: str, path: str, expression: str, _timezone: str) -> list[Cause]:
    if (repo := call.state.get(Repo, int(repo_id))) is None:
        return []
    sender, payload = call.state.need(Account, repo.owner_id), {"schedule": expression}
    return on_default_branch(call, repo, event="schedule", sender=sender, only_path=path, payload=lambda _: payload)


def _first_schedules(call: Call) -> Iterator[tuple[str, Mapping[str, str]]]:
    every = _schedules(call)
    with suppress(ExpressionError):  # the world has more workflow files than one write may read
        yield from islice(every, MAX_SCHEDULES)
        if next(every, None) is None:
            return
    gaps.report(call, "The world has more schedules or workflow files than mockservices reads. The rest do not fire.")


def _schedules(call: Call) -> Iterator[tuple[str, Mapping[str, str]]]:
    """Each with a name of its own. As on GitHub, a fork has none."""
    reader = Reader(call)
    for repo in call.state.all(Repo):
        ref = None if repo.archived or repo.parent_id else refs.branch(call, repo, repo.default_branch)
        for path, workflow in reader.at_commit(repo, ref.sha) if ref else ():
            if isinstance(workflow, Workflow) and not workflows.is_disabled(call, repo, path):
                for entry in workflow.triggers.get("schedule", {}).get("entries", ()):
                    yield "\0".join((str(repo.id), path, entry["cron"], entry.get("timezone", ""))), entry


def _stored(call: Call) -> ScheduleState:
    return call.state.get(ScheduleState, 0) or ScheduleState()
