"""actions/github-script, on the real packages of GitHub's toolkit."""

import os
import shutil

from mockservices.runner import scripts
from mockservices.runner.failures import Unsupported
from mockservices.runner.stand_ins import Inputs
from mockservices.runner.state import Step

PACKAGES = ("@actions/core", "@actions/exec", "@actions/github", "@actions/glob", "@actions/io")


def run(step: Step, inputs: Inputs) -> None:
    given = {
        "script": inputs.required("script"),
        "github-token": inputs.text("github-token", step.job.contexts["github"]["token"]),
        "result-encoding": inputs.only("result-encoding", "json", "string"),
        "user-agent": inputs.text("user-agent", "actions/github-script"),
        "retries": str(inputs.number("retries", 0)),
        "retry-exempt-status-codes": inputs.text("retry-exempt-status-codes", "400,401,403,404,422"),
    }
    inputs.only("debug", "false")
    inputs.done()
    complete = (path for path in step.job.node_path if all(os.path.isdir(f"{path}/{each}") for each in PACKAGES))
    packages = next(complete, None)
    if packages is None:
        raise Unsupported(f"actions/github-script unless the world's NODE_PATH has {', '.join(PACKAGES)}")
    folder = step.job.new_path("github-script")
    os.mkdir(folder)
    os.symlink(packages, f"{folder}/node_modules")  # an ES module looks nowhere else
    scripts.run_node(step, shutil.copy(os.path.join(os.path.dirname(__file__), "github_script.mjs"), folder), given)
