"""The patterns of branch, tag and path filters. RE2 matches all of a filter's at once, in time linear in the name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

MAX_CHARACTERS = 10_000  # of one filter

_PIECE = re.compile(r"(?<![^/])\*\*/|\*\*+|\[[^\]]*\]|\\.|.", re.DOTALL)
_IS_CLASS = re.compile(r"\[(?:[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]|[a-zA-Z0-9_.])++\]").fullmatch


def selects(patterns: Sequence[str], name: str) -> bool:
    """The last pattern that fits decides, and one that starts with `!` says no."""
    fitting = compiled(tuple(patterns)).Match(name.encode(errors="replace")) if patterns else None
    return bool(fitting) and not patterns[max(fitting or ())].startswith("!")


@lru_cache(maxsize=256)
def compiled(patterns: tuple[str, ...]) -> Any:
    """Raises ValueError for a bad pattern."""
    import re2

    if sum(map(len, patterns)) > MAX_CHARACTERS:
        raise ValueError(f"The patterns of one filter are longer than {MAX_CHARACTERS:,} characters")
    options = re2.Options()
    options.log_errors, options.dot_nl = False, True
    together = re2.Set.FullMatchSet(options)
    try:
        for pattern in patterns:
            together.Add(_as_regex(pattern).encode())
        together.Compile()
    except re2.error:
        raise ValueError("The patterns of this filter are invalid or too complex") from None
    return together


def _as_regex(pattern: str) -> str:
    parts, can_repeat = [], False
    for piece in _PIECE.findall(pattern.removeprefix("!")):
        if piece[0] == "*":
            parts.append("[^/]*" if piece == "*" else "(?:.*/)?" if piece == "**/" else ".*")
        elif (piece in "?+" and can_repeat) or _IS_CLASS(piece):
            parts.append(piece)
        elif piece[0] in "?+[":
            raise ValueError(f"The pattern '{pattern}' is invalid")
        else:
            parts.append(f"\\x{{{ord(piece[-1]):x}}}")
        can_repeat = piece[0] not in "*?+"
    return "".join(parts)
