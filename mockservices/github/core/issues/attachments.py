"""Images and videos that are uploaded to be shown in a body or a comment."""

import hashlib
from uuid import UUID

from mockservices.github.core import access, lookup
from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.core.errors import NotFound, invalid
from mockservices.github.hosts import WEB
from mockservices.github.model.pulls import ATTACHMENT_BY_KEY, Attachment
from mockservices.github.model.repos import Repo

PATH = "/user-attachments/assets"
_EXTENSIONS = {
    "image/png": (".png",),
    "image/jpeg": (".jpg", ".jpeg"),
    "image/gif": (".gif",),
    "image/webp": (".webp",),
    "image/svg+xml": (".svg",),
    "video/mp4": (".mp4",),
    "video/quicktime": (".mov",),
    "video/webm": (".webm",),
}


def upload(call: Call, repo: Repo, name: str, content_type: str, content: bytes) -> str:
    """Returns the attachment's URL."""
    with call.write("attachment.create", repo.full_name, name=name, size=len(content), url=None) as attempt:
        user = access.require(call, repo, "write", hidden=True)
        if content_type not in _EXTENSIONS:
            raise invalid("UserAsset", "content_type")
        if not name.lower().endswith(_EXTENSIONS[content_type]):
            raise invalid("UserAsset", "name", "custom", "name has a file extension that does not match content_type")
        if not content:
            raise invalid("UserAsset", "size")
        id, sha = call.new_id(), code.store(call, repo).write_blob(content)
        key = str(UUID(bytes=hashlib.sha256(f"{id} {sha}".encode()).digest()[:16], version=4))
        call.put(
            Attachment(
                id=id,
                repo_id=repo.id,
                uploader_id=user.id,
                key=key,
                name=name,
                content_type=content_type,
                blob_sha=sha,
                created_at=call.now,
            )
        )
        url = attempt.data["url"] = f"{WEB}{PATH}/{key}"
        return url


def read(call: Call, key: str) -> tuple[str, bytes]:
    """An attachment's content type and bytes, for anybody who can see its repository."""
    attachment = call.state.first(ATTACHMENT_BY_KEY, key)
    repo = None if attachment is None else lookup.visible_repo(call, attachment.repo_id)
    if attachment is None or repo is None:
        raise NotFound
    call.note("attachment.read", repo.full_name, name=attachment.name)
    return attachment.content_type, code.store(call, repo).blob(attachment.blob_sha)
