"""The event `push`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from mockservices.github.ci.triggering.cause import Cause, asks_to_skip, paths_of
from mockservices.github.core import urls
from mockservices.github.core.call import Call
from mockservices.github.core.code import code, refs
from mockservices.github.gitstore.objects import NO_SHA, Signature
from mockservices.github.json.context import Context
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo

MAX_LISTED_COMMITS = 100
MAX_TAGS_AT_ONCE = 3  # as on GitHub, more set nothing off


def causes(
    call: Call, repo: Repo, sender: Account, ref: str, before: str | None, after: str, *, forced: bool = False
) -> Iterator[Cause]:
    objects = code.store(call, repo)
    sha = objects.peel(after)
    if objects.kind(sha) != "commit" or asks_to_skip(objects.commit(sha).message):
        return
    is_tag = ref.startswith(refs.TAGS)

    def start() -> str | None:
        """What the branch had before. A new one starts where it left the default branch."""
        trunk = refs.branch(call, repo, repo.default_branch)
        return before or (objects.merge_base(trunk.sha, sha) if trunk and trunk.name != ref else None)

    def payload(context: Context) -> dict[str, Any]:
        new = () if is_tag else objects.log(sha, start())[:MAX_LISTED_COMMITS]
        span = f"{before[:12]}...{after[:12]}" if before else ref.split("/", 2)[2]
        return {
            "ref": ref,
            "before": before or NO_SHA,
            "after": after,
            "created": before is None,
            "deleted": False,
            "forced": forced,
            "base_ref": None,
            "compare": f"{urls.of_repo(repo)}/compare/{span}",
            "commits": [_commit(call, repo, each) for each in reversed(new)],
            "head_commit": _commit(call, repo, sha),
            "pusher": {"name": sender.login, "email": sender.commit_email},
        }

    yield Cause(
        repo=repo,
        event="push",
        sender=sender,
        sha=sha,
        ref=ref,
        payload=payload,
        filtered_ref=ref,
        paths=cache(lambda: None if is_tag else paths_of(objects.diff(start(), sha))),
        reports_invalid_files=True,
    )


def _commit(call: Call, repo: Repo, sha: str) -> dict[str, Any]:
    def person(who: Signature) -> dict[str, str]:
        account = code.account_of_email(call, who.email)
        return {"name": who.name, "email": who.email} | ({"username": account.login} if account else {})

    commit = code.store(call, repo).commit(sha)
    return {
        "id": sha,
        "tree_id": commit.tree,
        "distinct": True,
        "message": commit.message[:65536],
        "timestamp": commit.committer.date,
        "url": f"{urls.of_repo(repo)}/commit/{sha}",
        "author": person(commit.author),
        "committer": person(commit.committer),
    }
