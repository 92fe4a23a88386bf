"""Secrets, variables and environments."""

from typing import Any
from urllib.parse import quote, urlencode

from mockservices.github.core import nodes, urls
from mockservices.github.json.context import Context
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo
from mockservices.github.model.secrets import Environment, Setting, Variable


def setting(context: Context, row: Setting, *, with_sharing: bool = True) -> dict[str, Any]:
    content = {"name": row.name, "created_at": row.created_at, "updated_at": row.updated_at}
    if isinstance(row, Variable):
        content["value"] = row.value
    if with_sharing and row.visibility is not None:
        content["visibility"] = row.visibility
        if row.visibility == "selected":
            org = context.call.state.need(Account, row.owner_id).login
            content["selected_repositories_url"] = (
                f"{context.api}/orgs/{org}/actions/{row.table}s/{row.name}/repositories"
            )
    return content


def environment(context: Context, row: Environment) -> dict[str, Any]:
    repo = context.call.state.need(Repo, row.repo_id)
    return {
        "id": row.id,
        "node_id": nodes.keyed_node_id("EN", row.id),
        "name": row.name,
        "url": f"{context.api}/repos/{repo.full_name}/environments/{quote(row.name, safe='')}",
        "html_url": f"{urls.of_repo(repo)}/deployments/activity_log?{urlencode({'environments_filter': row.name})}",
        "created_at": row.created_at,
        "updated_at": row.updated_at,
        "protection_rules": [],
        "deployment_branch_policy": None,
    }
