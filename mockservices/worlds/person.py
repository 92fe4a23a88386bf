"""A person whom the task's own code plays."""

import http.client
import os
import subprocess
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urlsplit

import orjson

from mockservices.errors import UsageError
from mockservices.worlds.programs import run_program


@dataclass(frozen=True, slots=True, kw_only=True)
class Response:
    """What the API answered a person."""

    status: int
    headers: Mapping[str, str] = field(repr=False)  # with their names in lower case
    content: bytes

    @property
    def ok(self) -> bool:
        return self.status < 300

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    @property
    def json(self) -> Any:
        """The parsed body, or None if there is none."""
        return orjson.loads(self.content or b"null")


class Person:
    """All that they do has the origin `person`, so it is never taken for the agent's work, and never faulted."""

    def __init__(self, login: str, variables: Callable[[], dict[str, str]]) -> None:
        self.login = login
        self._variables = variables

    def __repr__(self) -> str:
        return f"<Person {self.login}>"

    @property
    def env(self) -> dict[str, str]:
        """As `world.env`. Its token ends at the next reset. Never hand it to the agent."""
        return self._variables()

    def run(
        self, *command: str | os.PathLike[str], env: Mapping[str, str] | None = None, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        """As `world.run`."""
        return run_program(command, {**self.env, **(env or {})}, options)

    def api(self, method: str, path: str, *, json: Any = None, headers: Mapping[str, str] | None = None) -> Response:
        """Send one request, with `json` as its body.

        A refusal is returned and not raised. An agent can cause one, as by locking the issue, and a handler that raises
        would get the episode discarded.
        """
        if not isinstance(path, str) or not isinstance(method, str) or not method.isalpha():
            raise UsageError('Give api() a method and a path: api("GET", "/user").')
        parts = urlsplit(path)  # a whole URL from an earlier answer works too, and still goes to the world
        target = quote(f"/{parts.path.lstrip('/')}?{parts.query}".rstrip("?"), safe="%/?&=:,+@")
        body = None if json is None else orjson.dumps(json)
        while True:
            variables = self.env
            sent = {"Authorization": f"token {variables['GH_TOKEN']}", "User-Agent": "mockservices", **(headers or {})}
            connection = http.client.HTTPConnection(urlsplit(variables["GITHUB_API_URL"]).netloc)
            try:
                connection.request(method.upper(), target, body, sent)
                answer = connection.getresponse()
                received = {name.lower(): value for name, value in answer.getheaders()}
                return Response(status=answer.status, headers=received, content=answer.read())
            except ConnectionRefusedError:  # a `refuse` fault, which is meant for the agent
                time.sleep(0.05)
            finally:
                connection.close()
