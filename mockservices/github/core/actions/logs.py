"""The logs of jobs. Each step's is stored by itself, with a time before every line."""

import io
import re

from mockservices.github.core.call import Call
from mockservices.github.core.errors import Unsupported
from mockservices.github.model.actions import LOG_TIME, Job, WorkflowRun, jobs_of
from mockservices.github.model.repos import Repo

MAX_ARCHIVED_BYTES = 32 * 2**20


def store(call: Call, text: str) -> str | None:
    """The digest. Text whose first line has no time is given the present one."""
    if not text:
        return None
    text = text.removesuffix("\n")
    if not LOG_TIME.match(text):
        text = re.sub(r"(?m)^", f"{call.now[:-1]}.0000000Z ", text)
    return call.episode.content.put(f"{text}\n".encode(errors="replace"))


def read_steps(call: Call, job: Job) -> dict[int, bytes]:
    """The log of each step that has one, by its number."""
    found = {step["number"]: call.episode.content.get(step["log"]) for step in job.steps if step["log"]}
    if found:
        repo = call.state.need(Repo, job.repo_id)
        call.note("job.read_log", repo.full_name, id=job.id, name=job.name, run_id=job.run_id)
    return found


def read_archive(call: Call, run: WorkflowRun) -> bytes:
    """A zip with a file for each job of the attempt, and a folder with a file for each of its steps."""
    import zipfile  # slow to import, and every world loads this module with its routes

    files: dict[str, bytes] = {}
    size = 0
    # gh 2.23 takes the first path that ends as it expects, so `test` must come before `unit test`.
    for position, job in sorted(enumerate(jobs_of(call.state, run)), key=lambda pair: len(pair[1].name)):
        steps, name = read_steps(call, job), _file_name(job.name)
        if (size := size + sum(map(len, steps.values()))) > MAX_ARCHIVED_BYTES:
            raise Unsupported(f"a zip of more than {MAX_ARCHIVED_BYTES >> 20} MiB of logs (ask for each job's log)")
        files[f"{position}_{name}.txt"] = b"".join(steps.values())
        for folder in (name, job.name):  # gh 2.23 looks for the name as it is
            if {"", ".", ".."}.isdisjoint(re.split(r"[/\\]", folder)) and folder.isprintable() and len(folder) < 256:
                for step in job.steps:
                    if text := steps.get(step["number"]):
                        files.setdefault(f"{folder}/{step['number']}_{_file_name(step['name'])}.txt", text)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, text in files.items():
            archive.writestr(zipfile.ZipInfo(path), text)
    return buffer.getvalue()


def _file_name(name: str) -> str:
    """As GitHub shortens it, which gh relies on: to 90 units of UTF-16."""
    return re.sub("[/:\0]", "", name).encode("utf-16-le", "replace")[:180].decode("utf-16-le", "replace").strip()
