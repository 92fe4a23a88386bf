"""Projects. No world has any, but clients ask for the projects of every issue and pull request."""

from collections.abc import Sequence

from mockservices.github.core import nodes
from mockservices.github.core.errors import LacksScope
from mockservices.github.graphql.registry import Types, absent

absent("Project", "id name number body state url resourcePath")
absent("ProjectCard", "id project column")
absent("ProjectColumn", "id name")
absent("ProjectV2", "id title number closed url resourcePath")
absent("ProjectV2Item", "id project fieldValueByName")
absent("ProjectV2ItemFieldSingleSelectValue", "name optionId")

Types("Issue", "PullRequest").empty("projectCards projectItems projectsV2")
Types("Repository", "User", "Organization").empty("projects projectsV2 recentProjects")


def lacking_scope() -> LacksScope:
    """GitHub checks scopes before it resolves anything, and gh's usual token, like ours, has none for projects.

    `gh issue view` of a pull request works only for that reason: it asks for the projects of the *issue* with that
    number, and forgives this error but not "Could not resolve to an Issue".
    """
    return LacksScope(
        "Your token has not been granted the required scopes to execute this query. "
        "The 'id' field requires one of the following scopes: ['read:project']."
    )


def refuse_projects(ids: Sequence[str] | None) -> None:
    """gh sends an empty list of projects. Any id in the list is unknown, since no project exists."""
    if ids:
        raise nodes.unresolved(ids[0])
