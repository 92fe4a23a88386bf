"""The nearest valid name, for error messages."""

from collections.abc import Iterable


def did_you_mean(wrong: str, valid: Iterable[str]) -> str:
    """Return " Did you mean 'x'?", or nothing if no valid name is close."""
    import difflib

    close = difflib.get_close_matches(wrong, list(valid), n=1, cutoff=0.5)
    return f" Did you mean {close[0]!r}?" if close else ""
