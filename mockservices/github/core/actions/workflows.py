"""A repository's workflows: the files of its default branch, and those that rules or runs name."""

from urllib.parse import quote

from mockservices.github.core.call import Call
from mockservices.github.model.actions import DISABLED_WORKFLOW
from mockservices.github.model.repos import Repo


def path_without_file(name: str) -> str:
    """The path of a workflow that only rules or a seed's runs name. GitHub's own such workflows look alike."""
    return f"dynamic/{quote(name, safe='')}"


def is_disabled(call: Call, repo: Repo, path: str) -> bool:
    return call.state.first(DISABLED_WORKFLOW, (repo.id, path)) is not None
