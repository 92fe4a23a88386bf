"""Searching people and organisations."""

from mockservices.github.core.call import Call
from mockservices.github.core.people import people
from mockservices.github.core.search import filters
from mockservices.github.core.search.plans import Filter, Plan, Query, Searchable
from mockservices.github.model.people import Account
from mockservices.github.model.repos import REPOS_OF_OWNER


def search(call: Call, query: Query) -> tuple[Plan[Account], list[Account]]:
    plan = Plan(call, USERS, query)
    return plan, plan.results(row for row in call.state.all(Account) if row.kind != "Bot" and row.login != people.GHOST)


def _public_repos(call: Call, account: Account) -> int:
    return sum(not repo.private for repo in call.state.find(REPOS_OF_OWNER, account.id))


_login: Filter[Account] = filters.person(lambda call, account: (account.id,))
USERS: Searchable[Account] = Searchable(
    event_name="search.users",
    texts={
        "login": lambda call, account: (account.login,),
        "name": lambda call, account: (account.name or "",),
        "email": lambda call, account: (account.email or "",),
    },
    matching="prefix",
    filters={
        "type": filters.choice(
            "type",
            {
                "user": lambda call, account: account.kind == "User",
                "org": lambda call, account: account.kind == "Organization",
            },
        ),
        "user": _login,
        "org": _login,
        "fullname": filters.name(lambda call, account: (account.name,), str.__contains__),
        "location": filters.name(lambda call, account: (account.location,), str.__contains__),
        "repos": filters.count(_public_repos),
        "followers": filters.count(filters.zero),
        "created": filters.time(lambda call, account: account.created_at),
    },
    unsupported=("is", "language"),
    sorts={
        "followers": filters.zero,
        "repositories": _public_repos,
        "joined": lambda call, account: account.created_at,
    },
)
