"""The few pieces from which the schemas of workflows and actions are put together.

A shape takes a value and where it is, and returns it tidied, or raises Invalid. The same shape checks a value as it is
written, and again once its expressions are filled in.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mockservices.github.workflows import expressions
from mockservices.github.workflows.documents import Invalid, Place
from mockservices.github.workflows.expressions import ExpressionError, to_text
from mockservices.github.workflows.expressions.syntax import parse_template


class At(NamedTuple):
    place: Place = ()
    names: frozenset[str] | None = None  # what expressions may use here. None where they are only text
    is_expanded: bool = False

    def inside(self, key: str | int) -> "At":
        return At((*self.place, key), self.names, self.is_expanded)


Shape = Callable[[Any, At], Any]


def checked(shape: Shape, value: Any, at: At) -> Any:
    if at.names is not None and isinstance(value, str) and "${{" in value:
        try:
            expressions.check(value, at.names)
        except ExpressionError as error:
            raise Invalid(str(error), at.place) from None
        if len(parse_template(value)) == 1:  # it can give any type
            return value
    return shape(value, at)


def expanded(shape: Shape, value: Any) -> Any:
    """Check what expressions gave."""
    return shape(value, At(is_expanded=True))


def unexpected(value: Any, at: At) -> Invalid:
    if isinstance(value, Mapping | list | tuple):
        return Invalid(f"A {'mapping' if isinstance(value, Mapping) else 'sequence'} was not expected", at.place)
    return Invalid(f"Unexpected value '{to_text(value)[:200]}'", at.place)


def using(names: str, shape: Shape) -> Shape:
    """Expressions are allowed from here down, with these contexts and functions."""
    allowed = frozenset(names.split())
    return lambda value, at: checked(shape, value, at if at.is_expanded else At(at.place, allowed))


def condition(names: str) -> Shape:
    def check(value: Any, at: At) -> str:
        try:
            expressions.check_condition(text(value, at), names.split())
        except ExpressionError as error:
            raise Invalid(str(error), at.place) from None
        return to_text(value)

    return check


def _where(test: Callable[[Any], bool]) -> Shape:
    def check(value: Any, at: At) -> Any:
        if not test(value):
            raise unexpected(value, at)
        return value

    return check


scalar = _where(lambda value: value is None or isinstance(value, str | int | float))
boolean = _where(lambda value: isinstance(value, bool))
number = _where(lambda value: type(value) in (int, float) and abs(value) < 1e15)


def text(value: Any, at: At) -> str:
    return to_text(scalar(value, at))


def word(value: Any, at: At) -> str:
    """A text that is not empty."""
    if not text(value, at):
        raise unexpected(value, at)
    return to_text(value)


def choice(words: str) -> Shape:
    return _where(lambda value: value in words.split())


def anything(value: Any, at: At) -> Any:
    return either(scalar, table(anything), sequence(anything))(value, at)


def sequence(item: Shape) -> Shape:
    def check(value: Any, at: At) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise unexpected(value, at)
        return [checked(item, each, at.inside(position)) for position, each in enumerate(value)]

    return check


def some(item: Shape) -> Shape:
    """One or a list of them. It gives a list."""
    return lambda value, at: sequence(item)(value if isinstance(value, list | tuple) else [value], at)


def record(fields: Mapping[str, Shape], required: str = "", others: Shape | None = None) -> Shape:
    def check(value: Any, at: At) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise unexpected(value, at)
        tidied = {}
        for key, item in value.items():
            if (shape := fields.get(key, others)) is None:
                raise unexpected(key, at.inside(key))
            tidied[checked(word, key, at.inside(key))] = checked(shape, item, at.inside(key))
        if missing := [key for key in required.split() if key not in value]:
            raise Invalid(f"Required property is missing: {missing[0]}", at.place)
        return tidied

    return check


def table(item: Shape) -> Shape:
    """A mapping with any keys."""
    return record({}, others=item)


def or_empty(shape: Shape) -> Shape:
    """For a key that may stand alone, as `push:` does."""
    return lambda value, at: shape({} if value is None else value, at)


def either(for_scalar: Shape, for_mapping: Shape, for_sequence: Shape | None = None) -> Shape:
    def check(value: Any, at: At) -> Any:
        if isinstance(value, Mapping):
            return for_mapping(value, at)
        return (for_sequence if for_sequence and isinstance(value, list | tuple) else for_scalar)(value, at)

    return check


def tested(shape: Shape, test: Callable[[Any], object]) -> Shape:
    """`test` raises ValueError for what fits the shape and is still wrong."""

    def check(value: Any, at: At) -> Any:
        tidied = shape(value, at)
        try:
            test(tidied)
        except ValueError as error:
            raise Invalid(str(error), at.place) from None
        return tidied

    return check
