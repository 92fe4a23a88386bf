"""Text that came from outside, made fit to store."""


def printable(text: str) -> str:
    """aiohttp keeps bytes that are not UTF-8 as lone surrogates, which JSON cannot hold."""
    return text if text.isascii() else text.encode(errors="surrogateescape").decode(errors="backslashreplace")
