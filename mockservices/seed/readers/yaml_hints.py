"""The traps that YAML sets for someone who types an issue, in words that say how to get out."""

import re

import yaml

from mockservices.seed.readers.text import TOO_DEEP, UnreadableError

_PROSE_KEYS = frozenset(
    {"title", "body", "message", "description", "summary", "name", "bio", "milestone", "comments", "replies"}
    | {"issues", "pulls", "labels", "milestones"}  # whose items may be plain text
)
_LINE_TRAPS = (
    (r"^ *\t", "YAML indents with spaces, and this line has a tab."),
    (r"^ *\xa0|^[ -]*[\w./-]*[-:]\xa0", "this line has a no-break space where YAML needs a plain one."),
    (r"^```", "remove the ``` lines around it."),
    (r"^[^\"'#]*[\[{][^\"'#\]}]* #", "YAML takes ' #' as the start of a comment. Put the text in quotes."),
    (
        r"^[ -]*[\w./-]+: +(?:[%@`]|[*&!>|]\S* +[^\s#{\[]|\[[^\]]*\] *[^\s#])",
        "put text that starts with punctuation in quotes.",
    ),
    (r"^[ -]*[\w./-]+: +[^\s\"'\[{&#][^#]*:( |$)", "put text that holds ': ' in quotes."),
    (r"^[ -]*[\w./-]+: +(\"[^\"]*\"|'[^']*') *[^\s#,}]", "the quotes end before the text does. Use the other kind."),
    (r"\\u[dD][89a-fA-F]", "it has no surrogate pairs. Type the character itself, or name a JSON file .json."),
)


def find_cut(comment: str, kept: str, key: str, outer_key: str) -> str | None:
    """Say so if `comment`, which follows the unquoted value `kept`, looks like a part of that value."""
    text = comment.strip()
    is_prose = key in _PROSE_KEYS or outer_key == "files"
    if "\n" in comment:
        is_cut = bool(kept) and is_prose and text[1:2].isdigit()
    elif kept:
        is_cut = is_prose and bool(text[1:2].strip())
    else:
        is_cut = bool(text[1:2].strip()) or outer_key == "files" or key in ("title", "body")
    if not is_cut:
        return None
    return f"YAML would cut {text[:40]!r} from {key!r} as a comment. Put the whole value in quotes."


def explain(error: yaml.YAMLError, text: str) -> UnreadableError:
    """Turn the parser's error into one that names the line and, for a known trap, the fix."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        control = yaml.reader.Reader.NON_PRINTABLE.search(text)
        if control is None:
            return UnreadableError(f"not valid YAML: {' '.join(str(error).split())}")
        message = f"YAML cannot hold the character {control[0]!r} as it is. Write its escape inside double quotes."
        return UnreadableError(message, text.count("\n", 0, control.start()) + 1)
    if "nesting depth" in str(error.problem):  # libyaml looks ahead, and may reach its own limit before we do ours
        return UnreadableError(TOO_DEEP, error.problem_mark.line + 1)
    noticed = error.problem_mark.line
    lines = text.split("\n", noticed + 1)
    # The parser often notices a line late.
    suspects = (noticed, error.context_mark.line if error.context_mark else noticed, noticed - 1)
    for index in (index for index in suspects if 0 <= index < len(lines)):
        for pattern, advice in _LINE_TRAPS:
            if re.search(pattern, lines[index][:1000]):
                return UnreadableError(f"not valid YAML: {advice}", index + 1)
    where = f" {error.context} that starts on line {error.context_mark.line + 1}" if error.context_mark else ""
    return UnreadableError(f"not valid YAML: {error.problem}{where}.", error.problem_mark.line + 1)
