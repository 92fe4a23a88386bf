"""Search results, and where in a result the keywords were found."""

from collections.abc import Iterator
from typing import Any, TypeVar
from urllib.parse import quote

from mockservices.github.core import urls
from mockservices.github.core.search import commits, files
from mockservices.github.core.search.plans import Plan
from mockservices.github.json.commits import commit
from mockservices.github.json.context import Context
from mockservices.github.json.issues import issue
from mockservices.github.json.repos import minimal_repository, repo_url, repository
from mockservices.github.model.issues import Issue
from mockservices.github.model.repos import Repo

T = TypeVar("T")
Json = dict[str, Any]
_CONTEXT = 100  # characters on either side of a match, as far as the ends of its line and the next ones
_MAX_FRAGMENTS = 2


def found_issue(context: Context, row: Issue) -> Json:
    """Only in search results does GitHub's OpenAPI description allow no null for an empty body."""
    shape = issue(context, row)
    return shape | {"body": shape["body"] or ""} if "body" in shape else shape


def found_repo(context: Context, repo: Repo) -> Json:
    """The API's later version drops `has_downloads` everywhere but here."""
    return repository(context, repo) | {"has_downloads": True}


def found_commit(context: Context, row: commits.Found) -> Json:
    return commit(context, row.repo, row.commit.sha) | {"repository": minimal_repository(context, row.repo)}


def found_file(context: Context, row: files.Found) -> Json:
    url, path = repo_url(context, row.repo), quote(row.entry.path)
    return {
        "name": row.entry.name,
        "path": row.entry.path,
        "sha": row.entry.sha,
        "url": f"{url}/contents/{path}?ref={row.commit_sha}",
        "git_url": f"{url}/git/blobs/{row.entry.sha}",
        "html_url": f"{urls.of_repo(row.repo)}/blob/{row.commit_sha}/{path}",
        "repository": minimal_repository(context, row.repo),
    }


def text_matches(plan: Plan[T], row: T) -> Iterator[Json]:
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
