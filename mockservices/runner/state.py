"""What a job, a list of steps and one step know while they run."""

import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from mockservices.github.workflows.expressions import Evaluator, Status, to_text
from mockservices.runner import processes
from mockservices.runner.channel import Channel
from mockservices.runner.commands import Commands, assignments
from mockservices.runner.failures import StepFailed, Unsupported
from mockservices.runner.log import Log
from mockservices.runner.masking import Masks
from mockservices.runner.protocol import MAX_OUTPUT_BYTES, Order

_FILES = ("output", "env", "path", "state", "step_summary")
_NOT_VARIABLES = ("token", "secret_source", "repositoryUrl")
_NO_LIMIT_SECONDS = 10**7  # the world ends a job whose time is up


class Post(NamedTuple):
    """What an action does at the end of the job."""

    step: "Step"
    condition: str
    work: Callable[[], None]


class Job:
    def __init__(self, order: Order, channel: Channel, node_path: Sequence[str]) -> None:
        self.order = order
        self.channel = channel
        self.node_path = node_path
        self.contexts = contexts = order["contexts"]
        self.log = Log(channel, Masks(contexts["secrets"].values()))
        self.env: dict[str, str] = {}
        self.added_paths: list[str] = []
        self.posts: list[Post] = []
        self.summary = ""
        self.has_failed = False
        self.unsupported: str | None = None
        self.is_debugging = "debug" in contexts.get("runner", {}) or any(
            contexts[each].get("ACTIONS_STEP_DEBUG") == "true" for each in ("secrets", "vars")
        )
        self._numbers = count(1)
        self.work = os.path.join(os.environ["HOME"], "work")
        name = contexts["github"]["repository"].partition("/")[2]
        self.workspace = os.path.join(self.work, name, name)
        self.temp, tools = os.path.join(self.work, "_temp"), os.path.join(self.work, "_tool")
        for folder in (self.workspace, self.temp, tools):
            os.makedirs(folder, exist_ok=True)
        event_path = self.new_file("event.json", json.dumps(contexts["github"].get("event", {}), indent=2))
        contexts["github"] |= {"workspace": self.workspace, "event_path": event_path}
        contexts["runner"] = {
            "name": "GitHub Actions 1",
            "os": "Linux",
            "arch": "ARM64" if os.uname().machine == "aarch64" else "X64",
            "environment": "github-hosted",
            "temp": self.temp,
            "tool_cache": tools,
            "workspace": os.path.dirname(self.workspace),
            **({"debug": "1"} if self.is_debugging else {}),
        }

    def new_path(self, name: str) -> str:
        os.makedirs(self.temp, exist_ok=True)  # a step may have removed it
        return os.path.join(self.temp, f"{next(self._numbers)}-{name}")

    def new_file(self, name: str, text: str = "") -> str:
        path = self.new_path(name)
        with open(path, "w", errors="replace") as file:
            file.write(text)
        return path


class Scope:
    """The steps of the job, or with `caller`, those of the composite action that it uses."""

    def __init__(self, job: Job, caller: "Step | None" = None, inputs: Mapping[str, str] | None = None) -> None:
        self.job = job
        self.caller = caller
        self.inputs = job.contexts.get("inputs", {}) if inputs is None else inputs
        self.steps: dict[str, Any] = {}
        self.has_failed = False


class Step:
    def __init__(self, scope: Scope, spec: Mapping[str, Any]) -> None:
        caller = scope.caller
        self.scope = scope
        self.job = scope.job
        self.log = scope.job.log
        self.spec = spec
        self.name: str = caller.name if caller else ""
        self.depth: int = caller.depth + 1 if caller else 0
        self.env: dict[str, str] = dict(caller.env) if caller else {}
        self.github: dict[str, str] = dict(caller.github) if caller else {}  # action, action_path and the like
        self.outputs: dict[str, str] = {}
        self.state: dict[str, str] = {}
        self.deadline: float = caller.deadline if caller else time.monotonic() + _NO_LIMIT_SECONDS

    def evaluator(self, has_failed: bool | None = None) -> Evaluator:
        job, scope = self.job, self.scope
        has_failed = scope.has_failed if has_failed is None else has_failed
        contexts = {
            **job.contexts,
            "github": job.contexts["github"] | self.github,
            "env": job.env | self.env,
            "job": {**job.contexts.get("job", {}), "status": "failure" if job.has_failed else "success"},
            "inputs": scope.inputs,
            "steps": scope.steps,
        }
        if scope.caller is not None:  # an action gets secrets only as inputs
            del contexts["secrets"]
        return Evaluator(contexts, status=Status(not has_failed, has_failed), hash_files=self._hash_files)

    def mapping(self, template: Any) -> dict[str, str]:
        """An `env` or a `with`."""
        values = self.evaluator().expand(template) or {}
        if not isinstance(values, Mapping):
            raise StepFailed(f"A mapping was expected, not '{to_text(values)}'")
        return {name: to_text(value) for name, value in values.items()}

    def variables(self) -> dict[str, str]:
        job = self.job
        variables = {**os.environ, "CI": "true", **job.env, **self.env, "GITHUB_ACTIONS": "true"}
        for prefix, context in (("GITHUB", job.contexts["github"] | self.github), ("RUNNER", job.contexts["runner"])):
            for name, value in context.items():
                if name not in _NOT_VARIABLES and isinstance(value, str | int):
                    variables[f"{prefix}_{name.upper()}"] = to_text(value)
        variables["PATH"] = os.pathsep.join([*job.added_paths, variables["PATH"]])
        return variables

    def show(self, title: str, lines: Sequence[str]) -> None:
        """The folded group with which a step's log begins."""
        env = [f"  {name}: {value}" for name, value in (self.job.env | self.env).items()]
        self.log.group(f"Run {title}", [*lines, *(["env:", *env] if env else [])])

    def execute(self, command: Sequence[str], folder: str = "", env: Mapping[str, str] | None = None) -> int:
        """Run the workflow's own code, which may give commands."""
        files = {name: self.job.new_file(name) for name in _FILES}
        variables = {**self.variables(), **(env or {}), **{f"GITHUB_{name.upper()}": files[name] for name in _FILES}}
        commands = Commands(self.log, self.outputs, self.state, shows_debug=self.job.is_debugging)
        code = self._run(command, folder, variables, commands.read)
        self._take_in(files)
        if code and commands.missing_program:
            raise Unsupported(f"`{commands.missing_program}` in a job")
        if commands.has_failed:
            raise StepFailed
        return code

    def tool(self, *command: str, folder: str = "", is_quiet: bool = False) -> str:
        """Run a program for a stand-in, and return its output. It must succeed."""
        output: list[str] = []
        code = self._run(command, folder, self.variables(), output.append)
        if code or not is_quiet:
            self.log.write("\n".join([f"[command]{' '.join(command)}", *output]))
        if code:
            raise StepFailed(f"The process '{command[0]}' failed with exit code {code}", "\n".join(output))
        return "\n".join(output)

    def at_the_end(self, condition: str, work: Callable[[], None]) -> None:
        self.job.posts.append(Post(self, condition, work))

    def _run(self, command: Sequence[str], folder: str, env: Mapping[str, str], read: Callable[[str], None]) -> int:
        def on_lines(lines: list[str]) -> None:
            for line in lines:
                read(line)
            self.log.flush()

        self.log.flush()
        folder = os.path.normpath(os.path.join(self.job.workspace, folder))
        return processes.run(command, folder, env, self.deadline, on_lines)

    def _take_in(self, files: Mapping[str, str]) -> None:
        job = self.job
        texts = {name: _content(path) for name, path in files.items()}
        self.outputs.update(assignments(texts["output"], "output"))
        self.state.update(assignments(texts["state"], "state"))
        for name, value in assignments(texts["env"], "env"):
            if name == "NODE_OPTIONS":
                self.log.annotate("error", "NODE_OPTIONS cannot be set through $GITHUB_ENV.")
            else:
                job.env[name] = value
        job.added_paths[:0] = reversed([line for line in texts["path"].split("\n") if line])
        if len((job.summary + texts["step_summary"]).encode()) > MAX_OUTPUT_BYTES:
            self.log.annotate("error", "$GITHUB_STEP_SUMMARY was dropped: a job's summary may have at most 1 MiB.")
        else:
            job.summary += texts["step_summary"]

    def _hash_files(self, patterns: Sequence[str]) -> str:
        from mockservices.runner.globs import hash_files

        return hash_files(patterns, self.job.workspace)


def _content(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, errors="replace") as file:
        return file.read()
