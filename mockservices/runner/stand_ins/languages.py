"""actions/setup-python and actions/setup-node. They download nothing: they choose among what is installed."""

import glob
import os
import re
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from mockservices.runner import globs
from mockservices.runner.failures import StepFailed, Unsupported
from mockservices.runner.stand_ins import Inputs, cache
from mockservices.runner.state import Step

# An installation is read-only, so the job gets a virtual environment on top of it, with its packages and its scripts.
_OVERLAY = """
import glob, os, site, sys, sysconfig, venv
folder = sys.argv[1]
venv.create(folder, symlinks=True)
with open(glob.glob(folder + "/lib/*/site-packages")[0] + "/installed.pth", "w") as file:
    file.writelines("import site; site.addsitedir(%r)\\n" % each for each in site.getsitepackages())
scripts = dict.fromkeys(["pip", "pip3"], b"import runpy; runpy.run_module('pip', run_name='__main__')\\n")
for path in filter(os.path.isfile, glob.glob(sysconfig.get_path("scripts") + "/*")):
    with open(path, "rb") as file:
        first = file.readline(200)
        if first.startswith(b"#!") and b"python" in first:
            scripts[os.path.basename(path)] = file.read()
for name, body in scripts.items():
    if not os.path.exists(folder + "/bin/" + name):
        with open(os.open(folder + "/bin/" + name, os.O_WRONLY | os.O_CREAT, 0o755), "wb") as file:
            file.write(("#!%s/bin/python\\n" % folder).encode() + body)
"""


def python(step: Step, inputs: Inputs) -> None:
    wanted = _wanted(step, inputs, "python", ".python-version")
    manager, files = inputs.only("cache", "", "pip"), inputs.text("cache-dependency-path")
    inputs.done()
    minor = re.match(r"3\.\d+", wanted)
    program, version = _choose(step, "Python", wanted, ["python3", "python", *([f"python{minor[0]}"] if minor else [])])
    folder = step.job.new_path("python")
    step.tool(program, "-c", _OVERLAY, folder, is_quiet=True)
    step.job.added_paths.insert(0, f"{folder}/bin")
    step.job.env["pythonLocation"] = folder
    step.outputs |= {"python-version": version, "python-path": f"{folder}/bin/python"}
    if manager:
        _cache(step, f"setup-python-{version}-pip", "~/.cache/pip", files or "**/requirements.txt\n**/pyproject.toml")


def node(step: Step, inputs: Inputs) -> None:
    wanted = _wanted(step, inputs, "node", "")
    manager, files = inputs.only("cache", "", "npm"), inputs.text("cache-dependency-path")
    inputs.done()
    program, version = _choose(step, "Node", wanted, ["node"])
    prefix = step.job.new_path("npm")  # so that `npm install --global` has somewhere to write
    step.job.env["NPM_CONFIG_PREFIX"] = prefix
    step.job.added_paths.insert(0, f"{prefix}/bin")
    if program != shutil.which("node", path=step.variables()["PATH"]):
        step.job.added_paths.insert(1, os.path.dirname(program))
    step.outputs["node-version"] = f"v{version}"
    if manager:
        _cache(step, "node-cache-npm", "~/.npm", files or "package-lock.json\nnpm-shrinkwrap.json\nyarn.lock")


def _wanted(step: Step, inputs: Inputs, language: str, usual_file: str) -> str:
    """The version, or the text of the file that should name it."""
    inputs.ignore("check-latest", "allow-prereleases", "token")
    inputs.only("architecture", step.job.contexts["runner"]["arch"].lower())
    version, named = inputs.text(f"{language}-version"), inputs.text(f"{language}-version-file")
    path = Path(step.job.workspace, named or usual_file)
    if version or not (named or path.is_file()):
        return version
    if not path.is_file():
        raise StepFailed(f"The specified {language} version file at: {named} doesn't exist.")
    text = path.read_text(errors="replace")
    setting = re.search(rf'(?m)(?:requires-python *= *"|"node" *: *"|^{language}(?:js)? +)([^"\n]+)', text)
    return setting[1] if setting else "" if path.suffix in (".toml", ".json") else text.strip()


def _choose(step: Step, language: str, wanted: str, names: list[str]) -> tuple[str, str]:
    """The first program on PATH whose version fits, or else the first at all."""
    installed = []
    for folder in os.get_exec_path():
        for program in (path for name in names for path in glob.glob(os.path.join(glob.escape(folder), name))):
            with suppress(StepFailed):  # such as a shim of a version that is not chosen
                said = step.tool("sh", "-c", '"$0" --version 2>/dev/null; true', program, is_quiet=True)
                if (version := re.search(r"\d+\.\d+\.\d+", said)) and not said.startswith("Python 2"):
                    if _fits(version[0], wanted):
                        step.log.write(f"Using the installed {language} {version[0]}")
                        return program, version[0]
                    installed.append((program, version[0]))
    if not installed:
        raise Unsupported(f"setting up {language} where none is installed")
    step.log.annotate("warning", f"{language} {wanted} is not installed. Using the installed {installed[0][1]}")
    return installed[0]


def _fits(version: str, wanted: str) -> bool:
    """Names such as `lts/*` fit any version. Of a range, only the lower bound counts."""
    found = re.match(r"([>=^~v ]*)(\d+(?:\.\d+)*)", wanted)
    if found is None:
        return not wanted.startswith(("pypy", "graalpy"))
    have, want = ([*map(int, text.split("."))] for text in (version, found[2]))
    return have >= want if ">" in found[1] else have[: len(want)] == want


def _cache(step: Step, prefix: str, folder: str, dependency_files: str) -> None:
    digest = globs.hash_files(globs.lines_of(dependency_files), step.job.workspace)
    if not digest:
        raise StepFailed(f"No file matches {' or '.join(globs.lines_of(dependency_files))}, so nothing can be cached.")
    key = f"{prefix}-{digest}"
    found = cache.fetch(step, [folder], [key])
    step.outputs["cache-hit"] = str(found == key).lower()
    step.at_the_end("success()", partial(cache.store_unless_found, step, [folder], key, found))
