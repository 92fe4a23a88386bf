import textwrap
from contextlib import ExitStack

import pytest
import yaml

import mockservices
from tests.support.clients import Api

REPO = "dana/shop"


class Shop:
    """A world whose one workflow is started by hand."""

    def __init__(self, world):
        self.world = world

    @staticmethod
    def seed(jobs, files=None, others=(), top=None, **repo):
        """`jobs` is the YAML of the steps of one job, or of several jobs."""
        jobs = yaml.safe_load(textwrap.dedent(jobs))
        jobs = {"test": {"steps": jobs}} if isinstance(jobs, list) else jobs
        jobs = {name: {"runs-on": "ubuntu-latest", **job} for name, job in jobs.items()}
        workflow = yaml.safe_dump(
            {"name": "CI", "on": "workflow_dispatch", **(top or {}), "jobs": jobs}, sort_keys=False
        )
        files = {"README.md": "A shop\n", ".github/workflows/ci.yml": workflow, **(files or {})}
        repos = [{"name": REPO, "files": files, **repo}, *others]
        return {"github": {"viewer": "dana", "run_workflows": True, "repos": repos}}

    @property
    def api(self):
        return Api(self.world)

    @property
    def last(self):
        return self.world.github.repo(REPO).runs[-1]

    def dispatch(self):
        self.api.post(f"/repos/{REPO}/actions/workflows/ci.yml/dispatches", ref="main")

    def run(self):
        """The run's last job, once all have ended."""
        self.dispatch()
        self.world.settle(120)
        return self.last.jobs[-1]

    def passes(self):
        """The lines of the last job's log."""
        job = self.run()
        assert self.last.conclusion == "success", "\n".join(each.log for each in self.last.jobs)
        assert not self.world.gaps
        return job.log.splitlines()

    def steps(self):
        job = self.api.get(f"/repos/{REPO}/actions/jobs/{self.last.jobs[-1].id}")
        return [(step["name"], step["conclusion"]) for step in job["steps"]]


@pytest.fixture
def shop():
    """Starts a Shop, from the arguments of `Shop.seed` and the `options` of `start`. A crash fails the test."""
    with ExitStack() as stack:
        worlds = []

        def start(*arguments, options=None, **keywords):
            worlds.append(stack.enter_context(mockservices.start(Shop.seed(*arguments, **keywords), **options or {})))
            return Shop(worlds[-1])

        start.seed, start.of = Shop.seed, Shop
        yield start
        assert not [(gap.detail, gap.traceback) for world in worlds for gap in world.gaps if gap.outcome == "error"]
