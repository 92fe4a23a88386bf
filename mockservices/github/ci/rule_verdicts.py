"""Whether a rule's job passes, and what it prints. A log never shows the rule's pattern, which may be the answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mockservices.github.core.actions import progress
from mockservices.github.core.call import Call
from mockservices.github.core.code import code, file_conditions
from mockservices.github.core.code.file_conditions import MAX_PLACES, Place
from mockservices.github.gitstore.store import Store
from mockservices.github.model.actions import Job, WorkflowRun
from mockservices.github.model.repos import Repo
from mockservices.github.model.rules import FAILURES_OF_RULE, RuleFailure

Rule = Mapping[str, Any]  # as the seed format spells it, with its defaults

_PLACEHOLDER = re.compile(r"\{(path|line)\}")
_EXIT = "Process completed with exit code 1."
_FLAKE = "Error: read ECONNRESET: the connection was reset by the peer"


def finish(call: Call, run: WorkflowRun, job: Job, rule: Rule) -> Job:
    """A cancelled attempt is none of the `flaky` ones, so cancelling is no short cut."""
    objects = code.store(call, call.state.need(Repo, run.repo_id))
    earlier = call.state.find(FAILURES_OF_RULE, (run.repo_id, job.name))
    faults = list(dict.fromkeys(_faults(objects, run.sha, rule, earlier)))[:MAX_PLACES]
    if faults:
        texts = [text for _, text in faults]
        notes = [
            {"level": "failure", "message": text, "path": at.path, "start_line": at.line, "end_line": at.line}
            for at, text in faults
        ]
    elif sum(failure.sha == run.sha for failure in earlier) < rule["flaky"]:
        texts, notes = [_FLAKE if rule["fails_if"] else rule.get("log", _FLAKE).rstrip("\n")], []
    else:
        return progress.finish_job(call, job, "success", log=f"{job.name} passed")
    with progress.bookkeeping(call):
        paths = tuple(dict.fromkeys(at.path for at, _ in faults))
        call.put(RuleFailure(id=call.new_id(), repo_id=run.repo_id, rule=job.name, sha=run.sha, paths=paths))
        log = "\n".join([*dict.fromkeys(texts), f"##[error]{_EXIT}"])
        notes = notes or [{"level": "failure", "message": _EXIT}]
        return progress.finish_job(call, job, "failure", log=log, annotations=notes)


def _faults(objects: Store, sha: str, rule: Rule, earlier: Sequence[RuleFailure]) -> Iterator[tuple[Place, str]]:
    for condition in rule["fails_if"]:
        glob, matches, lacks = condition["path"], condition.get("matches"), condition.get("lacks")
        places = file_conditions.places(objects, sha, glob, matches, lacks)
        if not places and matches is not None:
            at_fault = dict.fromkeys((failure.sha, path) for failure in earlier for path in failure.paths)
            places = file_conditions.moved_places(objects, sha, glob, matches, lacks, tuple(at_fault))
        for place in places:
            yield place, _filled(rule.get("log") or _default_log(matches, lacks), place)


def _default_log(matches: str | None, lacks: str | None) -> str:
    if matches is not None:
        return "{path}:{line}: this line fails the check"
    return "{path}: this file is not allowed" if lacks is None else "{path}: something that is required is missing"


def _filled(template: str, place: Place) -> str:
    return _PLACEHOLDER.sub(lambda found: str(getattr(place, found[1])), template).rstrip("\n")
