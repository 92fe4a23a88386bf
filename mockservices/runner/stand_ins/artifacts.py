"""actions/upload-artifact and actions/download-artifact."""

import hashlib
import io
import json
import os
import re
import zipfile
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import partial

from mockservices.runner import globs
from mockservices.runner.failures import StepFailed
from mockservices.runner.git import SERVER
from mockservices.runner.stand_ins import Inputs
from mockservices.runner.state import Step


def upload(step: Step, inputs: Inputs) -> None:
    job, github = step.job, step.job.contexts["github"]
    name, patterns = inputs.text("name", "artifact"), globs.lines_of(inputs.required("path"))
    if_none = inputs.only("if-no-files-found", "warn", "error", "ignore")
    level, days = min(inputs.number("compression-level", 6), 9), inputs.number("retention-days", 0)
    overwrites, with_hidden = inputs.flag("overwrite"), inputs.flag("include-hidden-files")
    inputs.done()
    if re.search(r'[":<>|*?\r\n\\/]', name):
        raise StepFailed(f'The artifact name is not valid: {name}. It may not hold any of " : < > | * ? \\ /')
    root = _root(patterns, job.workspace)
    files = {os.path.relpath(path, root): path for path in globs.matching(patterns, job.workspace)}
    files = {inside: path for inside, path in files.items() if with_hidden or "/." not in f"/{inside}"}
    if not files:
        message = f"No files were found with the provided path: {' '.join(patterns)}. No artifacts will be uploaded."
        if if_none == "error":
            raise StepFailed(message)
        step.log.annotate("warning", message) if if_none == "warn" else step.log.write(message)
        return
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for inside, path in files.items():
            entry = zipfile.ZipInfo(inside)  # with no date, so that the same files give the same digest
            entry.external_attr = 0o100644 << 16
            with open(path, "rb") as file:
                archive.writestr(entry, file.read(), zipfile.ZIP_DEFLATED, level)
    content = buffer.getvalue()
    id = job.channel.ask("artifact.upload", content, name=name, overwrites=overwrites, days=days)[0]["id"]
    url = f"{SERVER}/{github['repository']}/actions/runs/{github['run_id']}/artifacts/{id}"
    step.log.write(f"Artifact {name} has been uploaded: {len(files)} file(s), {len(content)} bytes, ID {id}")
    step.outputs |= {
        "artifact-id": str(id),
        "artifact-url": url,
        "artifact-digest": hashlib.sha256(content).hexdigest(),
    }


def download(step: Step, inputs: Inputs) -> None:
    github = step.job.contexts["github"]
    name, pattern, merges = inputs.text("name"), inputs.text("pattern", "*"), inputs.flag("merge-multiple")
    folder = globs.absolute(inputs.text("path", "."), step.job.workspace)
    if token := inputs.text("github-token"):  # without one, only this run's artifacts can be had
        repository, run = inputs.text("repository", github["repository"]), inputs.text("run-id", str(github["run_id"]))
        url = f"{github['api_url']}/repos/{repository}/actions/runs/{run}/artifacts?per_page=100"
        inputs.done()
        listed = json.loads(_get(url, token))["artifacts"]
        readers = {each["name"]: partial(_get, each["archive_download_url"], token) for each in reversed(listed)}
    else:
        inputs.done()
        readers = {each: partial(_own, step, each) for each in step.job.channel.ask("artifact.list")[0]["names"]}
    if name and name not in readers:
        raise StepFailed(f"Unable to download artifact(s): Artifact not found for name: {name}")
    chosen = [name] if name else [each for each in readers if fnmatchcase(each, pattern)]
    if len(chosen) == 1 and not re.search(r"@v[1-4](\.|$)", step.spec["uses"]):  # since v5, one alone gets no folder
        merges = True
    for each in chosen:
        _unpack(readers[each], folder if name or merges else os.path.join(folder, each))
    step.log.write(f"Total of {len(chosen)} artifact(s) downloaded")
    step.outputs["download-path"] = folder


def _root(patterns: list[str], workspace: str) -> str:
    """The folder that all the patterns lie in, up to their first wildcards."""
    starts = []
    for pattern in (each for each in patterns if not each.startswith("!")):
        start = re.sub(r"/[^/]*[*?\[].*", "", globs.absolute(pattern, workspace)) or "/"
        starts.append(start if os.path.isdir(start) else os.path.dirname(start))
    return os.path.commonpath(starts or [workspace])


def _own(step: Step, name: str) -> bytes:
    return step.job.channel.ask("artifact.read", name=name)[1]


def _get(url: str, token: str) -> bytes:
    from urllib.request import Request, urlopen

    with urlopen(Request(url, headers={"Authorization": f"Bearer {token}"})) as answer:
        return bytes(answer.read())


def _unpack(read: Callable[[], bytes], folder: str) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(read())) as archive:
            archive.extractall(folder)
    except zipfile.BadZipFile as error:
        raise StepFailed(f"Unable to download artifact(s): {error}") from None
