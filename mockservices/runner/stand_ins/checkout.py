"""actions/checkout."""

import os
import re
import shutil
from collections.abc import Callable
from functools import partial

from mockservices.runner.failures import StepFailed
from mockservices.runner.git import HEADER_KEY, SERVER, header
from mockservices.runner.stand_ins import Inputs
from mockservices.runner.state import Step

_EVERYTHING = ("+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*")


def run(step: Step, inputs: Inputs) -> None:
    github, workspace = step.job.contexts["github"], step.job.workspace
    repository, ref = inputs.text("repository", github["repository"]), inputs.text("ref")
    token, keeps_token = inputs.text("token", github["token"]), inputs.flag("persist-credentials", True)
    folder = os.path.normpath(os.path.join(workspace, inputs.text("path")))
    depth, with_tags, cleans = inputs.number("fetch-depth", 1), inputs.flag("fetch-tags"), inputs.flag("clean", True)
    sparse, is_cone = inputs.text("sparse-checkout"), inputs.flag("sparse-checkout-cone-mode", True)
    submodules = inputs.only("submodules", "false", "true", "recursive")
    inputs.only("lfs", "false")
    inputs.ignore("show-progress", "filter")
    inputs.done()
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", repository):
        raise StepFailed(f"Invalid repository '{repository}'. Expected format {{owner}}/{{repo}}.")
    if not f"{folder}/".startswith(f"{workspace}/"):
        raise StepFailed(f"Repository path '{folder}' is not under '{workspace}'")

    git = partial(step.tool, "git", folder=folder)
    step.log.write(f"Syncing repository: {repository}")
    _prepare(git, folder, f"{SERVER}/{repository}", credentials := header(step, token), cleans)
    if not ref and repository.lower() == github["repository"].lower():
        ref, sha = github["ref"], github["sha"]
    elif re.fullmatch(r"[0-9a-f]{40}", ref):
        ref, sha = "", ref
    else:
        ref, sha = _full_name(git, ref), ""
    local = ref.replace("refs/heads/", "refs/remotes/origin/", 1).replace("refs/pull/", "refs/remotes/pull/", 1)
    wanted = [f"+{sha or ref}:{local}" if ref else sha]
    if depth:
        git("fetch", "--tags" if with_tags else "--no-tags", "--no-auto-gc", f"--depth={depth}", "origin", *wanted)
    else:
        is_shallow = os.path.exists(os.path.join(folder, ".git", "shallow"))
        git("fetch", *(["--unshallow"] if is_shallow else []), "origin", *_EVERYTHING)
        git("fetch", "origin", *wanted)  # the branch may have moved on since the event
    if sparse:
        git("sparse-checkout", "set", "--cone" if is_cone else "--no-cone", "--", *map(str.strip, sparse.split("\n")))
    branch = ["-B", ref.removeprefix("refs/heads/")] if ref.startswith("refs/heads/") else ["--detach"]
    git("checkout", "--force", *branch, local or sha)
    if submodules != "false":
        settings = ["-c", f"{HEADER_KEY}={credentials}", "-c", f"url.{SERVER}/.insteadOf=git@github.com:"]
        git(*settings, "submodule", "update", "--init", *(["--recursive"] if submodules == "recursive" else []))
    if not keeps_token:
        git("config", "--unset-all", HEADER_KEY)
    step.outputs |= {"ref": ref, "commit": sha or git("rev-parse", "HEAD")}


def _prepare(git: Callable[..., str], folder: str, url: str, credentials: str, cleans: bool) -> None:
    is_clone = os.path.isdir(os.path.join(folder, ".git"))
    if is_clone and f"{url}\n" in git("config", "--list", "--local", is_quiet=True) + "\n":
        git("config", HEADER_KEY, credentials)
        if cleans:
            git("clean", "-ffdx")
        return
    shutil.rmtree(folder, ignore_errors=True)
    os.makedirs(folder, exist_ok=True)
    git("init", "--initial-branch=main")
    with open(os.path.join(folder, ".git", "config"), "a") as config:  # which saves starting git twice
        config.write(f'[remote "origin"]\nurl = {url}\nfetch = {_EVERYTHING[0]}\n')
        config.write(f'[http "{SERVER}/"]\nextraheader = {credentials}\n')


def _full_name(git: Callable[..., str], ref: str) -> str:
    """A branch wins over a tag. No name means the default branch."""
    if ref.startswith("refs/"):
        return ref
    candidates = [f"refs/heads/{ref}", f"refs/tags/{ref}"] if ref else ["HEAD"]
    listed = git("ls-remote", "--symref", "origin", *candidates, is_quiet=True).split()
    found = next((name for name in listed if name in candidates or name.startswith("refs/heads/")), None)
    if found is None:
        raise StepFailed(f"A branch or tag with the name '{ref or 'HEAD'}' could not be found")
    return found
