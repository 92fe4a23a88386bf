"""Runs the script of a `run` step, or of a Node action."""

import os
import shlex
import shutil
from collections.abc import Mapping

from mockservices.runner.failures import StepFailed, Unsupported
from mockservices.runner.state import Step

_SHELLS = {
    "": "bash -e {0}",
    "bash": "bash --noprofile --norc -e -o pipefail {0}",
    "sh": "sh -e {0}",
    "python": "python {0}",
}
_POWERSHELL_AND_WINDOWS = ("pwsh", "powershell", "cmd")


def run(step: Step) -> None:
    is_in_action = step.scope.caller is not None
    settings, text = {**({} if is_in_action else step.job.order["defaults"]), **step.spec}, step.evaluator().text
    script, shell = text(settings["run"]), text(settings.get("shell"))
    if shell in _POWERSHELL_AND_WINDOWS:
        raise Unsupported(f"the shell {shell}")
    try:
        program, *arguments = shlex.split(_SHELLS.get(shell, shell))
    except ValueError:
        arguments = []
    if not any("{0}" in each for each in arguments):
        raise StepFailed(f"Invalid shell option '{shell}'. Give bash, sh, python, or a command with '{{0}}' in it.")
    search_path = step.variables()["PATH"]
    found = shutil.which(program, path=search_path)
    if found is None and program == "python":
        found = shutil.which("python3", path=search_path)
    if found is None:
        raise StepFailed(f"{program}: command not found")
    lines = [f"\x1b[36;1m{line}\x1b[0m" for line in script.rstrip("\n").split("\n")]
    step.show(script.strip().partition("\n")[0], [*lines, f"shell: {found} {' '.join(arguments)}"])
    suffix = {"bash": ".sh", "sh": ".sh", "python": ".py"}.get(os.path.basename(program), "")
    path = step.job.new_file(f"script{suffix}", script)
    command = [found, *(each.replace("{0}", path) for each in arguments)]
    if code := step.execute(command, text(settings.get("working-directory"))):
        raise StepFailed(f"Process completed with exit code {code}.")


def run_node(step: Step, script: str, inputs: Mapping[str, str]) -> None:
    node = shutil.which("node")  # the runner's own, whatever the steps have put on PATH
    if node is None:
        raise Unsupported("Node actions where Node is not installed")
    env = {f"INPUT_{name.replace(' ', '_').upper()}": value for name, value in inputs.items()}
    env |= {f"STATE_{name}": value for name, value in step.state.items()}
    if step.execute([node, script], env=env):
        raise StepFailed  # the action has said why
