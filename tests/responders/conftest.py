import pytest

import mockservices
from tests.support.clients import Api
from tests.support.pulls import shop


@pytest.fixture
def play():
    """Start a world on the shop with these responders, and return it with the viewer's API."""
    worlds = []

    def play(*responders, clock=True, **settings):
        seed = shop(**settings)
        seed["github"]["responders"] = list(responders)
        if not clock:
            del seed["clock"]
        worlds.append(mockservices.start(seed))
        return worlds[-1], Api(worlds[-1])

    yield play
    for world in worlds:
        world.close()
        assert world.gaps == []
