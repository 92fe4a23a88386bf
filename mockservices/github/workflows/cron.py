"""When a `schedule` falls due."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

_FIELD = r"(?:\*|[0-9]{1,2}|[A-Za-z]{3})(?:-(?:[0-9]{1,2}|[A-Za-z]{3}))?(?:/[0-9]{1,2})?"
_IS_POSIX = re.compile(rf"{_FIELD}(?:,{_FIELD})*").fullmatch


def check(entry: Mapping[str, str]) -> None:
    """Raise ValueError. A day that never comes, such as 31 February, is allowed."""
    from cronsim import CronSim, CronSimError

    fields, start = entry["cron"].split(), datetime.fromtimestamp(0, _zone(entry))
    try:
        if len(fields) != 5 or not all(map(_IS_POSIX, fields)):
            raise CronSimError
        CronSim(" ".join([*fields[:3], "*", fields[4]]), start)
        CronSim(f"* * * {fields[3]} *", start)
    except CronSimError:
        raise ValueError(f"Invalid cron expression '{entry['cron']}'") from None


def next_time(entry: Mapping[str, str], after: int) -> int | None:
    """In seconds since 1970, or None for never."""
    from cronsim import CronSim, CronSimError

    try:
        return int(next(CronSim(entry["cron"], datetime.fromtimestamp(after, _zone(entry)))).timestamp())
    except (CronSimError, StopIteration):
        return None


def _zone(entry: Mapping[str, str]) -> tzinfo:
    try:
        return ZoneInfo(entry["timezone"]) if "timezone" in entry else UTC
    except (KeyError, ValueError, OSError):
        raise ValueError(f"Invalid timezone '{entry['timezone']}'") from None
