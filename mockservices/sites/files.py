"""Static files: those in the seed, and those under a site's root as they are on disk now."""

import asyncio
import errno
import hashlib
import os
import re
import stat
from collections.abc import Mapping
from functools import partial
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote, unquote

from aiohttp import web

from mockservices.net.replies import Reply
from mockservices.sites.media_types import content_type
from mockservices.sites.roots import locate, open_in_place
from mockservices.sites.site import Site

INDEX_FILES = ("index.html", "index.htm")
_WHOLE_BYTES = 256 * 1024  # a larger file is sent in pieces of this size, read off the loop
_CHANGED = "the file changed while it was being sent"
_OUR_FAULTS = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EIO, errno.ESTALE)
_NONCE = re.compile(rb"\{\{ *nonce *\}\}")
_RANGE = re.compile(r"bytes=([0-9]{0,30})-([0-9]{0,30})")


class _File(NamedTuple):
    content: bytes  # all of it, or the beginning of a large one
    size: int
    tag: str
    path: str | None = None  # where to read a large one


def plain(status: int, headers: Mapping[str, str] | None = None) -> Reply:
    phrase = HTTPStatus(status).phrase
    all_headers = {"Content-Type": "text/plain; charset=utf-8", **(headers or {})}
    return Reply(status, f"{status} {phrase}\n".encode(), all_headers, detail=phrase if status >= 400 else None)


def respond(site: Site, raw_path: str, query: str, headers: Mapping[str, str], nonce: str) -> Reply:
    segments = [unquote(segment, errors="surrogateescape") for segment in raw_path.split("/") if segment]
    if not raw_path.startswith("/") or any(each == ".." or "/" in each or "\0" in each for each in segments):
        return plain(404)
    name = "/".join(segment for segment in segments if segment != ".")
    is_folder = raw_path.endswith("/")
    for candidate in [f"{name}/{index}".lstrip("/") for index in INDEX_FILES] if is_folder else [name]:
        if file := _find(site, candidate, nonce):
            return _deliver(file, candidate, headers)
    if not is_folder and _is_folder(site, name):
        location = quote(f"/{name}/" if name else "/", errors="surrogateescape")
        return plain(301, {"Location": f"{location}?{quote(query, safe='%&=+/:;,@')}" if query else location})
    return plain(404)


def _is_folder(site: Site, name: str) -> bool:
    return name in site.folders or bool(site.root and os.path.isdir(locate(site.root, name) or ""))


def _open(root: str, name: str) -> tuple[str, int]:
    """A file's real path and a descriptor. Most paths hold no symlink, and need no resolving."""
    path = os.path.join(root, name)
    try:
        return path, open_in_place(path)
    except OSError as error:
        if error.errno != errno.ELOOP or (real := locate(root, name)) is None:
            raise
    return real, open_in_place(real)


def _find(site: Site, name: str, nonce: str) -> _File | None:
    content = site.files.get(name)
    if content is not None:
        return _whole(_NONCE.sub(nonce.encode(), content))
    if site.root is None:
        return None
    try:
        path, descriptor = _open(site.root, name)
    except OSError as error:
        if error.errno in _OUR_FAULTS:  # a 404 would hide it
            raise
        return None
    try:
        found = os.fstat(descriptor)
        if not stat.S_ISREG(found.st_mode):
            return None
        if site.templates and (name in site.templates or _is_template_by_another_name(site, path)):
            with open(descriptor, "rb", closefd=False) as template:
                return _whole(_NONCE.sub(nonce.encode(), template.read()))
        if found.st_size <= _WHOLE_BYTES:
            return _whole(os.read(descriptor, found.st_size))
        return _File(os.read(descriptor, 4096), found.st_size, _tag_of(found), path)
    finally:
        os.close(descriptor)


def _is_template_by_another_name(site: Site, path: str) -> bool:
    return path.removeprefix(f"{site.root}/") in site.templates


def _whole(content: bytes) -> _File:
    # By content, since two writes can fall within one tick of the file system's clock.
    return _File(content, len(content), f'"{hashlib.sha1(content, usedforsecurity=False).hexdigest()[:24]}"')


def _tag_of(found: os.stat_result) -> str:
    return f'"{found.st_ino:x}-{found.st_size:x}-{found.st_ctime_ns:x}"'


def _deliver(file: _File, name: str, asked: Mapping[str, str]) -> Reply:
    # With no-cache a browser asks every time, so it shows nothing stale and the journal misses no visit.
    headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Accept-Ranges": "bytes"}
    if "If-Match" in asked and not {file.tag, "*"} & _tags(asked["If-Match"]):
        return plain(412)
    if "If-None-Match" in asked and {file.tag, f"W/{file.tag}", "*"} & _tags(asked["If-None-Match"]):
        return Reply(304, headers=headers)
    headers["Content-Type"] = content_type(name, file.content)
    status, start, end = 200, 0, file.size
    if "Range" in asked and asked.get("If-Range", file.tag) == file.tag and (span := _span(asked["Range"], file.size)):
        status, (start, end) = 206, span
        if start >= end:
            return plain(416, {"Content-Range": f"bytes */{file.size}"})
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{file.size}"
    if file.path is None:
        return Reply(status, file.content[start:end], headers)
    headers["Content-Length"] = str(end - start)
    return Reply(status, headers=headers, stream=partial(_stream, file.path, file.tag, start, end, status))


def _tags(header: str) -> set[str]:
    return {tag.strip() for tag in header.split(",")}


def _span(header: str, size: int) -> tuple[int, int] | None:
    """One range as a start and an end. HTTP lets a server ignore anything else, and send the whole."""
    found = _RANGE.fullmatch(header.strip())
    if found is None or not any(found.groups()):
        return None
    first, last = found.groups()
    if not first:
        return max(size - int(last), 0), size
    if last and int(last) < int(first):
        return None
    return int(first), min(int(last) + 1, size) if last else size


async def _stream(
    path: str, tag: str, start: int, end: int, status: int, request: web.BaseRequest, headers: Mapping[str, str]
) -> web.StreamResponse:
    response = web.StreamResponse(status=status, headers=headers)
    try:
        descriptor = open_in_place(path)
    except OSError as error:
        if error.errno in _OUR_FAULTS:
            raise
        raise ConnectionAbortedError(_CHANGED) from None
    with open(descriptor, "rb", buffering=0) as file:
        await response.prepare(request)
        while start < end and request.method != "HEAD":
            chunk = await asyncio.to_thread(os.pread, file.fileno(), min(end - start, _WHOLE_BYTES), start)
            if not chunk or _tag_of(os.fstat(file.fileno())) != tag:
                raise ConnectionAbortedError(_CHANGED)
            await response.write(chunk)
            start += len(chunk)
    return response
