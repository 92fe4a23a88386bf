"""Our own versions of GitHub's commonest actions. One stands in for every version of its action."""

from collections.abc import Mapping
from importlib import import_module

from mockservices.runner.failures import StepFailed, Unsupported
from mockservices.runner.state import Step

# A module and a function, imported only when a job uses them.
_STAND_INS = {
    "actions/checkout": ("checkout", "run"),
    "actions/cache": ("cache", "restore_and_save"),
    "actions/cache/restore": ("cache", "restore"),
    "actions/cache/save": ("cache", "save"),
    "actions/upload-artifact": ("artifacts", "upload"),
    "actions/download-artifact": ("artifacts", "download"),
    "actions/setup-python": ("languages", "python"),
    "actions/setup-node": ("languages", "node"),
    "actions/github-script": ("github_script", "run"),
}


class Inputs:
    """A stand-in reads all the inputs that it knows, and then calls `done`, before it does anything."""

    def __init__(self, action: str, given: Mapping[str, str]) -> None:
        self._action = action
        self._unread = {name.lower(): value.strip() for name, value in given.items() if value.strip()}

    def text(self, name: str, default: str = "") -> str:
        return self._unread.pop(name, default)

    def required(self, name: str) -> str:
        if name not in self._unread:
            raise StepFailed(f"Input required and not supplied: {name}")
        return self.text(name)

    def flag(self, name: str, default: bool = False) -> bool:
        return self.text(name, str(default)).lower() == "true"

    def number(self, name: str, default: int) -> int:
        text = self.text(name, str(default))
        if not text.isdecimal():
            raise StepFailed(f"The input {name} must be a whole number, not '{text}'")
        return int(text)

    def only(self, name: str, *values: str) -> str:
        """An input of which only some values are supported. The first is its default."""
        value = self.text(name, values[0]).lower()
        if value not in values:
            raise Unsupported(f"the input `{name}: {value}` of {self._action}")
        return value

    def ignore(self, *names: str) -> None:
        """Inputs that change only how or what the real action downloads."""
        for name in names:
            self.text(name)

    def done(self) -> None:
        if self._unread:
            raise Unsupported(f"the input `{min(self._unread)}` of {self._action}")


def name_of(uses: str) -> str | None:
    name, _, ref = uses.lower().partition("@")
    return name if ref and name in _STAND_INS else None


def run(name: str, step: Step, given: Mapping[str, str]) -> None:
    module, function = _STAND_INS[name]
    getattr(import_module(f"{__name__}.{module}"), function)(step, Inputs(name, given))
