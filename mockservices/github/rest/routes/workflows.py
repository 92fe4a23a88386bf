"""Workflows, and whether Actions is enabled."""

from typing import Any

from mockservices.github.core.actions import runs, workflows
from mockservices.github.json import actions as shapes
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request

ACTIONS = "/repos/{owner}/{repo}/actions"
WORKFLOW = ACTIONS + "/workflows/{workflow_id}"


def named_workflow(request: Request) -> workflows.Workflow:
    return workflows.find(request.call, request.repo, request.params["workflow_id"])


@route("GET", ACTIONS + "/permissions", "workflow.read_permissions")
def get_permissions(request: Request) -> Any:
    is_enabled = workflows.read_permissions(request.call, request.repo)
    return {"enabled": is_enabled, **({"allowed_actions": "all"} if is_enabled else {}), "sha_pinning_required": False}


@route("GET", ACTIONS + "/workflows", "workflow.list")
def list_workflows(request: Request) -> Any:
    found = workflows.listed(request.call, request.repo)
    return {"total_count": len(found), "workflows": [shapes.workflow(request, each) for each in request.page(found)]}


@route("GET", WORKFLOW, "workflow.read")
def get_workflow(request: Request) -> Any:
    return shapes.workflow(request, workflows.read(request.call, request.repo, request.params["workflow_id"]))


@route("PUT", WORKFLOW + "/enable", "workflow.enable")
def enable(request: Request) -> None:
    workflows.enable(request.call, named_workflow(request))


@route("PUT", WORKFLOW + "/disable", "workflow.disable")
def disable(request: Request) -> None:
    workflows.disable(request.call, named_workflow(request))


@route("POST", WORKFLOW + "/dispatches", "workflow.dispatch")
def dispatch(request: Request) -> Any:
    workflow, body = named_workflow(request), request.body
    has_details = body.optional("return_run_details", bool) or not request.is_2022
    run = workflows.dispatch(request.call, workflow, body.required("ref", str), body.optional("inputs", dict) or {})
    links = {"run_url": shapes.run_url(request, run), "html_url": runs.url(request.call, run)}
    return {"workflow_run_id": run.id, **links} if has_details else None
