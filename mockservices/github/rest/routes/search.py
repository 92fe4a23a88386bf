"""Search."""

from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.errors import NotFound, Unsupported, invalid
from mockservices.github.core.search import commits, files, issues, labels, repos, users
from mockservices.github.core.search.plans import Query, Searchable
from mockservices.github.json import issues as issue_shapes
from mockservices.github.json.people import simple_user
from mockservices.github.json.search import found_commit, found_file, found_issue, found_repo, page_of, results
from mockservices.github.rest.registry import route
from mockservices.github.rest.request import Request, whole_number


def _query(request: Request, kind: Searchable[Any], *, is_advanced: bool = False) -> Query:
    text = request.query("q")
    if text is None or not text.strip():
        raise invalid("Search", "q", "missing")
    sort = request.query_choice("sort", ("", "best-match", *kind.sorts), "", "Search")
    order = request.query_choice("order", ("asc", "desc"), "desc", "Search")
    return Query(text, sort or None, order, is_advanced=is_advanced, is_strict=True)


@route("GET", "/search/issues", "search.issues")
def search_issues(request: Request) -> Any:
    if (search_type := request.query("search_type")) not in (None, "lexical"):
        raise Unsupported(f"{search_type} search")
    query = _query(request, issues.ISSUES, is_advanced=request.query_flag("advanced_search"))
    plan, found = issues.search(request.call, query)
    issues.note_delivered(plan, page_of(request, found))
    return results(request, plan, found, found_issue, "Issue") | {"search_type": "lexical"}


@route("GET", "/search/users", "search.users")
def search_users(request: Request) -> Any:
    return results(request, *users.search(request.call, _query(request, users.USERS)), simple_user, "User")


@route("GET", "/search/labels", "search.labels")
def search_labels(request: Request) -> Any:
    id = whole_number(request.query("repository_id"))
    if id is None:
        raise invalid("Search", "repository_id", "missing")
    repo = lookup.visible_repo(request.call, id)
    if repo is None:
        raise NotFound
    plan, found = labels.search(request.call, repo, _query(request, labels.LABELS))
    return results(request, plan, found, issue_shapes.label, "Label")


@route("GET", "/search/repositories", "search.repos")
def search_repositories(request: Request) -> Any:
    plan, found = repos.search(request.call, _query(request, repos.REPOS))
    repos.note_delivered(plan)
    return results(request, plan, found, found_repo, "Repository")


@route("GET", "/search/commits", "search.commits")
def search_commits(request: Request) -> Any:
    return results(request, *commits.search(request.call, _query(request, commits.COMMITS)), found_commit, "Commit")


@route("GET", "/search/code", "search.code")
def search_code(request: Request) -> Any:
    return results(request, *files.search(request.call, _query(request, files.FILES)), found_file, "FileContent")
