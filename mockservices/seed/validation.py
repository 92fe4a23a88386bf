"""Plain data to models, with pydantic's errors put in a seed writer's words."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from mockservices.common.suggest import did_you_mean
from mockservices.seed.mistakes import Mistake
from mockservices.seed.readers.text import KeyPath
from mockservices.seed.values import Spec

S = TypeVar("S", bound=Spec)

STAND_IN = "unreadable-"  # starts each value that replaces a bad one, so that the other checks can still run
_REPAIR_ROUNDS = 5
_EXPECTED = {
    "string_type": "text",
    "path_type": "a path",
    "tuple_type": "a list",
    "dict_type": "keys and values",
    "model_type": "keys and values",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
}
_SYNONYMS = {  # what other tools call our keys
    "user": "author",
    "creator": "author",
    "description": "body",
    "text": "body",
    "repositories": "repos",
    "organizations": "orgs",
    "organisations": "orgs",
    "pull_requests": "pulls",
    "prs": "pulls",
    "branch": "head",
    "id": "number",
    "date": "created_at",
    "name": "login",
    "merged": "state",
    "closed": "state",
}


def validate(model: type[S], data: Mapping[str, Any]) -> tuple[S | None, list[Mistake]]:
    """Return the model and the mistakes. With mistakes, the model is what could be saved, for further checks only."""
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        details = _details(error)
    mistakes = [Mistake(_path(detail), _message(model, detail)) for detail in details]
    repaired = _copy(data)
    for _ in range(_REPAIR_ROUNDS):
        for count, detail in enumerate(details):
            _repair(model, repaired, detail, f"{STAND_IN}{count}")
        try:
            return model.model_validate(repaired), mistakes
        except ValidationError as error:
            details = _details(error)
    return None, mistakes


def _details(error: ValidationError) -> list[ErrorDetails]:
    return [detail for detail in error.errors(include_url=False) if detail["type"] != "default_factory_not_called"]


def _path(detail: ErrorDetails) -> KeyPath:
    return tuple(step for step in detail["loc"] if step != "[key]")


def _message(model: type[Spec], detail: ErrorDetails) -> str:
    kind, value, path = detail["type"], detail["input"], _path(detail)
    if kind == "extra_forbidden":
        return f"unknown key. {_advice(_model_at(model, path[:-1]), str(path[-1]))}"
    if kind == "missing":
        return "is required, and is missing or empty."
    if kind == "value_error":
        return str(detail["ctx"]["error"])
    if kind == "literal_error":
        expected = detail["ctx"]["expected"]
        return f"{value!r} is not {expected}.{did_you_mean(str(value), expected.split(chr(39))[1::2])}"
    if kind not in _EXPECTED:
        return f"{detail['msg'].replace('Input should', 'must')}, not {value!r}."
    if isinstance(value, Mapping | list):
        advice = " If it is text, put it in quotes." if kind == "string_type" else ""
        return f"expected {_EXPECTED[kind]}, not {'a list' if isinstance(value, list) else 'keys and values'}.{advice}"
    return f"expected {_EXPECTED[kind]}, not {'an empty value' if value is None else repr(value)}."


def _specs_in(annotation: object) -> Iterator[type[Spec]]:
    if isinstance(annotation, type) and issubclass(annotation, Spec):
        yield annotation
    for argument in get_args(annotation):
        yield from _specs_in(argument)


def _model_at(model: type[Spec], path: KeyPath) -> type[Spec]:
    steps = iter(path)
    for step in steps:
        annotation = next(field for name, field in model.model_fields.items() if step in (name, field.alias)).annotation
        if get_origin(annotation) in (tuple, dict):  # so an index or a name comes next
            next(steps, None)
        model = next(_specs_in(annotation))
    return model


def _keys_of(model: type[Spec]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in model.model_fields.items())


@lru_cache(maxsize=1024)
def _advice(model: type[Spec], wrong: str) -> str:
    if nearest := _nearest_key(wrong, _keys_of(model)):
        return f"Did you mean {nearest!r}?"
    homes = list(_homes(model, wrong))
    if len(homes) == 1:
        return f"It belongs under {homes[0]}."
    return f"Use one of: {', '.join(_keys_of(model))}."


def _homes(model: type[Spec], key: str) -> Iterator[str]:
    """Yield each place further in where `key` is valid."""
    for name, field in model.model_fields.items():
        for inner in _specs_in(field.annotation):
            yield from [name] if key in _keys_of(inner) else (f"{name}.{home}" for home in _homes(inner, key))


@lru_cache(maxsize=1024)
def _nearest_key(wrong: str, keys: tuple[str, ...]) -> str | None:
    import difflib

    wrong = wrong.lower()
    if _SYNONYMS.get(wrong) in keys and wrong not in keys:
        return _SYNONYMS[wrong]
    return next(iter(difflib.get_close_matches(wrong, keys, n=1)), None)


def _copy(data: Any) -> Any:
    """Copy deeply, giving each use of an alias its own value."""
    if isinstance(data, Mapping):
        return {key: _copy(value) for key, value in data.items()}
    return [_copy(item) for item in data] if isinstance(data, list | tuple) else data


def _repair(model: type[Spec], data: Any, detail: ErrorDetails, stand_in: str) -> None:
    """Take out one bad value. Lists keep their length, so that later mistakes are found at their true paths."""
    path = _path(detail)
    holder, key, value = data, path[0], data
    for step in path:
        if isinstance(value, dict) and isinstance(step, str):
            holder, key, value = value, step, value.get(step)
        elif isinstance(value, list) and isinstance(step, int):
            holder, key, value = value, step, value[step]
    if detail["type"] == "missing" or isinstance(holder, list):
        stand_in = f"{stand_in}/repo" if "repos" in path[-3:] else stand_in
        stand_in = f"/{stand_in}" if "routes" in path else stand_in
        holder[key] = {} if isinstance(value, str) and STAND_IN in value else stand_in
        return
    holder.pop(key, None)
    if detail["type"] == "extra_forbidden" and (
        nearest := _nearest_key(str(key), _keys_of(_model_at(model, path[:-1])))
    ):
        holder.setdefault(nearest, value)
