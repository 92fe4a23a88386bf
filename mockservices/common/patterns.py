"""A seed's patterns, which meet text that an agent wrote. RE2 takes time in proportion to the text, whatever it is."""

from codecs import BOM_UTF8
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice
from typing import Any


@lru_cache(maxsize=512)
def compiled(pattern: str) -> Any:
    """`^` and `$` match at each line. Raises ValueError for a bad pattern."""
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(b"(?m)" + pattern.encode(), options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace").replace("(?m)", "")
        advice = "Patterns are RE2's, with no lookahead, lookbehind or backreference."
        raise ValueError(f"{pattern!r} is not a pattern: {cause}. {advice}") from None


def is_found(pattern: str, text: bytes) -> bool:
    return compiled(pattern).search(_plain(text)) is not None


def lines_with(pattern: str, text: bytes, most: int) -> list[int]:
    """The numbers of the lines in which the first `most` matches start."""
    text = _plain(text)
    starts = (match.start() for match in islice(compiled(pattern).finditer(text), most))
    return list(dict.fromkeys(text.count(b"\n", 0, start) + 1 for start in starts))


def _plain(text: bytes) -> bytes:
    """Neither Windows line ends, as GitHub's own editor sends, nor a byte order mark hide a line's start or end."""
    return text.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")


def fits_glob(path: str, glob: str) -> bool:
    """`*` crosses folders, and `**/` may also stand for no folder. A path such as pages/[id].js also means itself."""
    return path == glob or fnmatchcase(path, glob) or fnmatchcase(path, glob.replace("**/", ""))
