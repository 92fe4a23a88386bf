"""Markdown as HTML, with raw HTML off and no image fetched: what an agent wrote stays text."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")


def to_html(text: str) -> str:
    return str(_parser().render(text)).rstrip("\n")


def to_text(text: str) -> str:
    """The words without their markup."""
    blocks = []
    for token in _parser().parse(text):
        if token.children is not None:
            blocks.append("".join("\n" if part.type.endswith("break") else part.content for part in token.children))
        elif token.content:
            blocks.append(token.content.rstrip("\n"))
    return "\n".join(blocks)
