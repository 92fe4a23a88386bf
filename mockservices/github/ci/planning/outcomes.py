"""How a finished job, matrix or called workflow looks to the jobs that need it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mockservices.github.model.actions import Job

_WORST_FIRST = ("failure", "cancelled", "success", "skipped")


class Outcome(NamedTuple):
    result: str
    outputs: Mapping[str, str]
    keys: frozenset[str]  # of the jobs in it
    failed_now: bool  # in this attempt. A failure that a rerun has kept cancels nothing
    is_unsupported: bool = False  # so nobody knows how it would have ended on GitHub


def of_job(job: Job, attempt: int) -> Outcome | None:
    if job.conclusion is None:
        return None
    result = job.conclusion if job.conclusion in _WORST_FIRST else "failure"
    is_unsupported = job.data.get("is_unsupported", False)
    result = "success" if result == "failure" and job.data.get("may_fail") and not is_unsupported else result
    failed_now = result == "failure" and job.data["attempt"] == attempt
    return Outcome(result, job.outputs, frozenset([job.key]), failed_now, is_unsupported)


def combined(outcomes: Iterable[Outcome]) -> Outcome:
    every = list(outcomes)
    outputs: dict[str, str] = {}
    for each in every:
        outputs |= {name: value for name, value in each.outputs.items() if value or name not in outputs}
    return Outcome(
        min((each.result for each in every), key=_WORST_FIRST.index),
        outputs,
        frozenset().union(*(each.keys for each in every)),
        any(each.failed_now for each in every),
        any(each.is_unsupported for each in every),
    )


def as_context(outcomes: Mapping[str, Outcome]) -> dict[str, object]:
    return {key: {"result": each.result, "outputs": each.outputs} for key, each in outcomes.items()}
