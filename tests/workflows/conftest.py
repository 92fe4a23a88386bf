import pytest

import mockservices
from mockservices.worlds.jobs import supervisor
from tests.support.workflows import Planned, seed_with


@pytest.fixture
def planned(monkeypatch):
    """Start a world on a seed, or on the shop with a workflow's file for each keyword."""
    monkeypatch.setattr(supervisor, "JOBS_AT_ONCE", 0)
    worlds = []

    def start(seed=None, **workflows):
        worlds.append(Planned(mockservices.start(seed or seed_with(workflows), runner="none")))
        return worlds[-1]

    yield start
    for ci in worlds:
        ci.world.close()
        assert [(gap.path, gap.detail, getattr(gap, "traceback", None)) for gap in ci.world.gaps[ci.gaps_seen :]] == []
