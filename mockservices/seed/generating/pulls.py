"""Pull requests. What their checks and reviews say is true of their diffs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Any

from mockservices.seed.generating.code import Code, module_path, regression_test
from mockservices.seed.generating.plot import Change, Problem
from mockservices.seed.generating.setting import Setting
from mockservices.seed.generating.stories import Chore, project
from mockservices.seed.generating.wording import fill, say

REASONS = {
    "resolve_conflict": "It conflicts with the default branch in CHANGELOG.md.",
    "merge": "It is approved, its checks pass and it merges cleanly.",
    "fix_checks": "The lint check fails on an import that was left in.",
    "address_review": "A reviewer has asked for changes.",
    "review": "Its checks pass and nobody has reviewed it.",
    "wait": "It is a draft.",
}
RULES: tuple[dict[str, Any], ...] = (
    {
        "name": "test",
        "fails_if": {"path": "*.py", "matches": "^(<<<<<<<|>>>>>>>) "},  # a conflict that was left in
        "log": "ERROR {path}:{line}: SyntaxError: invalid syntax",
    },
    {
        "name": "lint",
        "fails_if": {"path": "*.py", "matches": r"^import pdb\b"},
        "log": "{path}:{line}:8: F401 `pdb` imported but unused",
    },
)
_UNRELEASED = "## Unreleased\n"
_NO_TEST = "The change looks right, but nothing would catch this coming back. Please add a test with the reported case."


@dataclass
class Draft:
    """A change before its fate is applied. `path` is the file that it is about."""

    title: str
    body: str
    path: str
    files: dict[str, str]
    objection: str


def fates(count: int, random: Random) -> Iterator[str]:
    """Yield what each pull request needs next. Exactly one conflicts."""
    conflict, *others = REASONS
    random.shuffle(others)
    chosen = [conflict, *(others[index % len(others)] for index in range(count - 1))]
    random.shuffle(chosen)
    return iter(chosen)


def with_changelog_entry(code: Code, entry: str) -> dict[str, str]:
    return {"CHANGELOG.md": code.files["CHANGELOG.md"].replace(_UNRELEASED, f"{_UNRELEASED}\n- {entry}.\n")}


def write_pull(
    number: int, change: Change, fate: str, created: datetime, setting: Setting, code: Code
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the pull request and its branch."""
    random, subject = setting.random, change.subject
    if isinstance(subject, Problem):
        draft = _fix(subject, code, random, with_test=fate != "address_review")
    else:
        draft = _chore(subject, change, code, random)
    author = random.choice(setting.maintainers)
    reviewer = setting.someone(setting.maintainers, author).login
    lint = {"name": "lint", "conclusion": "success"}
    review: dict[str, Any] = {}
    if fate != "review" and random.random() < 0.4:
        review = {"state": "commented", "body": setting.deal(project().glances)}
    if fate == "resolve_conflict":
        draft.files |= with_changelog_entry(code, draft.title)
    elif fate == "merge":
        review = {"state": "approved", "body": random.choice(project().approvals)}
    elif fate == "address_review":
        line = _last_changed_line(code.files.get(draft.path, ""), draft.files[draft.path])
        comment = {"path": draft.path, "line": line, "body": draft.objection}
        review = {"state": "changes_requested", "body": "One thing before this goes in.", "comments": [comment]}
    elif fate == "fix_checks":
        path = next((path for path in reversed(draft.files) if path.endswith(".py")), "tests/test_store.py")
        draft.files[path] = "import pdb\n\n" + (draft.files.get(path) or code.files[path])
        lint |= {"conclusion": "failure", "summary": f"{path}:1:8: F401 `pdb` imported but unused"}
    elif fate == "wait":
        draft.body += "\n\nStill a draft: I want to try it on staging first."
    words = "".join(letter if letter.isalnum() else " " for letter in draft.title.lower()).split()
    words = [word for word in words if len(word) > 3]
    pull = {
        "number": number,
        "title": draft.title,
        "author": author.login,
        "created_at": created,
        "head": f"{'fix' if isinstance(subject, Problem) else 'chore'}/{number}-{'-'.join(words[:4])}",
        "draft": fate == "wait",
        "body": draft.body,
        "reviewers": [reviewer] if fate == "review" else [],
        "reviews": [{"author": reviewer, "submitted_at": setting.soon_after(created), **review}] if review else [],
        "checks": [{"name": "test", "conclusion": "success"}, lint],
    }
    date = created - timedelta(seconds=random.randrange(30, 300))
    return pull, {"message": draft.title, "author": author.login, "date": date, "files": draft.files}


def _last_changed_line(old: str, new: str) -> int:
    kept = set(old.splitlines())
    return max(number for number, line in enumerate(new.splitlines(), 1) if line not in kept)


def _fix(problem: Problem, code: Code, random: Random, with_test: bool) -> Draft:
    fix, path = problem.story.fix, module_path(problem.thing)
    assert fix is not None
    files = dict([(path, code.fixed_module(problem)), *([regression_test(problem, fix)] if with_test else [])])
    body = say(f"[[Fixes|Closes|Resolves]] #{problem.numbers[0]}\n\n{fix.why}", problem.thing, random)
    return Draft(fill(fix.title, problem.thing), body, path, files, _NO_TEST)


def _chore(chore: Chore, change: Change, code: Code, random: Random) -> Draft:
    path, new = fill(chore.path, change.thing), fill(chore.new, change.thing)
    text = code.files[path].replace(chore.old, new) if chore.old else new
    body = say(chore.why, change.thing, random)
    return Draft(fill(chore.title, change.thing), body, path, {path: text}, chore.objection)
