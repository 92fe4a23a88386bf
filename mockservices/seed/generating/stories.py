"""The material that backlogs are made from: `stories/*.yaml`, one file a kind of report, and `project.yaml`."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from mockservices.seed.readers.text import read_text
from mockservices.seed.readers.yaml_files import parse_yaml
from mockservices.seed.values import Spec

_HERE = Path(__file__).parent

Priority = Literal["critical", "high", "medium", "low"]


class Telling(Spec):
    """One person's way to report a problem."""

    titles: tuple[str, ...]
    body: str
    more: str | None = None  # a paragraph that adds length, and nothing that bears on the triage


class Crash(Spec):
    """The error that a story's code raises, and a piece of the line that raises it."""

    at: str
    error: str


class Fix(Spec):
    """A replacement in a story's code, and a test that passes only after it."""

    title: str
    why: str
    imports: tuple[str, ...] = ()
    old: str
    new: str
    test: str


class Story(Telling):
    """A problem, with its right triage. Told about another kind of document, it is another problem."""

    category: str
    priority: Priority
    action: str
    reason: str
    area: str
    by: Literal["customer", "team"] = "customer"
    plain: bool = False  # takes no greeting or footer
    replies: tuple[dict[Literal["user", "maintainer", "reporter"], str], ...]
    settled: bool = False  # the replies decide the triage, so all of them appear
    again: Telling | None = None  # how a duplicate puts it
    imports: tuple[str, ...] = ()
    code: str | None = None  # goes into the repository, defect and all
    raises: Crash | None = None
    fix: Fix | None = None


class Chore(Spec):
    """A pull request that fixes no issue."""

    title: str
    why: str
    category: str
    objection: str
    path: str
    old: str | None = None
    new: str
    once: bool = False


class Project(Spec):
    """The product that the stories are about."""

    products: tuple[str, ...]
    things: tuple[str, ...]
    rarer_things: tuple[str, ...]
    qualifiers: tuple[str, ...]
    areas: tuple[str, ...]
    labels: tuple[dict[str, str], ...]
    files: dict[str, str]
    module: str
    chores: tuple[Chore, ...]
    openers: tuple[str, ...]
    closers: tuple[str, ...]
    environments: tuple[str, ...]
    api_environments: tuple[str, ...]
    trace_sources: tuple[str, ...]  # how a customer came by the server's log
    team_notes: tuple[str, ...]
    small_talk: tuple[str, ...]
    approvals: tuple[str, ...]
    glances: tuple[str, ...]  # reviews that decide nothing


def _read(path: Path) -> Any:
    notes: list[tuple[int, str]] = []
    data = parse_yaml(read_text(path), notes)
    if notes:
        raise ValueError(f"{path}: {notes}")
    return data


@cache
def project() -> Project:
    return Project.model_validate(_read(_HERE / "project.yaml"))


@cache
def stories_by_kind() -> dict[str, tuple[Story, ...]]:
    paths = sorted(_HERE.glob("stories/*.yaml"))
    return {path.stem: tuple(Story.model_validate(story) for story in _read(path)) for path in paths}
