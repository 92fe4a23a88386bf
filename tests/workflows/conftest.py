import pytest

import mockservices
from mockservices.github.ci import workflow_jobs
from tests.support.workflows import Planned, seed_with


@pytest.fixture
def planned(monkeypatch):
    """Start a world on a seed, or on the shop with a workflow's file for each keyword."""
    monkeypatch.setattr(workflow_jobs, "ready", lambda state: [])  # the world's own runner finds nothing to do
    worlds = []

    def start(seed=None, **workflows):
        worlds.append(mockservices.start(seed or seed_with(workflows)))
        return Planned(worlds[-1])

    yield start
    for world in worlds:
        world.close()
        assert [(gap.path, gap.detail, getattr(gap, "traceback", None)) for gap in world.gaps] == []
