"""Which names a ref may have."""

import re

HEADS, TAGS, PULLS = "refs/heads/", "refs/tags/", "refs/pull/"
MAX_NAME_BYTES = 255  # GitHub's limit, on the full name
_FORBIDDEN = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|/\.|\.lock(/|$)|[./]$")


def is_valid(full_name: str) -> bool:
    """Whether `git check-ref-format` allows it."""
    return full_name.startswith("refs/") and full_name.count("/") >= 2 and not _FORBIDDEN.search(full_name)


def is_valid_short(name: str) -> bool:
    """Whether a branch or tag can have this name, and git's command line would not take it for something else."""
    is_ambiguous = name.startswith("-") or name in ("HEAD", "@")
    return is_valid(HEADS + name) and not is_ambiguous and len(HEADS + name) <= MAX_NAME_BYTES
