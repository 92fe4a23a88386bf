"""The code of one commit as a zip or tar file."""

from mockservices.github.core.call import Call
from mockservices.github.core.code import code, files
from mockservices.github.git_http.streaming import Download
from mockservices.github.model.repos import Repo
from mockservices.net.replies import Reply

_TYPES = {"zip": "application/zip", "tar.gz": "application/x-gzip"}


def reply(call: Call, repo: Repo, ref: str | None, format: str, folder: str | None = None) -> Reply:
    """`folder` is the archive's top folder and its file name. The default is the name that GitHub's API uses."""
    sha = files.read_archive(call, repo, ref, format)
    folder = folder or f"{repo.owner}-{repo.name}-{sha[:7]}"
    return Download(
        arguments=["archive", f"--format={format}", f"--prefix={folder}/", sha],
        headers={"Content-Type": _TYPES[format], "Content-Disposition": f"attachment; filename={folder}.{format}"},
        folders=code.store(call, repo).folders,
    ).reply()
