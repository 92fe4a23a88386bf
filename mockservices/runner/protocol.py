"""What the world asks of the runner, and what comes of it. All of it is plain JSON."""

from typing import Any, Literal, TypedDict

Conclusion = Literal["success", "failure", "cancelled", "skipped"]
MAX_PAYLOAD_BYTES = 64 * 2**20  # of one artifact or cache
MAX_OUTPUT_BYTES = 2**20  # of a job's outputs together, and of its summary


class Order(TypedDict):
    """One job. Expressions in `steps`, `env`, `defaults` and `outputs` are as written: the runner evaluates them."""

    name: str
    steps: list[dict[str, Any]]  # with the keys of the workflow file, such as "working-directory"
    env: list[dict[str, Any] | str]  # the workflow's, then the job's. A string is an expression that gives a mapping
    defaults: dict[str, str]  # "shell" and "working-directory": the job's `defaults.run` over the workflow's
    outputs: dict[str, Any]
    timeout_minutes: float
    # "github" (with "event"), "needs", "matrix", "strategy", "inputs", "vars" and "secrets". Whoever starts the runner
    # adds the token and the world's URLs, and the runner adds the paths.
    contexts: dict[str, Any]


class StepReport(TypedDict):
    number: int  # from 1, which is "Set up job"
    name: str
    status: Literal["queued", "in_progress", "completed"]
    conclusion: Conclusion | None
    log: str  # all of it so far, masked. Each line starts with a timestamp


class Annotation(TypedDict):
    level: Literal["notice", "warning", "failure"]
    message: str
    title: str
    path: str
    start_line: int
    end_line: int
    start_column: int | None
    end_column: int | None


class Report(TypedDict):
    """How a job ended. The world has checked its shape and size, and masked the secrets in it."""

    conclusion: Conclusion  # "cancelled" if its time ran out. A job's `continue-on-error` is not applied
    steps: list[StepReport]
    annotations: list[Annotation]
    outputs: dict[str, str]
    summary: str  # what the steps wrote to GITHUB_STEP_SUMMARY
    unsupported: str | None  # what the job needed and we lack. The conclusion is then "failure"
