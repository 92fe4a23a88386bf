"""The catalogue of action names. Only these are recorded, asked for or faulted, so a misspelling is an error."""

from mockservices.common.suggest import did_you_mean
from mockservices.errors import UsageError
from mockservices.github.events import issues, people, pulls, repos
from mockservices.sites import events as sites

ACTIONS: dict[str, str] = {**issues.ACTIONS, **pulls.ACTIONS, **repos.ACTIONS, **people.ACTIONS, **sites.ACTIONS}


def check_action_name(name: str) -> None:
    if name not in ACTIONS:
        raise UsageError(f"There is no action named {name!r}.{did_you_mean(name, ACTIONS)}")
