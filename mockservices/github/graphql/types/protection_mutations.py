"""Writes to the protection of branches. A rule's pattern is the name of one branch that exists."""

from collections.abc import Mapping, Sequence
from typing import Any

from mockservices.github.core import nodes
from mockservices.github.core.call import Call
from mockservices.github.core.code import branches, protection, refs
from mockservices.github.core.errors import Unprocessable, Unsupported
from mockservices.github.graphql.registry import mutation, only
from mockservices.github.model.repos import Protection, Repo

Payload = dict[str, Any]


def _settings(
    rule: Protection | None,
    reviews: tuple[bool | None, int | None],
    checks: tuple[bool | None, Sequence[str] | None, Sequence[Mapping[str, Any]] | None],
    **flags: bool | None,
) -> dict[str, Any]:
    """Fields of Protection. `reviews` and `checks` each begin with whether they are required at all."""
    settings: dict[str, Any] = {name: value for name, value in flags.items() if value is not None}
    old_count, old_names = (None, None) if rule is None else (rule.required_approvals, rule.required_checks)
    needs_reviews, count = reviews
    if old_count is not None if needs_reviews is None else needs_reviews:
        settings["required_approvals"] = next(each for each in (count, old_count, 1) if each is not None)
    else:
        settings |= protection.NO_REVIEWS
    needs_checks, contexts, described = checks
    if old_names is not None if needs_checks is None else needs_checks:
        names = [*(contexts or ()), *(only(each, "context")["context"] for each in described or ())]
        is_given = contexts is not None or described is not None
        settings["required_checks"] = tuple(dict.fromkeys(names)) if is_given else old_names or ()
    else:
        settings |= protection.NO_CHECKS
    return settings


@mutation("createBranchProtectionRule", "branch.protect", "branchProtectionRule")
def create_rule(
    call: Call,
    *,
    repository_id: str,
    pattern: str,
    requires_approving_reviews: bool | None = None,
    required_approving_review_count: int | None = None,
    dismisses_stale_reviews: bool | None = None,
    requires_status_checks: bool | None = None,
    required_status_check_contexts: Sequence[str] | None = None,
    required_status_checks: Sequence[Mapping[str, Any]] | None = None,
    requires_strict_status_checks: bool | None = None,
    requires_conversation_resolution: bool | None = None,
    requires_linear_history: bool | None = None,
    is_admin_enforced: bool | None = None,
    allows_force_pushes: bool | None = None,
    allows_deletions: bool | None = None,
) -> Payload:
    repo = nodes.load(call, Repo, repository_id)
    if refs.branch(call, repo, pattern) is None:
        raise Unsupported("a protection rule whose pattern is not the name of a branch")
    if protection.of_branch(call, repo, pattern):
        raise Unprocessable(f"Name already protected: {pattern}")
    settings = _settings(
        None,
        (requires_approving_reviews, required_approving_review_count),
        (requires_status_checks, required_status_check_contexts, required_status_checks),
        dismiss_stale_reviews=dismisses_stale_reviews,
        strict=requires_strict_status_checks,
        require_conversation_resolution=requires_conversation_resolution,
        require_linear_history=requires_linear_history,
        enforce_admins=is_admin_enforced,
        allow_force_pushes=allows_force_pushes,
        allow_deletions=allows_deletions,
    )
    return {"branch_protection_rule": branches.protect(call, repo, pattern, settings)}


@mutation("updateBranchProtectionRule", "branch.protect", "branchProtectionRule")
def update_rule(
    call: Call,
    *,
    branch_protection_rule_id: str,
    pattern: str | None = None,
    requires_approving_reviews: bool | None = None,
    required_approving_review_count: int | None = None,
    dismisses_stale_reviews: bool | None = None,
    requires_status_checks: bool | None = None,
    required_status_check_contexts: Sequence[str] | None = None,
    required_status_checks: Sequence[Mapping[str, Any]] | None = None,
    requires_strict_status_checks: bool | None = None,
    requires_conversation_resolution: bool | None = None,
    requires_linear_history: bool | None = None,
    is_admin_enforced: bool | None = None,
    allows_force_pushes: bool | None = None,
    allows_deletions: bool | None = None,
) -> Payload:
    rule = nodes.load(call, Protection, branch_protection_rule_id)
    if pattern not in (None, rule.branch):
        raise Unsupported("changing the pattern of a protection rule")
    settings = _settings(
        rule,
        (requires_approving_reviews, required_approving_review_count),
        (requires_status_checks, required_status_check_contexts, required_status_checks),
        dismiss_stale_reviews=dismisses_stale_reviews,
        strict=requires_strict_status_checks,
        require_conversation_resolution=requires_conversation_resolution,
        require_linear_history=requires_linear_history,
        enforce_admins=is_admin_enforced,
        allow_force_pushes=allows_force_pushes,
        allow_deletions=allows_deletions,
    )
    return {
        "branch_protection_rule": branches.protect(call, call.state.need(Repo, rule.repo_id), rule.branch, settings)
    }


@mutation("deleteBranchProtectionRule", "branch.unprotect")
def delete_rule(call: Call, *, branch_protection_rule_id: str) -> Payload:
    rule = nodes.load(call, Protection, branch_protection_rule_id)
    branches.unprotect(call, call.state.need(Repo, rule.repo_id), rule.branch)
    return {}
