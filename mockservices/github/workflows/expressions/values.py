"""The values of expressions, which are JSON's, and how they convert and compare. An array is a list or a tuple."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

MAX_JSON_DEPTH = 50
STEP = 50  # what handling one value costs, beside one for each character

_DECIMAL = re.compile(r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|Infinity)").fullmatch
_WITH_BASE = re.compile(r"0(?:[xX][0-9a-fA-F]{1,200}|[oO][0-7]{1,200}|[bB][01]{1,200})").fullmatch


class ExpressionError(Exception):
    """A mistake of whoever wrote the expression."""


class Budget:
    """Bounds time and memory: a few nested calls of `format` or `toJSON` could fill any machine."""

    def __init__(self, characters: int = 10_000_000) -> None:
        self.left = characters

    def spend(self, characters: int) -> None:
        self.left -= characters
        if self.left < 0:
            raise ExpressionError("The maximum allowed memory size was exceeded")


def is_array(value: Any) -> bool:
    return isinstance(value, list | tuple)


def is_primitive(value: Any) -> bool:
    return value is None or isinstance(value, str | int | float)


def is_truthy(value: Any) -> bool:
    return not is_primitive(value) or (bool(value) and value == value)  # NaN differs from itself


def to_number(value: Any) -> float:
    if isinstance(value, str):
        text = value.strip()
        return float(text) if _DECIMAL(text) else float(int(text, 0)) if _WITH_BASE(text) else math.nan if text else 0
    return float(value or 0) if is_primitive(value) else math.nan


def plain_number(number: float) -> int | float:
    """A whole number as an int, where that loses nothing."""
    return int(number) if abs(number) <= 2**53 and number == int(number) else number


def to_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return _number_text(round(float(value), 15))
    return "Array" if is_array(value) else "Object"


def _number_text(number: float) -> str:
    """As JavaScript writes it."""
    if not math.isfinite(number):
        return json.dumps(number)
    digits = Decimal(repr(number)).normalize()
    return "0" if not number else format(digits, "f" if 1e-6 <= abs(number) < 1e21 else "e")


def folded(text: str) -> str:
    """For comparing without case. GitHub keeps the dotless i apart from i."""
    return "\u0131".join(part.upper() for part in text.split("\u0131")) if "\u0131" in text else text.upper()


def compare(left: Any, right: Any) -> int | None:
    """-1, 0 or 1, or None for values that have no order, such as NaN or two different objects."""
    if not is_primitive(left) or not is_primitive(right):
        return 0 if left is right else None
    if isinstance(left, str) and isinstance(right, str):
        left, right = folded(left), folded(right)
    else:
        left, right = to_number(left), to_number(right)
    return 0 if left == right else -1 if left < right else 1 if left > right else None


def to_json(value: Any, budget: Budget | None = None) -> str:
    budget = budget or Budget()
    pieces = []
    for piece in _json_pieces(value, "\n"):
        budget.spend(STEP + len(piece))
        pieces.append(piece)
    return "".join(pieces)


def _json_pieces(value: Any, margin: str) -> Iterator[str]:
    if isinstance(value, float):
        yield _number_text(value) if math.isfinite(value) else "null"
    elif is_primitive(value):
        yield json.dumps(value, ensure_ascii=False)
    else:
        is_object = isinstance(value, Mapping)
        opening, closing = "{}" if is_object else "[]"
        for position, item in enumerate(value):
            key = f"{json.dumps(item, ensure_ascii=False)}: " if is_object else ""
            yield f"{',' if position else opening}{margin}  {key}"
            yield from _json_pieces(value[item] if is_object else item, margin + "  ")
        yield margin + closing if value else opening + closing


def from_json(text: str, budget: Budget) -> Any:
    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is not JSON")

    def cleaned(value: Any, depth: int) -> Any:
        budget.spend(STEP)
        if depth > MAX_JSON_DEPTH:
            raise RecursionError
        if isinstance(value, dict):
            return {cleaned(key, depth): cleaned(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [cleaned(item, depth + 1) for item in value]
        if isinstance(value, str):
            return value.encode(errors="replace").decode()  # half of a surrogate pair could not be stored
        return plain_number(value) if isinstance(value, float) else value

    try:
        return cleaned(json.loads(text, parse_int=float, parse_constant=refuse), 0)
    except ValueError as error:
        raise ExpressionError(f"Error parsing fromJson: {error}") from None
    except RecursionError:
        raise ExpressionError(f"Error parsing fromJson: it is nested more than {MAX_JSON_DEPTH} deep") from None
