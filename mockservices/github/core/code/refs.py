"""Branches, tags and other refs. `ref_changes` creates, moves and deletes them."""

import re
from bisect import bisect_left
from typing import Any

from mockservices.github.core import access
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Unprocessable
from mockservices.github.gitstore import ref_names
from mockservices.github.gitstore.ref_names import HEADS as HEADS
from mockservices.github.gitstore.ref_names import MAX_NAME_BYTES
from mockservices.github.gitstore.ref_names import PULLS as PULLS
from mockservices.github.gitstore.ref_names import TAGS as TAGS
from mockservices.github.model.issues import Issue
from mockservices.github.model.pulls import PULLS_BY_HEAD
from mockservices.github.model.repos import REF_BY_NAME, REFS_OF_KIND, REFS_OF_REPO, Ref, Repo


class RefRefused(Unprocessable):
    """`reason` is what git prints after "[remote rejected]", and `remote_lines` what it prints after "remote:"."""

    def __init__(self, message: str, reason: str, *remote_lines: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.remote_lines = remote_lines


def find(call: Call, repo: Repo, name: str) -> Ref | None:
    """By its full name."""
    return call.state.first(REF_BY_NAME, (repo.id, name))


def branch(call: Call, repo: Repo, name: str) -> Ref | None:
    return find(call, repo, HEADS + name)


def of_kind(call: Call, repo: Repo, prefix: str) -> list[Ref]:
    """The refs under HEADS or TAGS, by name."""
    return list(call.state.find(REFS_OF_KIND, (repo.id, prefix)))


def read(call: Call, repo: Repo, name: str) -> Ref | None:
    """By its full name."""
    ref = find(call, repo, name)
    if ref is not None:
        call.note("ref.read", repo.full_name, ref=name)
    return ref


def listed(call: Call, repo: Repo, prefix: str) -> list[Ref]:
    """The refs whose full names start with `prefix`, by name."""
    call.note("ref.list", repo.full_name, prefix=prefix)
    if prefix in (HEADS, TAGS):
        return of_kind(call, repo, prefix)
    return [ref for ref in call.state.find(REFS_OF_REPO, repo.id) if ref.name.startswith(prefix)]


def branches_and_tags(call: Call, repo: Repo) -> list[Ref]:
    return of_kind(call, repo, HEADS) + of_kind(call, repo, TAGS)


def is_empty(call: Call, repo: Repo) -> bool:
    return call.state.first(REFS_OF_KIND, (repo.id, HEADS)) is None


def may_push(call: Call, repo: Repo, name: str) -> bool:
    """Writers may push. So may the base's writers, if an open pull request from the branch allows maintainer edits."""
    return access.can(call, repo, "write") or any(
        pull.maintainer_can_modify
        and call.state.need(Issue, pull.issue_id).state == "open"
        and access.can(call, call.state.need(Repo, pull.repo_id), "write")
        for pull in call.state.find(PULLS_BY_HEAD, (repo.id, name.removeprefix(HEADS)))
        if name.startswith(HEADS)
    )


def move_data(name: str, old: str | None, new: str | None) -> dict[str, Any]:
    """The data of an event on a ref, before its rules have been checked."""
    return {"ref": name, "before": old, "after": new, "forced": False, "bypassed": []}


def store_row(call: Call, repo: Repo, name: str, sha: str | None) -> Ref | None:
    """Set or delete a ref with no check, event or effect on pull requests, as for `refs/pull/*` and in seeds."""
    ref = find(call, repo, name)
    if sha is None:
        if ref is not None:
            call.delete(ref)
        return None
    if ref is None:
        return call.put(Ref(id=call.new_id(), repo_id=repo.id, name=name, sha=sha))
    return ref if ref.sha == sha else call.update(ref, sha=sha)


def check_name(call: Call, repo: Repo, name: str, *, is_new: bool) -> None:
    if name.startswith(PULLS):
        raise RefRefused("refs/pull/* is read-only.", "deny updating a hidden ref")
    if not is_new:
        return
    short = name.split("/", 2)[-1]
    if not ref_names.is_valid(name) or name == f"{HEADS}HEAD":
        raise RefRefused(f"{name} is not a valid ref name.", "funny refname")
    for is_broken, rule, text in (
        (len(name.encode()) > MAX_NAME_BYTES, "GH005", f"refs longer than {MAX_NAME_BYTES} bytes are not allowed."),
        (
            re.fullmatch("[0-9a-fA-F]{40}", short),
            "GH002",
            "branch or tag names consisting of 40 hex characters are not allowed.",
        ),
        (short.startswith("refs/"), "GH014", "branch or tag names starting with 'refs/' are not allowed."),
    ):
        if is_broken:
            raise RefRefused(f"Sorry, {text}", "pre-receive hook declined", f"error: {rule}: Sorry, {text}")
    # A clone keeps refs as files, so the branches `a` and `a/b` cannot both exist.
    folders = (find(call, repo, name[: slash.start()]) for slash in re.finditer("/", name))
    siblings = call.state.find(REFS_OF_KIND, (repo.id, name.removesuffix(short)))
    at = bisect_left(siblings, f"{name}/", key=lambda ref: ref.name)
    inside = [ref for ref in siblings[at : at + 1] if ref.name.startswith(f"{name}/")]
    clash = next(filter(None, (*folders, *inside)), None)
    if clash is not None:
        raise RefRefused(
            "Reference update failed", f"cannot lock ref '{name}': '{clash.name}' exists; cannot create '{name}'"
        )
