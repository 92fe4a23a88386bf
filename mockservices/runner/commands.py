"""How a step talks to the runner: `::name key=value::text` in its output, and the files such as GITHUB_OUTPUT."""

import re
from collections.abc import Iterator

from mockservices.runner.failures import StepFailed
from mockservices.runner.log import Log

_COMMAND = re.compile(r"\s*::(\S+?)(?: (.*?))?::(.*)")
_ESCAPES = {"%0D": "\r", "%0A": "\n", "%25": "%", "%3A": ":", "%2C": ","}
_WITHOUT_EFFECT = ("add-matcher", "remove-matcher", "echo")
_MISSING_PROGRAM = re.compile(r": (sudo|docker): (?:command )?not found$")


class Commands:
    """Reads the output of one step."""

    def __init__(self, log: Log, outputs: dict[str, str], state: dict[str, str], *, shows_debug: bool) -> None:
        self.has_failed = False
        self.missing_program: str | None = None  # one that GitHub's runners have and no sandbox can
        self._log = log
        self._stores = {"set-output": outputs, "save-state": state}
        self._shows_debug = shows_debug
        self._resume_word: str | None = None

    def read(self, line: str) -> None:
        if line.endswith("not found") and (missing := _MISSING_PROGRAM.search(line)):
            self.missing_program = missing[1]
        found = _COMMAND.match(line) if "::" in line else None
        if found and found[1] == self._resume_word:
            self._resume_word = None
        elif not found or self._resume_word is not None or not self._obey(found):
            self._log.write(line)

    def _obey(self, found: re.Match[str]) -> bool:
        log, name, text = self._log, found[1].lower(), _unescaped(found[3], "%0D|%0A|%25")
        pairs = (pair.strip().partition("=") for pair in (found[2] or "").split(","))
        properties = {key.lower(): _unescaped(value, "|".join(_ESCAPES)) for key, _, value in pairs if value}
        if name in ("error", "warning", "notice"):
            log.annotate(name, text, properties)
        elif name in ("group", "endgroup"):
            log.write(f"##[{name}]{text}")
        elif name == "debug":
            if self._shows_debug:
                log.write(f"##[debug]{text}")
        elif name == "add-mask":
            log.masks.add(text)
        elif name == "stop-commands" and text:
            self._resume_word = text
        elif name in self._stores and "name" in properties:
            self._stores[name][properties["name"]] = text
            log.annotate("warning", f"The `{name}` command is deprecated. Write to the environment files instead.")
        elif name in ("set-env", "add-path"):
            log.annotate("error", f"The `{name}` command is disabled. Write to the environment files instead.")
            self.has_failed = True
        else:
            return name in _WITHOUT_EFFECT
        return True


def assignments(text: str, file: str) -> Iterator[tuple[str, str]]:
    """The `name=value` lines and `name<<END` blocks of a file."""
    lines = iter(text.split("\n"))
    for line in filter(None, lines):
        name, equals, value = line.partition("=")
        if "<<" in name:
            name, _, end = line.partition("<<")
            block = []
            for each in lines:
                if each == end:
                    break
                block.append(each)
            else:
                raise StepFailed(f"Unable to process file command '{file}': matching delimiter not found '{end}'")
            value = "\n".join(block)
        elif not equals or not name:
            raise StepFailed(f"Unable to process file command '{file}': invalid format '{line}'")
        yield name, value


def _unescaped(text: str, escapes: str) -> str:
    return re.sub(escapes, lambda found: _ESCAPES[found[0]], text)
