"""Environments."""

from typing import Any

from mockservices.github.core.secrets import environments
from mockservices.github.json import secrets as shapes
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

ENVIRONMENTS = "/repos/{owner}/{repo}/environments"
ENVIRONMENT = ENVIRONMENTS + "/{environment_name}"
_RULES = {"wait_timer": int, "prevent_self_review": bool, "reviewers": list, "deployment_branch_policy": dict}


@route("GET", ENVIRONMENTS, "environment.list")
def list_environments(request: Request) -> Any:
    found = environments.listed(request.call, request.repo)
    return {
        "total_count": len(found),
        "environments": [shapes.environment(request, row) for row in request.page(found)],
    }


@route("GET", ENVIRONMENT, "environment.read")
def get_environment(request: Request) -> Any:
    return shapes.environment(
        request, environments.read(request.call, request.repo, request.params["environment_name"])
    )


@route("PUT", ENVIRONMENT, "environment.create")
def create_environment(request: Request) -> Any:
    repo, rules = request.repo, [name for name, kind in _RULES.items() if request.body.optional(name, kind)]
    return shapes.environment(
        request, environments.create(request.call, repo, request.params["environment_name"], rules)
    )


@route("DELETE", ENVIRONMENT, "environment.delete")
def delete_environment(request: Request) -> None:
    environments.delete(request.call, request.repo, request.params["environment_name"])
