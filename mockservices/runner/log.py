"""A job's log, in the form of GitHub's. The world puts the time in front of each line."""

from collections import Counter
from collections.abc import Iterable, Mapping

from mockservices.runner.channel import Channel
from mockservices.runner.masking import Masks

ANNOTATIONS_OF_A_KIND = 10  # for each step, as on GitHub


class Log:
    def __init__(self, channel: Channel, masks: Masks) -> None:
        self.masks = masks
        self._channel = channel
        self._waiting: list[str] = []
        self._annotated: Counter[str] = Counter()

    def write(self, text: str) -> None:
        self._waiting.append(text)

    def group(self, title: str, lines: Iterable[str]) -> None:
        self._waiting += [f"##[group]{title}", *lines, "##[endgroup]"]

    def flush(self) -> None:
        if self._waiting:
            self._channel.send("log", self.masks.hide("\n".join(self._waiting)).encode(errors="replace"))
            self._waiting = []

    def annotate(self, kind: str, message: str, place: Mapping[str, str] | None = None) -> None:
        """`kind` is error, warning or notice, and `place` has the properties of such a workflow command."""
        self.write(f"##[{kind}]{message}")
        self._annotated[kind] += 1
        if self._annotated[kind] <= ANNOTATIONS_OF_A_KIND:
            fields = {name: self.masks.hide(value)[:1000] for name, value in (place or {}).items()}
            self._channel.send("annotation", level=kind, message=self.masks.hide(message)[:4096], place=fields)

    def step(self, number: int, name: str, status: str, conclusion: str | None = None) -> None:
        """Later lines belong to the step that is in progress."""
        self.flush()
        self._annotated.clear()
        self._channel.send("step", number=number, name=self.masks.hide(name), status=status, conclusion=conclusion)
