"""What a seed's `ci` rules remember, even when their runs are deleted."""

from mockservices.github.model.owners import REPO
from mockservices.kernel.state import ALL, Entity, Index, entity


@entity("rule_failure", owner=REPO, bookkeeping=ALL)
class RuleFailure(Entity):
    """One failed attempt."""

    repo_id: int
    rule: str
    sha: str
    paths: tuple[str, ...] = ()  # the files at fault


FAILURES_OF_RULE = Index(RuleFailure, lambda failure: (failure.repo_id, failure.rule))
