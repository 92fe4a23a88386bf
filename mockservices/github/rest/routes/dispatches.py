"""Repository dispatch events."""

from mockservices.github.core.repos import dispatches
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request


@route("POST", "/repos/{owner}/{repo}/dispatches", "repo.dispatch")
def create_dispatch(request: Request) -> None:
    repo, body = request.repo, request.body
    dispatches.send(request.call, repo, body.required("event_type", str), body.optional("client_payload", dict))
