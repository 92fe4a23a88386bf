"""Fetching from the world's repositories."""

import base64
import os

from mockservices.runner.failures import StepFailed, Unsupported
from mockservices.runner.state import Step

SERVER = "https://github.com"
HEADER_KEY = f"http.{SERVER}/.extraheader"


def header(step: Step, token: str) -> str:
    encoded = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    step.log.masks.add(encoded)
    return f"AUTHORIZATION: basic {encoded}"


def fetch_action(step: Step, repository: str, ref: str, folder: str) -> None:
    def git(*arguments: str) -> str:
        return step.tool("git", *arguments, folder=folder, is_quiet=True)

    os.makedirs(folder)
    git("init", "--quiet")
    credentials = f"{HEADER_KEY}={header(step, step.job.contexts['github']['token'])}"
    try:
        git("-c", credentials, "fetch", "--quiet", "--depth=1", f"{SERVER}/{repository}", ref)
    except StepFailed as failure:
        os.rename(folder, step.job.new_path("action"))
        if "not found" in failure.output.lower():
            raise Unsupported(f"the action {repository}@{ref}: it is not in this world, and has no stand-in") from None
        raise StepFailed(f"Unable to resolve action `{repository}@{ref}`") from None
    git("checkout", "--quiet", "FETCH_HEAD")
    step.log.write(f"Download action repository '{repository}@{ref}' (SHA:{git('rev-parse', 'HEAD')})")
