"""What the engine of workflows keeps beside runs and jobs."""

from collections.abc import Mapping
from dataclasses import field

from mockservices.github.model.actions import RUN
from mockservices.kernel.state import ALL, Entity, Index, by_owner, entity


@entity("concurrency_claim", owner=RUN, bookkeeping=ALL)
class Claim(Entity):
    """A place in the queue of a concurrency group. The oldest claim holds the group."""

    repo_id: int
    run_id: int
    group: str  # in lower case
    place: str  # the part of the run that made it
    is_cancelled: bool = False


@entity("schedule_state", bookkeeping=ALL)
class ScheduleState(Entity):
    id: int = 0
    in_a_row: int = 0  # scheduled runs since anything else happened
    last_fired: Mapping[str, int] = field(default_factory=dict)  # of the last few minutes, by schedule


CLAIMS_OF_RUN = by_owner(Claim)
CLAIMS_OF_GROUP = Index(Claim, lambda claim: None if claim.is_cancelled else (claim.repo_id, claim.group))
