"""A whole backlog: the seed, and apart from it the answers."""

import json
import os
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import Any

from tqdm import tqdm

from mockservices.errors import UsageError
from mockservices.kernel.built_seed import collector_paused
from mockservices.seed.generating.answers import CONVENTIONS, RUBRIC, issue_answer, pull_answer
from mockservices.seed.generating.code import Code
from mockservices.seed.generating.issues import write_issue
from mockservices.seed.generating.plot import Problem, make_plot
from mockservices.seed.generating.pulls import RULES, fates, with_changelog_entry, write_pull
from mockservices.seed.generating.setting import Setting
from mockservices.seed.generating.stories import project
from mockservices.seed.loading import check_repo_name
from mockservices.seed.models import DEFAULT_VIEWER, FORMAT_VERSION
from mockservices.seed.writing import seed_text, tidy, write_files

MOST_ISSUES = 100_000
MOST_PULLS = 1_000


@dataclass(frozen=True)
class Backlog:
    """A generated task. `seed` can go straight to `mockservices.start`, and `answers` is what answers.json holds."""

    seed: dict[str, Any]
    answers: dict[str, Any]

    def write(self, folder: str | os.PathLike[str], *, force: bool = False, progress: bool = False) -> None:
        """Write seed.yaml and answers.json. Files that hold something else are replaced only with `force`."""
        answers = json.dumps(self.answers, indent=2, ensure_ascii=False) + "\n"
        texts = {Path(folder, "seed.yaml"): seed_text(self.seed, progress), Path(folder, "answers.json"): answers}
        write_files(texts, force)


def generate_triage(
    *,
    issues: int = 25,
    pulls: int = 3,
    random_seed: int = 0,
    locale: str = "en_US",
    repo: str | None = None,
    progress: bool = False,
) -> Backlog:
    """Make up a backlog. The same arguments give the same one. `progress` shows a bar if stderr is a terminal."""
    for name, count, least, most in (("issues", issues, 1, MOST_ISSUES), ("pulls", pulls, 0, MOST_PULLS)):
        if not isinstance(count, int) or not least <= count <= most:
            raise UsageError(f"the number of {name} must be from {least} to {most:,}, not {count!r}.")
    repo = None if repo is None else check_repo_name(repo)
    # As text, because Random takes -7 and 7 for the same seed.
    setting = Setting(Random(str(random_seed)), locale, issues + pulls)
    name = repo or f"{setting.package}/app"
    plot = make_plot(setting, issues, pulls)
    code = Code(plot, setting.facts)
    repository = _repository(name, setting, code)
    next_fate = fates(pulls, setting.random)
    answers = []
    timeline = enumerate(zip(plot.items, setting.moments(len(plot.items)), strict=True), 1)
    with collector_paused():
        bar = tqdm(timeline, "Generating", len(plot.items), leave=False, disable=None if progress else True)
        for number, (item, created) in bar:
            if isinstance(item, Problem):
                repository["issues"].append(issue := write_issue(number, item, created, setting, code))
                answers.append(issue_answer(number, issue["title"], item))
            else:
                fate = next(next_fate)
                pull, branch = write_pull(number, item, fate, created, setting, code)
                repository["pulls"].append(pull)
                repository["branches"][pull["head"]] = branch
                answers.append(pull_answer(number, pull["title"], item, fate))
        if pulls:
            repository["branches"]["main"] = _later_commit(setting, code)
        seed = tidy(_seed(repository, setting))
    worst = plot.problems[0].numbers[0]
    guide = {"rubric": RUBRIC, "conventions": list(CONVENTIONS)}
    return Backlog(seed, {"version": 1, "repo": name, "most_critical": worst, **guide, "items": answers})


def _repository(name: str, setting: Setting, code: Code) -> dict[str, Any]:
    team = [DEFAULT_VIEWER, *(person.login for person in setting.maintainers)]
    return {
        "name": name,
        "description": "Billing and paperwork for small firms",
        "created_at": (setting.start - timedelta(days=1500)).replace(microsecond=0),
        "collaborators": {login: "maintain" for login in team if login != name.partition("/")[0].lower()},
        "labels": [*project().labels, *({"name": f"area: {area}", "color": "c5def5"} for area in project().areas)],
        "issues": [],
        "pulls": [],
        "files": code.files,
        "branches": {},
        "ci": [{**rule, "fails_if": dict(rule["fails_if"])} for rule in RULES],
    }


def _later_commit(setting: Setting, code: Code) -> dict[str, Any]:
    """Return the commit on the default branch that one pull request conflicts with."""
    readme = code.files["README.md"] + "\nTo host it yourself you need Python 3.11 or later.\n"
    return {
        "message": "Say which Python a self-hosted install needs",
        "author": setting.maintainers[0].login,
        "date": setting.end,
        "files": {"README.md": readme, **with_changelog_entry(code, "Self-hosted installs need Python 3.11")},
    }


def _seed(repository: dict[str, Any], setting: Setting) -> dict[str, Any]:
    issues, pulls = repository["issues"], repository["pulls"]
    seen = {post["author"] for issue in issues for post in (issue, *issue["comments"])}
    people = [*setting.maintainers, *(person for person in setting.customers if person.login in seen)]
    users = [{"login": person.login, "name": person.name, "company": person.company} for person in people]
    org = {"login": setting.package, "name": setting.facts["product"], "members": list(repository["collaborators"])}
    return {
        "version": FORMAT_VERSION,
        "description": f"{repository['name']} with {len(issues):,} issues and {len(pulls):,} pull requests to triage.",
        "clock": setting.end,
        "env": {"GH_REPO": repository["name"]},
        "github": {
            "viewer": DEFAULT_VIEWER,
            "users": [{"login": DEFAULT_VIEWER, "name": "Test User"}, *users],
            "orgs": [org] if repository["name"].startswith(f"{setting.package}/") else [],
            "repos": [repository],
        },
    }
