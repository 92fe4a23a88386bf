"""The pages of workflow runs, jobs and checks."""

from mockservices.github.core.actions import artifacts, logs, runs, workflows
from mockservices.github.core.checks import check_lists
from mockservices.github.core.errors import NotFound
from mockservices.github.model.actions import LOG_TIME, Job, WorkflowRun, jobs_of
from mockservices.github.model.pulls import suite_of
from mockservices.github.web.rendering import render
from mockservices.github.web.visit import REPO, PageVisit, page
from mockservices.net.replies import Reply

_RUN = REPO + "/actions/runs/{run_id}"


@page(REPO + "/actions", "run.list")
@page(REPO + "/actions/workflows/{workflow}", "run.list")
def show_runs(visit: PageVisit) -> Reply:
    call, repo, key = visit.call, visit.repo, visit.params.get("workflow")
    workflow = None if key is None else workflows.find(call, repo, key)
    shown, neighbours = visit.page(runs.listed(call, repo, workflow))
    return render(
        visit, "runs", workflow=workflow, workflows=workflows.listed(call, repo), runs=shown, neighbours=neighbours
    )


@page(_RUN, "run.read")
@page(_RUN + "/attempts/{attempt}", "run.read")
def show_run(visit: PageVisit) -> Reply:
    call, attempt = visit.call, visit.number(visit.params["attempt"]) if "attempt" in visit.params else None
    run = runs.read(call, visit.repo, visit.number(visit.params["run_id"]), attempt)
    return render(visit, "run", run=run, jobs=jobs_of(call.state, run), files=artifacts.listed(call, visit.repo, run))


@page(_RUN + "/job/{id}", "check.read")
@page(REPO + "/runs/{id}", "check.read")
def show_check(visit: PageVisit) -> Reply:
    """With the steps and their logs, if it is a job."""
    call, check = visit.call, check_lists.read_run(visit.call, visit.repo, visit.number(visit.params["id"]))
    if visit.params.get("run_id") not in (None, str(suite_of(call.state, check).run_id)):
        raise NotFound
    job = call.state.get(Job, check.id)
    run = job and call.state.need(WorkflowRun, job.run_id)
    found = {} if job is None else logs.read_steps(call, job)
    texts = {number: LOG_TIME.sub("", text.decode()) for number, text in found.items()}
    return render(visit, "check", check=check, job=job, run=run, logs=texts)
