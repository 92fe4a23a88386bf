"""Branches, their protection, and refs."""

from typing import Any
from urllib.parse import quote

from mockservices.github.core import urls
from mockservices.github.core.checks import required_checks
from mockservices.github.core.code import code, protection
from mockservices.github.core.nodes import node_id
from mockservices.github.json import commits
from mockservices.github.json.context import Context
from mockservices.github.json.repos import repo_url
from mockservices.github.model.repos import Protection, Ref, Repo

# REST's name for each of the model's PROTECTION_SWITCHES, but for the two that go with required checks and reviews.
SWITCHES = {
    "enforce_admins": "enforce_admins",
    "required_linear_history": "require_linear_history",
    "allow_force_pushes": "allow_force_pushes",
    "allow_deletions": "allow_deletions",
    "required_conversation_resolution": "require_conversation_resolution",
}


def _repo(context: Context, row: Ref | Protection) -> Repo:
    return context.call.state.need(Repo, row.repo_id)


def _branch_url(context: Context, repo: Repo, branch: str) -> str:
    return f"{repo_url(context, repo)}/branches/{quote(branch)}"


def object_link(context: Context, repo: Repo, sha: str) -> dict[str, Any]:
    kind = code.store(context.call, repo).kind(sha)
    return {"sha": sha, "type": kind, "url": f"{repo_url(context, repo)}/git/{kind}s/{sha}"}


def git_ref(context: Context, ref: Ref) -> dict[str, Any]:
    repo = _repo(context, ref)
    url = f"{repo_url(context, repo)}/git/{quote(ref.name)}"
    return {"ref": ref.name, "node_id": node_id(ref), "url": url, "object": object_link(context, repo, ref.sha)}


def short_branch(context: Context, ref: Ref) -> dict[str, Any]:
    repo = _repo(context, ref)
    rule = protection.of_branch(context.call, repo, ref.short_name)
    level = (
        "off" if rule is None or rule.required_checks is None else "everyone" if rule.enforce_admins else "non_admins"
    )
    return {
        "name": ref.short_name,
        "commit": commits.commit_link(context, repo, ref.sha),
        "protected": rule is not None,
        "protection": {
            "enabled": rule is not None,
            "required_status_checks": {"enforcement_level": level, **_checks(context, rule)},
        },
        "protection_url": f"{_branch_url(context, repo, ref.short_name)}/protection",
    }


def branch(context: Context, ref: Ref) -> dict[str, Any]:
    repo = _repo(context, ref)
    page = f"{urls.of_repo(repo)}/tree/{quote(ref.short_name)}"
    return short_branch(context, ref) | {
        "commit": commits.commit(context, repo, ref.sha),
        "_links": {"self": _branch_url(context, repo, ref.short_name), "html": page},
    }


def _checks(context: Context, rule: Protection | None) -> dict[str, Any]:
    apps = {} if rule is None else required_checks.app_ids(context.call, rule)
    return {"contexts": list(apps), "checks": [{"context": name, "app_id": id} for name, id in apps.items()]}


def branch_protection(context: Context, rule: Protection) -> dict[str, Any]:
    url = f"{_branch_url(context, _repo(context, rule), rule.branch)}/protection"
    content: dict[str, Any] = {"url": url}
    if rule.required_checks is not None:
        content["required_status_checks"] = {
            "url": f"{url}/required_status_checks",
            "strict": rule.strict,
            "contexts_url": f"{url}/required_status_checks/contexts",
            **_checks(context, rule),
        }
    if rule.required_approvals is not None:
        content["required_pull_request_reviews"] = {
            "url": f"{url}/required_pull_request_reviews",
            "dismiss_stale_reviews": rule.dismiss_stale_reviews,
            "require_code_owner_reviews": False,
            "require_last_push_approval": False,
            "required_approving_review_count": rule.required_approvals,
        }
    return content | {
        "required_signatures": {"url": f"{url}/required_signatures", "enabled": False},
        **{name: {"enabled": getattr(rule, field)} for name, field in SWITCHES.items()},
        "enforce_admins": {"url": f"{url}/enforce_admins", "enabled": rule.enforce_admins},
        **{name: {"enabled": False} for name in ("block_creations", "lock_branch", "allow_fork_syncing")},
    }
