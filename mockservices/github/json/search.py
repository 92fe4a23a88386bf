"""The envelope of search results, and where in a result the keywords were found."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from mockservices.github.core import urls
from mockservices.github.core.errors import Unprocessable
from mockservices.github.core.search import commits, files
from mockservices.github.core.search.plans import MAX_RESULTS, Plan
from mockservices.github.json.commits import commit
from mockservices.github.json.issues import issue
from mockservices.github.json.repos import minimal_repository, repo_url, repository
from mockservices.github.model.issues import Issue
from mockservices.github.model.repos import Repo
from mockservices.github.rest.request import MAX_PER_PAGE, Request, whole_number

T = TypeVar("T")
Json = dict[str, Any]
_CONTEXT = 100  # characters on either side of a match, as far as the ends of its line and the next ones
_MAX_FRAGMENTS = 2


def page_of(request: Request, found: Sequence[T]) -> Sequence[T]:
    size = min(whole_number(request.query("per_page")) or 30, MAX_PER_PAGE)
    if ((whole_number(request.query("page")) or 1) - 1) * size >= MAX_RESULTS:
        raise Unprocessable(f"Only the first {MAX_RESULTS} search results are available")
    request.call.via = "search"
    return request.page(found[:MAX_RESULTS])


def results(
    request: Request, plan: Plan[T], found: Sequence[T], shape: Callable[[Request, T], Json], object_type: str
) -> Json:
    items = []
    for row in page_of(request, found):
        item = shape(request, row) | {"score": 1.0}
        if "text-match" in request.incoming.accept:
            source = {"object_url": item["url"], "object_type": object_type}
            item["text_matches"] = [source | match for match in _text_matches(plan, row)]
        items.append(item)
    return {"total_count": len(found), "incomplete_results": False, "items": items}


def found_issue(request: Request, row: Issue) -> Json:
    """Here alone, GitHub's description allows no null for an empty body."""
    shape = issue(request, row)
    return shape | {"body": shape["body"] or ""} if "body" in shape else shape


def found_repo(request: Request, repo: Repo) -> Json:
    """The API's later version drops `has_downloads` everywhere but here."""
    return repository(request, repo) | {"has_downloads": True}


def found_commit(request: Request, row: commits.Found) -> Json:
    return commit(request, row.repo, row.commit.sha) | {"repository": minimal_repository(request, row.repo)}


def found_file(request: Request, row: files.Found) -> Json:
    url, path = repo_url(request, row.repo), quote(row.entry.path)
    return {
        "name": row.entry.name,
        "path": row.entry.path,
        "sha": row.entry.sha,
        "url": f"{url}/contents/{path}?ref={row.commit_sha}",
        "git_url": f"{url}/git/blobs/{row.entry.sha}",
        "html_url": f"{urls.of_repo(row.repo)}/blob/{row.commit_sha}/{path}",
        "repository": minimal_repository(request, row.repo),
    }


def _text_matches(plan: Plan[T], row: T) -> Iterator[Json]:
    for name in plan.texts:
        if name == "comments":  # a fragment would hand out a comment that the answer does not hold
            continue
        for text in plan.kind.texts[name](plan.call, row):
            spans = sorted(match.span() for finder in plan.finders for match in finder.pattern.finditer(text))
            for fragment in _fragments(text, [span for span in spans if span[0] < span[1]]):
                yield {"property": "content" if name == "file" else name, **fragment}


def _fragments(text: str, spans: list[tuple[int, int]]) -> Iterator[Json]:
    for _ in range(_MAX_FRAGMENTS):
        if not spans:
            return
        first, last = spans[0]
        start, stop = max(first - _CONTEXT, 0), last + _CONTEXT
        if start:
            start = max(start, text.find("\n", start, first) + 1)
        if stop < len(text) and (line_end := text.rfind("\n", last, stop)) >= 0:
            stop = line_end
        inside = [(begin, end) for begin, end in spans if end <= stop]
        matches = [{"text": text[begin:end], "indices": [begin - start, end - start]} for begin, end in inside]
        yield {"fragment": text[start:stop], "matches": matches}
        spans = [span for span in spans if span[1] > stop]
