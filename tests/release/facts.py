"""What a release offers is a list of facts, each a line of the form `CATEGORY SUBJECT: FACT`."""

import re
from pathlib import Path

import mockservices

RELEASES = sorted(Path(__file__).parent.glob("*.txt"))
DOCS = Path(mockservices.__file__).parents[1] / "docs"


def frozen(category, releases=RELEASES):
    return {line for path in releases for line in path.read_text().splitlines() if line.startswith(f"{category} ")}


def broken(then, now):
    """A fact must stay. A requirement is the other way round: it may go, but an old subject may not gain one."""
    subjects = {line.partition(": ")[0] for line in then}
    lost = [f"lost  {line}" for line in then - now if ": requires " not in line]
    demanded = [f"new   {line}" for line in now - then if ": requires " in line and line.partition(": ")[0] in subjects]
    return sorted(lost + demanded)


def frozen_matches(category, pattern):
    """Some things can only be asked for by name. Names come from the docs, and from here in case the docs change."""
    return {found.groups() for line in frozen(category) if (found := re.fullmatch(f"{category} {pattern}", line))}
