"""An episode that is served: its services, its reactors and its due work."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from aiohttp import web

from mockservices.github import service as github
from mockservices.kernel.built_seed import Seed
from mockservices.kernel.due import waiting
from mockservices.kernel.episode import Episode, Reactor
from mockservices.kernel.events import Event
from mockservices.kernel.scheduler import Prepare, Scheduler
from mockservices.kernel.tokens import Tokens
from mockservices.sites import service as sites

# By the `kind` of a Due row.
DUE_WORK: dict[str, Prepare] = {}


@cache
def reactors() -> Sequence[Reactor]:
    """All that follows from a write by itself, in order. They import the core, which a world of pages never needs."""
    from mockservices.github.core.pulls import auto_merge

    return (auto_merge.react,)


class LiveEpisode(Episode):
    def __init__(self, seed: Seed, tokens: Tokens, folder: Path, *, durable: bool = False) -> None:
        super().__init__(seed, tokens, folder, durable=durable)
        self.scheduler = Scheduler(self, lambda episode, due: DUE_WORK[due.kind](episode, due))

    async def handle(self, request: web.BaseRequest, site: str | None = None) -> web.StreamResponse:
        """Answer for a site, or without one for GitHub."""
        if waiting(self.state):
            await self.scheduler.catch_up()
        return await (github.handle(self, request) if site is None else sites.handle(self, request, site))

    def reactors(self) -> Sequence[Reactor]:
        return reactors()

    def after_commit(self, events: Sequence[Event]) -> None:
        self.scheduler.set_timer()

    def end(self) -> None:
        super().end()
        self.scheduler.set_timer()
