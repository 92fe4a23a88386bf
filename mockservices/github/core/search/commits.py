"""Searching the commits of default branches."""

from collections.abc import Callable
from typing import NamedTuple

from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.core.search import filters
from mockservices.github.core.search.plans import Filter, Plan, Query, Searchable
from mockservices.github.core.search.repos import without_forks
from mockservices.github.core.search.syntax import bad_query
from mockservices.github.gitstore.memo import MEMO
from mockservices.github.gitstore.objects import Commit, Signature
from mockservices.github.model.repos import Repo


class Found(NamedTuple):
    repo: Repo
    commit: Commit


def search(call: Call, query: Query) -> tuple[Plan[Found], list[Found]]:
    plan = Plan(call, COMMITS, query)
    if not plan.finders and not plan.qualifiers:
        raise bad_query("Search text is required when searching commits.")
    rows = [Found(repo, commit) for repo in without_forks(plan) for commit in _history(call, repo)]
    return plan, plan.results(sorted(rows, key=lambda row: row.commit.committer.seconds, reverse=True))


def _history(call: Call, repo: Repo) -> list[Commit]:
    head, store = code.resolve(call, repo), code.store(call, repo)
    if head is None:
        return []
    return MEMO.get(
        ("searched commits", head),
        lambda: [store.commit(sha) for sha in store.log(head)],
        lambda commits: sum(1000 + len(commit.message) for commit in commits),
    )


def _by(role: str, who: Callable[[Commit], Signature]) -> dict[str, Filter[Found]]:
    def account_ids(call: Call, row: Found) -> list[int]:
        account = code.account_of_email(call, who(row.commit).email)
        return [] if account is None else [account.id]

    return {
        role: filters.person(account_ids),
        f"{role}-name": filters.name(lambda call, row: (who(row.commit).name,), str.__contains__),
        f"{role}-email": filters.name(lambda call, row: (who(row.commit).email,)),
        f"{role}-date": filters.time(lambda call, row: who(row.commit).date),
    }


COMMITS: Searchable[Found] = Searchable(
    event_name="search.commits",
    texts={"message": lambda call, row: (row.commit.message,)},
    matching="inflected",
    repo_id=lambda row: row.repo.id,
    filters={
        **_by("author", lambda commit: commit.author),
        **_by("committer", lambda commit: commit.committer),
        "merge": filters.flag("merge", lambda call, row: len(row.commit.parents) > 1),
        "hash": filters.name(lambda call, row: (row.commit.sha,), str.startswith),
        "parent": filters.name(lambda call, row: row.commit.parents, str.startswith),
        "tree": filters.name(lambda call, row: (row.commit.tree,), str.startswith),
        "is": filters.choice("is", filters.visibilities(lambda call, row: row.repo)),
    },
    sorts={
        "author-date": lambda call, row: row.commit.author.seconds,
        "committer-date": lambda call, row: row.commit.committer.seconds,
    },
)
