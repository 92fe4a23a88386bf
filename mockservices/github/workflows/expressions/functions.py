"""The functions that need nothing but their arguments."""

import re
from collections.abc import Callable
from typing import Any

from mockservices.github.workflows.expressions.values import (
    STEP,
    Budget,
    ExpressionError,
    compare,
    folded,
    from_json,
    is_array,
    is_primitive,
    to_json,
    to_text,
)

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([0-9]{1,3})\}|[{}]")


def _contains(budget: Budget, whole: Any, part: Any) -> bool:
    if is_array(whole):
        size = STEP + len(to_text(part))
        budget.spend(sum(size + (len(item) if isinstance(item, str) else 0) for item in whole))
        return any(compare(item, part) == 0 for item in whole)
    return is_primitive(whole) and is_primitive(part) and to_text(part).lower() in to_text(whole).lower()


def _at_an_end(test: Callable[[str, str], bool]) -> Callable[..., bool]:
    return lambda _, whole, part: (
        is_primitive(whole) and is_primitive(part) and test(folded(to_text(whole)), folded(to_text(part)))
    )


def _format(budget: Budget, pattern: Any, *values: Any) -> str:
    def filled(found: re.Match[str]) -> str:
        if len(found[0]) == 1:
            raise ExpressionError(f"The following format string is invalid: {pattern}")
        if found[1] and int(found[1]) >= len(values):
            raise ExpressionError(
                f"The following format string references more arguments than were supplied: {pattern}"
            )
        text = to_text(values[int(found[1])]) if found[1] else found[0][0]
        budget.spend(STEP + len(text))
        return text

    return _PLACEHOLDER.sub(filled, to_text(pattern))


def _join(budget: Budget, items: Any, separator: Any = ",") -> str:
    if not is_array(items):
        return to_text(items) if is_primitive(items) else ""
    between = to_text(separator) if is_primitive(separator) else ","
    budget.spend((STEP + len(between)) * len(items))
    texts = [to_text(item) for item in items]
    budget.spend(sum(map(len, texts)))
    return between.join(texts)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "contains": _contains,
    "startswith": _at_an_end(str.startswith),
    "endswith": _at_an_end(str.endswith),
    "format": _format,
    "join": _join,
    "tojson": lambda budget, value: to_json(value, budget),
    "fromjson": lambda budget, text: from_json(to_text(text), budget),
}
