"""Workflows, runs, jobs, artifacts and caches."""

from mockservices.github.core import lookup, nodes, urls
from mockservices.github.core.actions import artifacts, runs, workflows
from mockservices.github.core.actions.workflows import Workflow
from mockservices.github.core.pulls import pulls
from mockservices.github.json.checks import simple_commit
from mockservices.github.json.context import Context
from mockservices.github.json.issues import Json
from mockservices.github.json.people import user_by_id
from mockservices.github.json.pulls import minimal_pull
from mockservices.github.json.repos import minimal_repository, repo_url
from mockservices.github.model.actions import Artifact, Cache, Job, WorkflowRun
from mockservices.github.model.pulls import PULLS_BY_HEAD, CheckRun, CheckSuite
from mockservices.github.model.repos import Repo

_RUNNER = {"runner_id": 1, "runner_name": "GitHub Actions 1", "runner_group_id": 0}


def workflow(context: Context, row: Workflow) -> Json:
    page = f"{urls.of_repo(row.repo)}/blob/{row.repo.default_branch}/{row.path}"
    return {
        "id": row.id,
        "node_id": row.node_id,
        "name": row.name,
        "path": row.path,
        "state": workflows.state_of(context.call, row),
        "created_at": row.repo.created_at,
        "updated_at": workflows.updated_at(context.call, row),
        "url": f"{repo_url(context, row.repo)}/actions/workflows/{row.id}",
        "html_url": page if workflows.has_file(row.path) else row.url,
        "badge_url": f"{row.url}/badge.svg",
    }


def run_url(context: Context, run: WorkflowRun) -> str:
    return f"{repo_url(context, runs.repo_of(context.call, run))}/actions/runs/{run.id}"


def workflow_run(context: Context, run: WorkflowRun, *, with_pulls: bool = True, as_attempt: bool = False) -> Json:
    call, repo, url = context.call, runs.repo_of(context.call, run), run_url(context, run)
    parent, own_url = workflows.of_run(call, run), f"{url}/attempts/{run.attempt}" if as_attempt else url
    found = call.state.find(PULLS_BY_HEAD, (run.head_repo_id, run.branch)) if with_pulls else ()
    own_pulls = (pull for pull in found if pull.repo_id == pull.head_repo_id == repo.id and pulls.is_open(call, pull))
    return {
        "id": run.id,
        "name": run.name,
        "node_id": nodes.node_id(run),
        "head_branch": run.branch,
        "head_sha": run.sha,
        "path": parent.path,
        "display_title": run.title,
        "run_number": run.number,
        "event": run.event,
        "status": run.status,
        "conclusion": run.conclusion,
        "workflow_id": parent.id,
        "check_suite_id": run.suite_id,
        "check_suite_node_id": nodes.node_id(call.state.need(CheckSuite, run.suite_id)),
        "url": url,
        "html_url": runs.url(call, run),
        "pull_requests": [minimal_pull(context, pull) for pull in own_pulls],
        "created_at": run.created_at,
        "updated_at": run.updated_at,
        "actor": user_by_id(context, run.actor_id),
        "run_attempt": run.attempt,
        "run_started_at": run.started_at,
        "triggering_actor": user_by_id(context, run.triggering_actor_id),
        **{f"{name}_url": f"{own_url}/{name}" for name in ("jobs", "logs")},
        **{f"{name}_url": f"{url}/{name}" for name in ("artifacts", "cancel", "rerun")},
        "check_suite_url": f"{repo_url(context, repo)}/check-suites/{run.suite_id}",
        "previous_attempt_url": f"{url}/attempts/{run.attempt - 1}" if run.attempt > 1 else None,
        "workflow_url": f"{repo_url(context, repo)}/actions/workflows/{parent.id}",
        "head_commit": simple_commit(context, repo, run.sha),
        "repository": minimal_repository(context, repo),
        "head_repository": minimal_repository(context, lookup.visible_repo(call, run.head_repo_id) or repo),
    }


def job(context: Context, row: Job) -> Json:
    call, repo = context.call, runs.repo_of(context.call, row)
    run, runner = call.state.need(WorkflowRun, row.run_id), _RUNNER | {"runner_group_name": "GitHub Actions"}
    return {
        "id": row.id,
        "run_id": run.id,
        "workflow_name": run.name,
        "head_branch": run.branch,
        "run_url": run_url(context, run),
        "run_attempt": row.attempt,
        "node_id": nodes.node_id(call.state.need(CheckRun, row.id)),
        "head_sha": run.sha,
        "url": f"{repo_url(context, repo)}/actions/jobs/{row.id}",
        "html_url": urls.of_job(repo, run.id, row.id),
        "status": row.status,
        "conclusion": row.conclusion,
        "created_at": row.created_at,
        "started_at": row.started_at or row.created_at,
        "completed_at": row.completed_at,
        "name": row.name,
        "steps": [{key: value for key, value in step.items() if key != "log"} for step in row.steps],
        "check_run_url": f"{repo_url(context, repo)}/check-runs/{row.id}",
        "labels": row.labels,
        **(runner if row.steps or row.status == "in_progress" else dict.fromkeys(runner)),
    }


def artifact(context: Context, row: Artifact) -> Json:
    run = context.call.state.need(WorkflowRun, row.run_id)
    url = f"{repo_url(context, context.call.state.need(Repo, row.repo_id))}/actions/artifacts/{row.id}"
    return {
        "id": row.id,
        "node_id": nodes.keyed_node_id("AR", row.id),
        "name": row.name,
        "size_in_bytes": row.size,
        "url": url,
        "archive_download_url": f"{url}/zip",
        "expired": artifacts.is_expired(context.call, row),
        "digest": f"sha256:{row.digest}",
        "created_at": row.created_at,
        "updated_at": row.created_at,
        "expires_at": row.expires_at,
        "workflow_run": {
            "id": run.id,
            "repository_id": run.repo_id,
            "head_repository_id": run.head_repo_id,
            "head_branch": run.branch or "",
            "head_sha": run.sha,
        },
    }


def cache(row: Cache) -> Json:
    names = ("id", "ref", "key", "version", "last_accessed_at", "created_at")
    return {name: getattr(row, name) for name in names} | {"size_in_bytes": row.size}
