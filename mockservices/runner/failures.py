"""The two ways in which a step goes wrong."""


class StepFailed(Exception):
    """The workflow's own failure. Its message, if it has one, goes into the log."""

    def __init__(self, message: str = "", output: str = "") -> None:
        super().__init__(message)
        self.output = output  # of the program that failed


class Unsupported(Exception):
    """Something that GitHub's runners do and ours does not. It fails the job, whatever `continue-on-error` says."""
