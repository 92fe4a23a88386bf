"""The logs of jobs. Each step's is stored by itself, with a time before every line."""

import re

from mockservices.github.core.call import Call
from mockservices.github.model.actions import LOG_TIME


def store(call: Call, text: str) -> str | None:
    """The digest. Text whose first line has no time is given the present one."""
    if not text:
        return None
    text = text.removesuffix("\n")
    if not LOG_TIME.match(text):
        text = re.sub(r"(?m)^", f"{call.now[:-1]}.0000000Z ", text)
    return call.episode.content.put(f"{text}\n".encode(errors="replace"))
