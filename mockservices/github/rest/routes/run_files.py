"""What runs leave behind: logs, artifacts and caches."""

from operator import attrgetter
from typing import Any
from urllib.parse import quote

from mockservices.github.core.actions import artifacts, caches, downloads
from mockservices.github.core.errors import NotFound, Unprocessable
from mockservices.github.json import actions as shapes
from mockservices.github.json.repos import repo_url
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request, whole_number
from mockservices.github.rest.routes.runs import ATTEMPT, JOB, RUN, attempt_number, named_run
from mockservices.github.rest.routes.workflows import ACTIONS
from mockservices.net.replies import Reply

ARTIFACT = ACTIONS + "/artifacts/{artifact_id}"
_CACHE_ORDERS = {"created_at": "created_at", "last_accessed_at": "last_accessed_at", "size_in_bytes": "size"}


def _redirect(request: Request, kind: str) -> Reply:
    id, attempt = request.number(f"{kind}_id"), attempt_number(request)
    signature = downloads.find(request.call, request.repo, kind, id, attempt).signature
    url = f"{repo_url(request, request.repo)}/actions/downloads/{kind}/{id}?sig={signature}"
    return Reply(302, headers={"Location": url + (f"&attempt={attempt}" if attempt else "")})


@route("GET", ACTIONS + "/downloads/{kind}/{id}", None)
def download(request: Request) -> Reply:
    """GitHub redirects to its storage hosts. This is on the API's own, which every client can reach."""
    params, attempt, signature = request.params, whole_number(request.query("attempt")), request.query("sig") or ""
    repo_name = f"{params['owner']}/{params['repo']}"
    found = downloads.find_signed(request.call, repo_name, params["kind"], request.number("id"), attempt, signature)
    headers = {
        "Content-Type": "application/zip" if found.file_name.endswith(".zip") else "text/plain; charset=utf-8",
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(found.file_name)}",
    }
    return Reply(200, found.read(), headers)


@route("GET", RUN + "/logs", "job.read_log")
@route("GET", ATTEMPT + "/logs", "job.read_log")
def get_run_logs(request: Request) -> Reply:
    return _redirect(request, "run")


@route("GET", JOB + "/logs", "job.read_log")
def get_job_log(request: Request) -> Reply:
    return _redirect(request, "job")


@route("GET", ACTIONS + "/artifacts", "artifact.list")
@route("GET", RUN + "/artifacts", "artifact.list")
def list_artifacts(request: Request) -> Any:
    run = named_run(request) if "run_id" in request.params else None
    found = artifacts.listed(request.call, request.repo, run, request.query("name"))
    if run is not None and request.query_choice("direction", ("asc", "desc"), "desc") == "asc":
        found.reverse()
    return {"total_count": len(found), "artifacts": [shapes.artifact(request, each) for each in request.page(found)]}


@route("GET", ARTIFACT, "artifact.list")
def get_artifact(request: Request) -> Any:
    return shapes.artifact(request, artifacts.read(request.call, request.repo, request.number("artifact_id")))


@route("GET", ARTIFACT + "/{archive_format}", "artifact.download")
def get_artifact_archive(request: Request) -> Reply:
    if request.params["archive_format"] != "zip":
        raise NotFound
    return _redirect(request, "artifact")


@route("DELETE", ARTIFACT, "artifact.delete")
def delete_artifact(request: Request) -> None:
    call, repo = request.call, request.repo
    artifacts.delete(call, repo, artifacts.find(call, repo, request.number("artifact_id")))


@route("GET", ACTIONS + "/caches", "cache.list")
def list_caches(request: Request) -> Any:
    found = caches.listed(request.call, request.repo, request.query("key"), request.query("ref"))
    order = _CACHE_ORDERS[request.query_choice("sort", _CACHE_ORDERS, "last_accessed_at")]
    found.sort(key=attrgetter(order, "id"), reverse=request.query_choice("direction", ("asc", "desc"), "desc") != "asc")
    return {"total_count": len(found), "actions_caches": [shapes.cache(each) for each in request.page(found)]}


@route("GET", ACTIONS + "/cache/usage", "cache.list")
def get_cache_usage(request: Request) -> Any:
    found = caches.listed(request.call, request.repo)
    return {
        "full_name": request.repo.full_name,
        "active_caches_size_in_bytes": sum(each.size for each in found),
        "active_caches_count": len(found),
    }


@route("DELETE", ACTIONS + "/caches", "cache.delete")
def delete_caches(request: Request) -> Any:
    repo, key = request.repo, request.query("key")
    if key is None:
        raise Unprocessable("Invalid request.\n\nMissing required query parameter key")
    found = caches.delete(request.call, repo, key, request.query("ref"))
    return {"total_count": len(found), "actions_caches": [shapes.cache(each) for each in found]}


@route("DELETE", ACTIONS + "/caches/{cache_id}", "cache.delete")
def delete_cache(request: Request) -> None:
    caches.delete(request.call, request.repo, request.number("cache_id"))
