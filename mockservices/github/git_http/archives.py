"""The code of one commit as a zip or tar file."""

from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.core.errors import NotFound
from mockservices.github.git_http.streaming import Download
from mockservices.github.model.repos import Repo
from mockservices.net.replies import Reply

_TYPES = {"zip": "application/zip", "tar.gz": "application/x-gzip"}


def reply(call: Call, repo: Repo, ref: str | None, format: str, folder: str | None = None) -> Reply:
    """`folder` is the one folder that holds everything, and names the file too. By default it is the API's."""
    sha = code.resolve(call, repo, ref)
    if sha is None:
        raise NotFound
    call.note("repo.download", repo.full_name, ref=ref or repo.default_branch, format=format)
    folder = folder or f"{repo.owner}-{repo.name}-{sha[:7]}"
    return Download(
        arguments=["archive", f"--format={format}", f"--prefix={folder}/", sha],
        headers={"Content-Type": _TYPES[format], "Content-Disposition": f"attachment; filename={folder}.{format}"},
        folders=code.store(call, repo).folders,
    ).reply()
