"""`Query.rateLimit`. Every query costs one point."""

from dataclasses import asdict
from typing import Any

from mockservices.github.core.call import Call
from mockservices.github.core.errors import Unsupported
from mockservices.github.graphql.registry import Types
from mockservices.github.rate_limit import RateLimits
from mockservices.kernel.clock import iso

Types("RateLimit").attributes("cost limit remaining resetAt used")


@Types("Query").field("rateLimit")
def rate_limit(call: Call, _: None, *, dry_run: bool = False) -> dict[str, Any]:
    if dry_run:
        raise Unsupported("a dry run of a query")
    quota = call.episode.part(RateLimits).quota(call, "graphql")
    return asdict(quota) | {"cost": 1, "reset_at": iso(quota.reset)}
