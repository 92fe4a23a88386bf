"""The kinds of value in a seed, each with the spellings that it accepts."""

import math
import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from mockservices.github.gitstore import ref_names
from mockservices.seed.dates import parse_seed_moment
from mockservices.seed.readers.text import Bare

T = TypeVar("T")
_JSON_WORDS = {"true": True, "false": False, "null": None, "": None}


class Spec(BaseModel):
    """The base of every seed model: frozen, closed to unknown keys, and an empty value means the default."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        coerce_numbers_to_str=True,
        serialize_by_alias=True,
        allow_inf_nan=False,
    )

    shorthand: ClassVar[str | None] = None  # the key that plain text stands for, as in `labels: [bug]`

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: object) -> object:
        if isinstance(data, Mapping):
            return {key: value for key, value in data.items() if value is not None}
        if cls.shorthand and isinstance(data, str):
            return {cls.shorthand: data}
        return data


def _as_list(value: object) -> object:
    if value is None or value == "":
        return ()
    return (value,) if isinstance(value, str | int | Mapping | BaseModel) else value


def _as_name_list(value: object) -> object:
    if isinstance(value, str) and "," in value:
        raise ValueError(
            f"{value!r} could be one name or several. Write [{value}] for several, or [{value!r}] for one."
        )
    return _as_list(value)


def _as_choice(value: object) -> object:
    return value.strip().lower().replace(" ", "_").replace("-", "_") if isinstance(value, str) else value


def _as_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"expected a whole number, not {value}.")
    return value.strip().removeprefix("#") if isinstance(value, str) else value


def _as_color(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#?[0-9a-fA-F]{6}", value.strip()):
        raise ValueError(f"{value!r} is not a colour. Write six hex digits as text, such as 'd73a4a'.")
    return value.strip().removeprefix("#").lower()


def _as_json(value: object) -> object:
    if isinstance(value, Bare):
        if value.lower() in _JSON_WORDS:
            return _JSON_WORDS[value.lower()]
        if not re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?", value):
            return str(value)
        value = int(value) if value.lstrip("-").isdigit() else float(value)
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, date):
        return value.isoformat()
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise ValueError(f"JSON cannot hold {value!r}.")


def _as_change(value: object) -> object:
    if isinstance(value, Bare) and not value:
        raise ValueError('has no value. Write "" for an empty file, or null to delete it.')
    return value


def _not_blank(text: str) -> str:
    if not (text := text.strip()):
        raise ValueError("cannot be empty.")
    return text


def shaped(pattern: str, what: str, tidy: Callable[[str], str] = str.strip) -> AfterValidator:
    """Accept only text that matches `pattern` once tidied. `what` completes "... is not"."""
    return _passing(lambda text: re.fullmatch(pattern, text), what, tidy)


def _passing(test: Callable[[str], object], what: str, tidy: Callable[[str], str] = str.strip) -> AfterValidator:
    def check(text: str) -> str:
        if not test(tidied := tidy(text)):
            raise ValueError(f"{text!r} is not {what}.")
        return tidied

    return AfterValidator(check)


def _is_head(text: str) -> bool:
    return ref_names.is_valid_short(re.sub(rf"^{_LOGIN}:", "", text))


_LOGIN = r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}"
_FILE = r"(?!(?:.*/)?(?:\.|\.\.|\.[gG][iI][tT])(?:/|$))[^/\x00\n]+(?:/[^/\x00\n]+)*"

Many = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
Names = Annotated[tuple[T, ...], BeforeValidator(_as_name_list)]
Choice = Annotated[T, BeforeValidator(_as_choice)]
Moment = Annotated[datetime, BeforeValidator(parse_seed_moment)]
Number = Annotated[int, Field(ge=1, le=2**31 - 1), BeforeValidator(_as_number)]
Count = Annotated[int, Field(ge=0), BeforeValidator(_as_number)]
Color = Annotated[str, BeforeValidator(_as_color)]
FileChange = Annotated[str | None, BeforeValidator(_as_change)]
Json = Annotated[Any, BeforeValidator(_as_json)]
Name = Annotated[str, AfterValidator(_not_blank)]
Login = Annotated[
    str,
    shaped(rf"{_LOGIN}(\[bot\])?", "a login: up to 39 letters, digits and hyphens", lambda t: t.strip().lstrip("@")),
]
RepoName = Annotated[str, shaped(rf"{_LOGIN}/(?!\.\.?$|.*\.git$)[A-Za-z0-9._-]{{1,100}}", "of the form OWNER/NAME")]
RefName = Annotated[str, _passing(ref_names.is_valid_short, "a name that git allows for a branch or tag")]
HeadName = Annotated[str, _passing(_is_head, "of the form BRANCH or OWNER:BRANCH")]
FilePath = Annotated[
    str, shaped(_FILE, "a relative file path with no '..' or '.git' in it", lambda text: text.removeprefix("./"))
]
EnvName = Annotated[str, shaped(r"[A-Za-z_][A-Za-z0-9_]*", "a variable name: letters, digits and underscores")]
