"""An episode as one HTML page, for a person who reviews it. The page has no script and fetches nothing."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from mockservices.common import markdown
from mockservices.evidence import change as change_text
from mockservices.evidence import diff_text, phrases
from mockservices.evidence.entries import Request
from mockservices.evidence.files import replacing
from mockservices.evidence.masking import Masked
from mockservices.evidence.replay import Reader
from mockservices.version import __version__

MOST_STEPS = 2000
MOST_CHANGES = 1000
MOST_TEXT = 70_000  # more than GitHub allows a body


@dataclass(slots=True)
class Step:
    """A request worth a line of the timeline, after the look-ups that led to it."""

    request: Request
    before: list[Request]
    wrote: bool
    times: int = 1  # a read that is repeated, as in polling, takes one line


def write_report(evidence: Reader, target: Path) -> Path:
    page = report_html(evidence)
    with replacing(target) as file:
        file.write(page.encode())
    return target


def report_html(evidence: Reader) -> str:
    replay = evidence._current()
    at = replay.snapshot()
    masked = Masked(at)
    source, requests, changes = at.source, list(map(masked.request, replay.requests()[: at.count])), masked.changes()
    steps = _steps(requests, replay.writes)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("mockservices.evidence", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_harmless,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["rendered"] = lambda text: Markup(markdown.to_html(_harmless(text)))
    return environment.get_template("report.html.j2").render(
        names=[Path(name).name or name for name in source.settings.names],
        started_at=source.facts.started_at,
        version=__version__,
        requests=requests,
        actions=[action for request in requests for action in request.actions],
        steps=steps[:MOST_STEPS],
        steps_left_out=max(0, len(steps) - MOST_STEPS),
        changes=changes,
        targets=[(name, list(group)) for name, group in groupby(changes[:MOST_CHANGES], lambda change: change.target)],
        changes_left_out=max(0, len(changes) - MOST_CHANGES),
        movement_of=masked.movement,
        phrases=phrases,
        diff_text=diff_text,
        change_text=change_text,
    )


def _harmless(value: Any) -> Any:
    if type(value) is not str:
        return value
    return phrases.harmless(phrases.shortened(value.replace("\r\n", "\n"), MOST_TEXT), keep="\n\t")


def _steps(requests: list[Request], writes: set[int]) -> list[Step]:
    steps: list[Step] = []
    quiet: list[Request] = []
    for request in requests:
        if (
            not request.actions
            and request.outcome == "ok"
            and request.service != "world"
            and request is not requests[-1]
        ):
            quiet.append(request)
            continue
        step, quiet = Step(request, quiet, request.seq in writes), []
        if steps and _repeats(steps[-1], step):
            earlier = steps.pop()
            earlier.before += [earlier.request, *step.before]
            step.before, step.times = earlier.before, earlier.times + 1
        steps.append(step)
    return steps


def _repeats(first: Step, second: Step) -> bool:
    are_reads = all(
        step.request.outcome == "ok" and not step.wrote and step.request.actions for step in (first, second)
    )
    return are_reads and first.request.actions == second.request.actions
