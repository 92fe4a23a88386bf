"""What a runner has said so far. It shares a sandbox with the workflow's code, so all of it is checked and masked."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from mockservices.common.text import printable
from mockservices.runner.masking import Masks
from mockservices.runner.protocol import MAX_OUTPUT_BYTES, Annotation, Conclusion, Report, StepReport

MAX_LOG_BYTES = 8 * 2**20
MAX_STEPS = 1000
MAX_ANNOTATIONS = 50  # as on GitHub
_LEVELS: Mapping[str, Any] = {"error": "failure", "warning": "warning", "notice": "notice"}


class JobStopped(Exception):
    """The world ends the job, and says why in its log."""


class Transcript:
    def __init__(self, secrets: Iterable[str], now: Callable[[], str]) -> None:
        self.version = 0  # rises with each change
        self._masks = Masks(secrets)
        self._now = now
        self._steps = {1: _step(1, "Set up job", "in_progress", None)}
        self._logs: dict[int, list[str]] = {}
        self._current = 1
        self.log_bytes = 0
        self._annotations: list[Annotation] = []

    def hear(self, message: Mapping[str, Any], payload: bytes) -> Report | None:
        """The report, once the job has ended. A malformed message raises LookupError, TypeError or ValueError."""
        self.version += 1
        match message["kind"]:
            case "log":
                self._log(self._masks.hide(payload.decode(errors="replace")))
            case "step":
                self._change_step(message)
            case "annotation":
                self._annotate(message["level"], message["message"], dict(message["place"]))
            case "end":
                return self._end(message, payload)
            case _:
                raise ValueError("no such kind of message")
        return None

    def steps(self) -> list[StepReport]:
        return [{**step, "log": "".join(self._logs.get(number, ()))} for number, step in sorted(self._steps.items())]

    def cut_short(self, conclusion: Conclusion, why: str, *, is_unsupported: bool = False) -> Report:
        why = self._text(why, 4096)
        self._append(f"##[error]{why}")
        self._annotate("error", why, {})
        return self._report(conclusion, {}, "", why if is_unsupported else None)

    def _log(self, text: str) -> None:
        self.log_bytes += len(text.encode()) + (text.count("\n") + 1) * len(self._now())
        if self.log_bytes > MAX_LOG_BYTES:
            raise JobStopped(f"The job's log has exceeded the limit of {MAX_LOG_BYTES / 2**20:g} MiB.")
        self._append(text)

    def _append(self, text: str) -> None:
        time = self._now()
        self._logs.setdefault(self._current, []).append(time + text.replace("\n", f"\n{time}") + "\n")

    def _change_step(self, message: Mapping[str, Any]) -> None:
        number, status, conclusion = message["number"], message["status"], message["conclusion"]
        conclusions = ("success", "failure", "skipped") if status == "completed" else (None,)
        if type(number) is not int or number < 1 or conclusion not in conclusions:
            raise ValueError("no such step")
        if status not in ("queued", "in_progress", "completed"):
            raise ValueError("no such status")
        if number > MAX_STEPS:
            raise JobStopped(f"A job may have at most {MAX_STEPS} steps.")
        self._steps[number] = _step(number, self._text(message["name"], 255), status, conclusion)
        if status == "in_progress":
            self._current = number

    def _annotate(self, level: str, message: str, place: Mapping[str, Any]) -> None:
        def number(name: str) -> int | None:
            text = self._text(place.get(name, ""), 9)
            return int(text) if text.isdecimal() else None

        if len(self._annotations) < MAX_ANNOTATIONS:
            self._annotations.append(
                Annotation(
                    level=_LEVELS[level],
                    message=self._text(message, 4096),
                    title=self._text(place.get("title", ""), 255),
                    path=self._text(place.get("file", ".github"), 1000),
                    start_line=number("line") or 1,
                    end_line=number("endline") or number("line") or 1,
                    start_column=number("col"),
                    end_column=number("endcolumn") or number("col"),
                )
            )

    def _end(self, message: Mapping[str, Any], summary: bytes) -> Report:
        outputs = dict(message["outputs"])
        if sum(map(len, [*outputs, *outputs.values()])) > MAX_OUTPUT_BYTES:
            raise ValueError("too much output")
        outputs = {self._text(name, 255): self._text(value, MAX_OUTPUT_BYTES) for name, value in outputs.items()}
        unsupported = None if message["unsupported"] is None else self._text(message["unsupported"], 1000)
        has_passed = all(step["conclusion"] in ("success", "skipped") for step in self._steps.values())
        conclusion: Conclusion = "success" if has_passed and unsupported is None else "failure"
        text = self._text(summary[:MAX_OUTPUT_BYTES].decode(errors="replace"), MAX_OUTPUT_BYTES)
        return self._report(conclusion, outputs, text, unsupported)

    def _report(self, conclusion: Conclusion, outputs: dict[str, str], summary: str, unsupported: str | None) -> Report:
        return Report(
            conclusion=conclusion,
            steps=self.steps(),
            annotations=self._annotations,
            outputs=outputs,
            summary=summary,
            unsupported=unsupported,
        )

    def _text(self, value: Any, most: int) -> str:
        if not isinstance(value, str):
            raise TypeError("not a text")
        return self._masks.hide(printable(value))[:most]


def _step(number: int, name: str, status: Any, conclusion: Any) -> StepReport:
    return StepReport(number=number, name=name, status=status, conclusion=conclusion, log="")
