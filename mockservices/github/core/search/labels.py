"""Searching a repository's labels."""

from mockservices.github.core.call import Call
from mockservices.github.core.search.plans import Plan, Query, Searchable
from mockservices.github.model.issues import LABELS_OF_REPO, Label
from mockservices.github.model.repos import Repo

LABELS: Searchable[Label] = Searchable(
    event_name="search.labels",
    texts={"name": lambda call, label: (label.name,), "description": lambda call, label: (label.description or "",)},
    matching="prefix",
    sorts={"created": lambda call, label: label.created_at, "updated": lambda call, label: label.updated_at},
)


def search(call: Call, repo: Repo, query: Query) -> tuple[Plan[Label], list[Label]]:
    plan = Plan(call, LABELS, query)
    plan.named_repos = [repo]
    return plan, plan.results(call.state.find(LABELS_OF_REPO, repo.id))
