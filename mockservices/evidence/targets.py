"""Which changes a target such as `owner/repo#1` covers."""

import re
from collections.abc import Callable, Collection, Sequence

from mockservices.common.suggest import did_you_mean
from mockservices.errors import UsageError
from mockservices.kernel.state import TABLES

_SHAPE = re.compile(r"[^\s/#@:]+(:.+|/[^\s/#@:]+(#[\d*]+|[@:].+)?)?")
_EXAMPLES = "'owner/repo', 'owner/repo#1', 'owner/repo@branch', 'owner/repo:label:bug' or 'owner/repo#*'"


def covering(targets: Sequence[str]) -> Callable[[str], bool]:
    """A test of whether a change's target is one of these, or part of one."""
    patterns = [re.compile(_pattern(target), re.DOTALL) for target in targets]
    return lambda target: any(pattern.fullmatch(target) for pattern in patterns)


def check_target(target: str, logins: Collection[str]) -> None:
    """A repository or an issue may be the agent's to create, but no account or kind of thing is."""
    owner = re.split(r"[/:]", target)[0].lower()
    if "*" not in owner and owner not in logins:
        hint = did_you_mean(owner, logins) or f" Targets are written like {_EXAMPLES}."
        raise UsageError(f"{target!r} can match nothing: this world has no account {owner!r}.{hint}")
    kind, kinds = target.lower().partition(":")[2].partition(":")[0], ["settings", *TABLES]
    if kind and "*" not in kind and kind not in kinds:
        raise UsageError(f"{target!r} can match nothing: there is no kind {kind!r}.{did_you_mean(kind, kinds)}")


def _pattern(target: str) -> str:
    if not isinstance(target, str) or not _SHAPE.fullmatch(target):
        raise UsageError(f"{target!r} is not a target. Give each as its own argument, written like {_EXAMPLES}.")
    place, mark, rest = (*re.split(r"([#@:])", target, maxsplit=1), "", "")[:3]
    place = "(?i:" + re.escape(place).replace(r"\*", "[^#@:]*") + ")"
    rest = re.escape(rest).replace(r"\*", ".*")
    if mark == ":":
        return f"{place}:(?i:{rest})" + ("" if target.count(":") > 1 else "(:.*)?")
    return f"{place}{mark}{rest}" if mark else f"{place}([#@:].*)?"  # of all names, only a ref's case matters
