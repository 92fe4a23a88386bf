"""Short, harmless phrases for what a client did. Whatever an agent wrote passes through `harmless` or `quoted`."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mockservices.evidence.entries import Action, Request

MOST_NUMBERS = 8
_SHA_KEYS = ("sha", "before", "after")
# Controls move a terminal's cursor, and the marks of direction reorder what a reader sees.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str, keep: str = "") -> str:
    """With each control character spelt out, except those in `keep`."""
    return _CONTROLS.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def harmless_lines(text: str) -> list[str]:
    return harmless(text.replace("\r\n", "\n").removesuffix("\n"), keep="\n\t").split("\n")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}... ({len(text) - most:,} more characters)"


def quoted(value: Any, most: int = 80) -> str:
    """On one line, as JSON spells it."""
    text = json.dumps(value, ensure_ascii=False)
    return harmless(text if len(text) <= most else text[:most] + ('..."' if isinstance(value, str) else "..."))


def short_sha(key: str, value: Any) -> Any:
    return value[:7] if key.endswith(_SHA_KEYS) and isinstance(value, str) and len(value) == 40 else value


def pairs(data: Mapping[str, Any], most: int = 80) -> str:
    return " ".join(f"{harmless(key)}={quoted(value, most)}" for key, value in data.items())


def who(login: str | None, origin: str) -> str:
    """`dana` for a client, and `kim (person)` for any other origin."""
    return harmless(" ".join(filter(None, (login, "" if origin == "client" else f"({origin})"))))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def tally(requests: Sequence[Request]) -> str:
    outcomes = Counter(request.outcome for request in requests if request.outcome != "ok")
    detail = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
    return counted(len(requests), "request") + (f" ({detail})" if detail else "")


def request_line(request: Request, most: int = 200) -> str:
    place = request.path if request.site is None else f"{request.site}:{request.path}"
    operation = f" {shortened(request.operation, most)}" if request.operation else ""
    return harmless(f"{request.method} {shortened(place, most)}{operation}")


@dataclass(slots=True)
class ActionGroup:
    """Actions of one request that differ only in their issue's number."""

    action: Action
    numbers: list[int]

    @property
    def subject(self) -> str:
        shown = ", ".join(f"#{number}" for number in self.numbers[:MOST_NUMBERS])
        more = f" and {len(self.numbers) - MOST_NUMBERS} more" if len(self.numbers) > MOST_NUMBERS else ""
        return harmless(f"{self.action.repo or ''}{shown}{more}")

    @property
    def details(self) -> dict[str, Any]:
        """Without ids and empty values."""
        return {
            key: short_sha(key, value)
            for key, value in self.action.data.items()
            if key != "id" and value not in (None, "", (), {})
        }


def grouped_actions(actions: Iterable[Action]) -> list[ActionGroup]:
    found: dict[object, ActionGroup] = {}
    for action in actions:
        key = (action.name, action.ok, action.actor, action.origin, action.repo, action.data, action.number is None)
        group = found.setdefault(key, ActionGroup(action, []))
        if action.number is not None:
            group.numbers.append(action.number)
    return list(found.values())
