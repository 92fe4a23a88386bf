"""Worlds whose workflows are planned and never run: the test plays the runner."""

import base64
import html
import textwrap

from mockservices.github.ci import workflow_jobs
from mockservices.github.core.call import Call
from mockservices.kernel.journal import JournalEntry
from mockservices.kernel.transact import Result, transact
from mockservices.worlds import event_loop
from tests.support.clients import Api
from tests.support.pulls import R, shop

STEPS = "runs-on: ubuntu-latest, steps: [{run: make}]"


def text_of(workflow):
    """STEPS stands for the least that a job needs, and a workflow with no jobs gets one."""
    text = textwrap.dedent(workflow) + ("" if "jobs:" in workflow else "\njobs: {build: {STEPS}}\n")
    return text.replace("STEPS", STEPS)


def seed_with(workflows, **settings):
    seed = shop(**settings)
    seed["github"]["run_workflows"] = True
    files = {f".github/workflows/{name}.yml": text_of(text) for name, text in workflows.items()}
    seed["github"]["repos"][0]["files"] |= files
    return seed


class Planned:
    def __init__(self, world):
        self.world, self.api = world, Api(world)
        self.assignments = {}
        self.gaps_seen = 0

    def new_gaps(self):
        """The details of what was unsupported since the last call. Gaps that a test does not ask for fail it."""
        self.world.advance(0)
        gaps = self.world.gaps[self.gaps_seen :]
        self.gaps_seen += len(gaps)
        assert all(gap.outcome == "unsupported" for gap in gaps), [gap.traceback for gap in gaps]
        return "\n".join(gap.detail for gap in gaps)

    def on_loop(self, work):
        results = []

        def run(call):
            results.append(work(call))
            return Result()

        call = Call(self.world._live.episode, JournalEntry("world", "JOB", origin="workflow"))
        event_loop.run(transact(call, run))
        return results[-1]

    def ready(self):
        return [job.name for job in workflow_jobs.ready(self.world._live.episode.state)]

    def start(self, name):
        job = next(job for job in workflow_jobs.ready(self.world._live.episode.state) if job.name == name)
        self.assignments[name] = job, self.on_loop(lambda call: workflow_jobs.start(call, job))
        return self.assignments[name][1]

    def contexts(self, name="build"):
        """Those that the job is given. It then succeeds."""
        contexts = self.start(name).order["contexts"]
        self.finish(name)
        return contexts

    def finish(self, name, conclusion="success", **outputs):
        if name not in self.assignments:
            self.start(name)
        job, assignment = self.assignments.pop(name)
        report = {"conclusion": conclusion, "steps": [], "annotations": [], "outputs": outputs, "summary": ""}
        self.on_loop(lambda call: workflow_jobs.end(call, job, assignment.refusal or report | {"unsupported": None}))

    def write(self, path, text="1\n", branch="main", message="Change"):
        """Commit one file, and return the commit's SHA."""
        old = self.api.request("GET", f"{R}/contents/{path}?ref={branch}").json
        body = {"message": message, "branch": branch, "content": base64.b64encode(text.encode()).decode()}
        body |= {"sha": old["sha"]} if "sha" in old else {}
        return self.api.put(f"{R}/contents/{path}", **body)["commit"]["sha"]

    def runs(self, *keys):
        """Oldest first. With keys, only those values."""
        runs = self.api.get(f"{R}/actions/runs?per_page=100")["workflow_runs"][::-1]
        return [tuple(run[key] for key in keys) if keys[1:] else run[keys[0]] for run in runs] if keys else runs

    def jobs(self, run=-1):
        """The conclusion, or else the status, by name."""
        jobs = self.api.get(f"{self.runs()[run]['jobs_url']}?per_page=100")["jobs"]
        return {job["name"]: job["conclusion"] or job["status"] for job in jobs}

    def job_id(self, name):
        return next(job["id"] for job in self.api.get(self.runs()[-1]["jobs_url"])["jobs"] if job["name"] == name)

    def log(self, name):
        return next(job.log for job in self.world.github.repo("acme/shop").runs[-1].jobs if job.name == name)

    def page(self):
        """The latest run's, on the web."""
        path = self.runs()[-1]["html_url"].removeprefix("https://github.com")
        return html.unescape(self.api.request("GET", path, None, {"Host": "github.com"}).text)
