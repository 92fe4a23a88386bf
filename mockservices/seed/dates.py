"""Dates as people type them. Whatever could mean two things is refused."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {form: n for n, name in enumerate(_MONTHS.split(), 1) for form in (name, name[:3])} | {"sept": 9}
_TIME = re.compile(
    r"(?:,? (?:at )?|t)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?)?(?: (?P<zone>[a-z]+))?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)")
_DAY_FIRST = re.compile(r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?P<month>[a-z]+)\.?,?[ -](?P<year>\d{4})")
_MONTH_FIRST = re.compile(r"(?P<month>[a-z]+)\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})")
_UNIT_SECONDS = {
    "second": 1,
    "minute": 60,
    "hour": 3600,
    "day": 86400,
    "week": 7 * 86400,
    "month": 30 * 86400,
    "year": 365 * 86400,
}
_AMOUNT = re.compile(rf"(\d{{1,9}}(?:\.\d+)?|an?) ({'|'.join(_UNIT_SECONDS)})s?")
_AMOUNTS = rf"{_AMOUNT.pattern}(?: (?:and )?{_AMOUNT.pattern})*"
_OFFSET = re.compile(rf"(?P<past>{_AMOUNTS}) ago|in (?P<future>{_AMOUNTS})")
_OFFSET_WORDS = {"now": "0 days ago", "today": "0 days ago", "yesterday": "1 day ago", "tomorrow": "in 1 day"}
_ADVICE = "Write it as 2026-04-01 or 2026-04-01T09:30:00Z."


def parse_moment(value: object) -> datetime:
    """Return a UTC time in whole seconds. No time means midnight, and no zone means UTC."""
    if isinstance(value, datetime):
        moment = value
    elif isinstance(value, date):
        moment = datetime(value.year, value.month, value.day)
    elif isinstance(value, str):
        try:
            moment = datetime.fromisoformat(value)
        except ValueError:
            moment = _parse_loosely(value)
    else:
        raise ValueError(f"{value!r} is not a date. {_ADVICE}")
    if not 1970 <= moment.year < 9000:  # git cannot date a commit before 1970
        raise ValueError(f"'{value}' is outside the years 1970 to 8999.")
    moment = moment.replace(tzinfo=UTC) if moment.tzinfo is None else moment.astimezone(UTC)
    return moment.replace(microsecond=0) if moment.microsecond else moment


@dataclass(frozen=True, slots=True)
class Calendar:
    """How the dates of the seeds that are being read are placed in time."""

    present: datetime  # what "3 days ago" counts back from
    shift: timedelta = timedelta()  # added to every other date

    @classmethod
    def of(cls, clocks: Iterable[object], *, move_to_now: bool) -> "Calendar":
        """`clocks` are the seeds' values of `clock`. A wrong one is reported when its seed is checked."""
        now = datetime.now(UTC).replace(microsecond=0)
        for value in clocks:
            with suppress(ValueError):
                clock = parse_moment(value)
                return cls(now, now - clock) if move_to_now else cls(clock)
        return cls(now)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _CALENDAR.set(self)
        try:
            yield
        finally:
            _CALENDAR.reset(token)


_CALENDAR: ContextVar[Calendar | None] = ContextVar("calendar", default=None)


def parse_seed_moment(value: object) -> datetime:
    """As `parse_moment`, by the calendar in use. It may also be relative."""
    calendar = _CALENDAR.get() or Calendar.of((), move_to_now=False)
    offset = _parse_offset(value) if isinstance(value, str) and "-" not in value else None
    if offset is None and not calendar.shift:
        return parse_moment(value)
    try:
        return parse_moment(parse_moment(value) + calendar.shift if offset is None else calendar.present + offset)
    except OverflowError:
        raise ValueError(f"'{value}' is outside the years 1970 to 8999.") from None


def parse_clock(value: object) -> datetime | None:
    """`now` is the real time, as is no clock at all."""
    if isinstance(value, str) and (offset := _parse_offset(value)) is not None:
        if offset:
            raise ValueError(f"{value!r} is relative, and other dates count from the clock. Write a date, or `now`.")
        return None
    return parse_seed_moment(value)


def _parse_offset(typed: str) -> timedelta | None:
    text = " ".join(typed.lower().replace(",", " ").split())
    text = _OFFSET_WORDS.get(text, text)
    match = _OFFSET.fullmatch(text)
    if match is None:
        return None
    amounts = _AMOUNT.findall(match["past"] or match["future"])
    seconds = sum((1 if count in ("a", "an") else float(count)) * _UNIT_SECONDS[unit] for count, unit in amounts)
    return timedelta(seconds=min(seconds, 1e12) * (-1 if match["past"] else 1))


def format_moment(moment: datetime) -> str:
    """Return a UTC time as GitHub writes it."""
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")


def _parse_loosely(typed: str) -> datetime:
    text = _WEEKDAY.sub("", " ".join(typed.lower().split()))
    time = _TIME.search(text)
    year, month, day = _parse_day(text[: time.start()] if time else text, typed)
    if time and time["zone"] and not time["sign"]:
        raise ValueError(f"{typed!r} is ambiguous: zone names are not unique. Use an offset, such as +02:00, or Z.")
    try:
        if not time:
            return datetime(year, month, day)
        hour = int(time["hour"])
        if time["half"] and hour <= 12:
            hour = hour % 12 + (12 if time["half"] == "pm" else 0)
        offset = timedelta(hours=int(time["hours"] or 0), minutes=int(time["minutes"] or 0))
        zone = timezone(-offset if time["sign"] == "-" else offset)
        return datetime(year, month, day, hour, int(time["minute"]), int(time["second"] or 0), tzinfo=zone)
    except ValueError as error:
        raise ValueError(f"{typed!r} is not a date: {error}.") from None


def _parse_day(text: str, typed: str) -> tuple[int, int, int]:
    if match := _YEAR_FIRST.fullmatch(text):
        return int(match[1]), int(match[2]), int(match[3])
    if match := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, match.groups())
        if year < 100:
            raise ValueError(f"{typed!r} is ambiguous: the year has two digits. {_ADVICE}")
        if first != second and max(first, second) <= 12:
            readings = f"{year}-{first:02}-{second:02} or {year}-{second:02}-{first:02}"
            raise ValueError(f"{typed!r} is ambiguous: day and month could swap. Write {readings}.")
        return year, min(first, second), max(first, second)
    match = _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text)
    if match and match["month"] in _MONTH_NUMBERS:
        return int(match["year"]), _MONTH_NUMBERS[match["month"]], int(match["day"])
    raise ValueError(f"{typed!r} is not a date. {_ADVICE}")
