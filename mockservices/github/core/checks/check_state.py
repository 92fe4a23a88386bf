"""What the statuses and check runs of a commit add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from mockservices.github.core.call import Call
from mockservices.github.model.pulls import (
    CheckRun,
    Status,
    latest_check_runs,
    latest_statuses,
)

Verdict = Literal["success", "failure", "pending"]
PASSING = ("success", "neutral", "skipped")
_STATE_WORDS: dict[Verdict | None, str] = {None: "expected", "pending": "in progress", "failure": "failing"}


def statuses(call: Call, repo_id: int, sha: str) -> list[Status]:
    return latest_statuses(call.state, repo_id, sha)


def check_runs(call: Call, repo_id: int, sha: str) -> list[CheckRun]:
    return latest_check_runs(call.state, repo_id, sha)


def contexts(call: Call, repo_id: int, sha: str) -> list[CheckRun | Status]:
    return [*check_runs(call, repo_id, sha), *statuses(call, repo_id, sha)]


def verdict_of(check: CheckRun | Status) -> Verdict:
    if isinstance(check, Status):
        return "failure" if check.state == "error" else check.state
    return "pending" if check.status != "completed" else "success" if check.conclusion in PASSING else "failure"


def combine(checks: Iterable[CheckRun | Status]) -> Verdict | None:
    """None if there are no checks."""
    found = {verdict_of(check) for check in checks}
    return "failure" if "failure" in found else "pending" if "pending" in found else "success" if found else None


def combined(call: Call, repo_id: int, sha: str) -> Verdict | None:
    """The verdict of a commit's statuses and check runs together."""
    return combine(contexts(call, repo_id, sha))


def objection(unmet: Mapping[str, Verdict | None], required: int) -> list[str]:
    """GitHub's message for unmet required checks, for a merge or a push. Empty if all have passed."""
    counts = Counter(unmet.values())
    if len(unmet) < 2:
        return [f'Required status check "{name}" is {_STATE_WORDS[verdict]}.' for name, verdict in unmet.items()]
    start = f"{len(unmet)} of {required} required status checks"
    if len(counts) == 1:
        return [f"{start} are {_STATE_WORDS[next(iter(counts))]}."]
    parts = (f"{counts[verdict]} {word}" for verdict, word in _STATE_WORDS.items() if counts[verdict])
    return [f"{start} have not succeeded: {', '.join(parts)}."]
