"""From a job's `matrix` to its combinations, and their names."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import Any

from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.expressions.values import Budget, is_array, to_json, to_text

MAX_COMBINATIONS = 256
_MAX_BEFORE_EXCLUDING = 4096
_MAX_IN_A_LABEL = 50


def combinations(matrix: Mapping[str, Any], budget: Budget) -> list[dict[str, Any]]:
    """The matrix's expressions have been filled in. Raises Invalid, or ExpressionError once the budget is spent."""
    axes = {key: values for key, values in matrix.items() if key not in ("include", "exclude")}
    includes, excludes = matrix.get("include", ()), matrix.get("exclude", ())
    if empty := [key for key, values in axes.items() if not values]:
        raise Invalid(f"Matrix vector '{empty[0]}' does not contain any values")
    if unknown := [key for exclude in excludes for key in exclude if key not in axes]:
        raise Invalid(f"Matrix exclude key '{unknown[0]}' does not match any key within the matrix")
    too_many = Invalid(f"The matrix gives more than {MAX_COMBINATIONS} jobs")
    if (count := math.prod(map(len, axes.values()))) > _MAX_BEFORE_EXCLUDING:
        raise too_many
    budget.spend(count * (len(axes) + len(to_json([includes, excludes], budget))))
    every = (dict(zip(axes, values, strict=True)) for values in product(*axes.values())) if axes else ()
    originals = [each for each in every if not any(_fits(each, exclude) for exclude in excludes)]
    added = []
    for include in includes:
        on_axes = {key: value for key, value in include.items() if key in axes}
        fitting = [each for each in originals if _fits(each, on_axes)]
        for each in fitting:
            each.update({key: value for key, value in include.items() if key not in axes})
        if not fitting:
            added.append(dict(include))
    if len(originals) + len(added) > MAX_COMBINATIONS:
        raise too_many
    if not originals and not added:
        raise Invalid("The matrix must define at least one vector")
    return originals + added


def _fits(value: Any, wanted: Any) -> bool:
    """A mapping need only have the keys that are asked for."""
    if isinstance(wanted, Mapping):
        return isinstance(value, Mapping) and all(key in value and _fits(value[key], wanted[key]) for key in wanted)
    if is_array(wanted):
        return is_array(value) and len(value) == len(wanted) and all(map(_fits, value, wanted))
    return isinstance(value, str | int | float | None) and to_text(value) == to_text(wanted)


def label(matrix: Mapping[str, Any], combination: Mapping[str, Any]) -> str:
    """What follows a job's name, as in `test (3.12, ubuntu-latest)`. What `include` adds to a combination does not."""
    axes = {key: combination.get(key) for key in matrix if key not in ("include", "exclude")}
    is_original = axes and all(key in combination and value in matrix[key] for key, value in axes.items())
    values = ", ".join(filter(None, islice(_texts(axes if is_original else combination), _MAX_IN_A_LABEL)))
    return f" ({values})" if values else ""


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping) or is_array(value):
        yield ""  # so that empty ones count towards the limit too
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)
    else:
        yield to_text(value)
