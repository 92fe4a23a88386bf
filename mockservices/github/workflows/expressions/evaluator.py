"""Gives expressions their values."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from mockservices.github.workflows.expressions.functions import FUNCTIONS
from mockservices.github.workflows.expressions.syntax import (
    STATUS_FUNCTIONS,
    Node,
    nodes_in,
    parse,
    parse_condition,
    parse_template,
)
from mockservices.github.workflows.expressions.values import (
    STEP,
    Budget,
    ExpressionError,
    compare,
    is_array,
    is_primitive,
    is_truthy,
    to_number,
    to_text,
)

_ORDERS = {"==": (0,), "!=": (-1, 1, None), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class Status(NamedTuple):
    """What `success()`, `failure()` and `cancelled()` give."""

    success: bool = True
    failure: bool = False
    cancelled: bool = False


class _Filtered(list[Any]):
    """What `.*` gives. An index applies to each of its items."""


class Evaluator:
    """`contexts` has names in lower case. Each method raises ExpressionError for a mistake in what it is given.

    All that one evaluator does comes out of one budget, so make a new one for each step.
    """

    def __init__(
        self,
        contexts: Mapping[str, Any],
        *,
        status: Status | None = None,
        hash_files: Callable[[Sequence[str]], str] | None = None,
        budget: Budget | None = None,
    ) -> None:
        self._contexts = contexts
        self._status = status or Status()
        self._hash_files = hash_files
        self._budget = budget or Budget()

    def evaluate(self, expression: str) -> Any:
        """The value of an expression that is written without `${{ }}`."""
        return self._value(parse(expression))

    def text(self, template: Any) -> str:
        """A text with each `${{ }}` filled in. Another scalar, as YAML gives for `3` or `true`, becomes text."""
        return to_text(self.expand(template))

    def expand(self, template: Any) -> Any:
        """Fill in all texts within a JSON value, keys too. A text that is just one expression keeps that one's type."""
        self._budget.spend(STEP)
        if isinstance(template, Mapping):
            return {self.text(key): self.expand(item) for key, item in template.items()}
        if is_array(template):
            return [self.expand(item) for item in template]
        if not isinstance(template, str):
            return template
        self._budget.spend(len(template) * (10 if "${{" in template else 1))
        return self._joined(parse_template(template))

    def condition(self, condition: Any) -> bool:
        """An `if`, or None for none. Unless it calls a status function, it also needs `success()`."""
        self._budget.spend(10 * len(to_text(condition)))
        pieces = parse_condition(to_text(condition))
        asks_status = any(node.kind == "call" and node.value in STATUS_FUNCTIONS for node in nodes_in(pieces))
        return (asks_status or self._status.success) and is_truthy(self._joined(pieces))

    def _joined(self, pieces: list[str | Node]) -> Any:
        values = [self._value(piece) if isinstance(piece, Node) else piece for piece in pieces]
        return values[0] if len(values) == 1 else "".join(map(to_text, values))

    def _value(self, node: Node) -> Any:
        value = self._unmetered(node)
        self._budget.spend(STEP + (len(value) if isinstance(value, str) else 0))
        return value

    def _unmetered(self, node: Node) -> Any:
        kind, operands = node.kind, node.operands
        if kind == "literal":
            return node.value
        if kind == "context":
            if node.value.lower() not in self._contexts:
                raise ExpressionError(f"Unrecognized named-value: '{node.value}'")
            return self._contexts[node.value.lower()]
        if kind == "call":
            return self._call(node.value, operands)
        if kind in ("&&", "||"):
            for operand in operands:
                if is_truthy(value := self._value(operand)) == (kind == "||"):
                    break
            return value
        first = self._value(operands[0])
        if kind == "!":
            return not is_truthy(first)
        if kind in _ORDERS:
            return compare(first, self._value(operands[1])) in _ORDERS[kind]
        holders = first if isinstance(first, _Filtered) else [first]
        if kind == "star":
            return _Filtered(item for holder in holders for item in self._items(holder))
        key = self._value(operands[1])
        found = _Filtered(item for holder in holders for item in self._member(holder, key))
        return found if isinstance(first, _Filtered) else next(iter(found), None)

    def _items(self, holder: Any) -> list[Any]:
        items = list(holder.values() if isinstance(holder, Mapping) else holder if is_array(holder) else ())
        self._budget.spend(STEP * (1 + len(items)))
        return items

    def _member(self, holder: Any, key: Any) -> list[Any]:
        """The one member with this key, or none. Names have no case."""
        self._budget.spend(STEP + (len(key) if isinstance(key, str) else 0))
        if isinstance(holder, Mapping) and is_primitive(key):
            if (name := to_text(key)) in holder:
                return [holder[name]]
            self._budget.spend(sum(map(len, holder)) + 5 * len(holder))
            name = name.lower()
            return [item for other, item in holder.items() if other.lower() == name][:1]
        if is_array(holder) and 0 <= (position := to_number(key)) < len(holder):
            return [holder[math.floor(position)]]
        return []

    def _call(self, name: str, operands: tuple[Node, ...]) -> Any:
        if name in STATUS_FUNCTIONS:
            return name == "always" or getattr(self._status, name)
        if name == "case":
            for test, result in zip(operands[:-1:2], operands[1::2], strict=True):
                if not isinstance(holds := self._value(test), bool):
                    raise ExpressionError("case predicate must evaluate to a boolean value")
                if holds:
                    return self._value(result)
            return self._value(operands[-1])
        arguments = [self._value(operand) for operand in operands]
        if name != "hashfiles":
            return FUNCTIONS[name](self._budget, *arguments)
        if self._hash_files is None:
            raise ExpressionError("Unrecognized function: 'hashFiles'")
        return self._hash_files([to_text(argument) for argument in arguments])
