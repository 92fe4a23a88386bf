"""Publishes a site through a command that prints a public URL."""

from __future__ import annotations

import asyncio
import os
import re
import signal
import time
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, STDOUT
from typing import Any
from urllib.parse import urlsplit

from mockservices.errors import MockServicesError, UsageError

DEFAULT_SECONDS = 15.0
SECONDS_VARIABLE = "MOCKSERVICES_TUNNEL_TIMEOUT"
_URL = re.compile(r"https?://[^\s\"'<>|\\`]+")
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_COMPLAINT = re.compile(r"\b(err|eror|error|fatal|failed|cannot|unable|wrn|warn|warning)\b", re.IGNORECASE)
# Tunnel programs mention their makers' own sites, and hand out names under other domains or other prefixes.
_MAKERS_HOST = re.compile(
    r"(.*\.)?(cloudflare|github|twitter|ngrok|tailscale)\.com|(api|admin|dashboard|docs|www)\.(trycloudflare\.com|pinggy\.io)"
    r"|(admin\.)?localhost\.run"
)
# The first member of the tunnel's process group. It ends the group when its input closes, as it does if we are killed.
_WATCHDOG = "trap '' TERM; read _; kill -TERM 0; sleep 2; kill -KILL 0"


def site_to_publish(sites: Sequence[Mapping[str, Any]]) -> str:
    pages = [site for site in sites if site["env"] == "MOCK_PAGE"] or sites
    if len(pages) != 1:
        raise UsageError(
            "--public-url and --tunnel publish the site exported as MOCK_PAGE, or the only site, "
            f"and this seed has {len(sites) or 'no'} sites. Add --pages DIR, or set a site's `env` to MOCK_PAGE."
        )
    return str(pages[0]["name"])


def fill(template: str, local_url: str) -> str:
    local_url = local_url.rstrip("/")
    return template.replace("{local_url}", local_url).replace("{port}", str(urlsplit(local_url).port))


def url_from_template(template: str, local_url: str) -> str:
    url = fill(template, local_url).strip()
    if not _URL.fullmatch(url) or "{" in url:
        raise UsageError(
            f"The public URL {template!r} must begin with http:// or https://, and may hold {{local_url}} and {{port}}."
        )
    return _as_folder(url)


def announced_url(line: str, local_url: str) -> str | None:
    """The public URL, if this line of a tunnel's output gives it. In prose, a URL with a path is only a link."""
    if _COMPLAINT.search(_URL.sub("", line)):
        return None
    for found in _URL.findall(line):
        url = found.rstrip(".,;:)]}")
        with suppress(ValueError):
            parts = urlsplit(url)
            is_local = parts.port == urlsplit(local_url).port and parts.hostname in (
                urlsplit(local_url).hostname,
                "localhost",
            )
            stands_alone = line.strip(" \t|") == url
            is_candidate = parts.hostname and not is_local and not _MAKERS_HOST.fullmatch(parts.hostname)
            if is_candidate and (stands_alone or parts.path in ("", "/")):
                return _as_folder(url)
    return None


def _as_folder(url: str) -> str:
    return url if url.endswith("/") or "?" in url else f"{url}/"


class Tunnel:
    """A shell command and all that it starts."""

    def __init__(self, command: str, local_url: str, cwd: str) -> None:
        self._command = fill(command, local_url)
        self._local_url = local_url
        self._cwd = cwd
        self._url: str | None = None
        self._output: deque[str] = deque(maxlen=30)
        self._watchdog: asyncio.subprocess.Process | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._reading: asyncio.Task[None] | None = None

    @property
    def pid(self) -> int | None:
        """None once the command has ended."""
        return self._process.pid if self._process and self._process.returncode is None else None

    @property
    def has_failed(self) -> bool:
        """A command that exits with 0 has left the forwarding to something else."""
        return bool(self._process and self._process.returncode)

    async def open(self) -> str:
        """Start the command and return the URL that it prints. Whatever happens, `close` must follow."""
        seconds = _timeout_seconds()
        self._watchdog = await asyncio.create_subprocess_shell(
            _WATCHDOG, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
        )
        self._process = process = await asyncio.create_subprocess_shell(
            self._command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, cwd=self._cwd, process_group=self._watchdog.pid
        )
        self._reading = asyncio.create_task(self._read())
        deadline = time.monotonic() + seconds
        # Polled, since `process.wait()` would also wait for any helper that shares the command's output.
        while time.monotonic() < deadline and not (self._url or process.returncode):
            if process.returncode == 0 and self._reading.done():
                break
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.2)  # some print a URL and fail in the same breath
        if self._url and not process.returncode:
            return self._url
        what = f"printed no URL within {seconds:g} seconds"
        if process.returncode is not None:
            what = f"ended with status {process.returncode}" + ("" if self._url else " and printed no URL")
        await self.close()
        output = "".join(f"\n  {line}" for line in self._output) or " none."
        raise MockServicesError(f"The tunnel command `{self._command}` {what}. Its output:{output}")

    async def close(self) -> None:
        watchdog, self._watchdog = self._watchdog, None
        if watchdog is None:
            return
        for ending in (signal.SIGTERM, signal.SIGKILL):
            # While any member lives, no other group can have this id.
            if watchdog.returncode is None or self.pid:
                with suppress(ProcessLookupError):
                    os.killpg(watchdog.pid, ending)
            if self._reading:  # its output ends when its last process does
                await asyncio.wait([self._reading], timeout=2)
        await watchdog.wait()

    async def _read(self) -> None:
        """Go on to the end, since a tunnel whose output nobody reads would block."""
        assert self._process
        assert self._process.stdout
        rest = b""
        while True:
            chunk = await self._process.stdout.read(65536)
            *lines, rest = re.split(rb"[\r\n]", rest[-4096:] + (chunk or b"\n"))
            for raw in lines:
                if line := _TERMINAL_CODES.sub("", raw.decode(errors="replace")).strip():
                    self._output.append(line[:1000])
                    self._url = self._url or announced_url(line, self._local_url)
            if not chunk:
                return


def _timeout_seconds() -> float:
    try:
        return float(os.environ.get(SECONDS_VARIABLE) or DEFAULT_SECONDS)
    except ValueError:
        raise UsageError(f"{SECONDS_VARIABLE} must be a number of seconds.") from None
