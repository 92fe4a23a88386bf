"""The pages of issues, and what the pages of pull requests share with them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mockservices.github.core import lookup, urls
from mockservices.github.core.call import Call
from mockservices.github.core.errors import NotFound, Unsupported
from mockservices.github.core.issues import (
    bodies,
    comments,
    issue_links,
    issue_lists,
    issues,
    labels,
    timeline,
)
from mockservices.github.core.pulls import pulls
from mockservices.github.core.search import issues as issue_search
from mockservices.github.core.search.plans import Query
from mockservices.github.model.issues import Issue, IssueType, Milestone, TimelineEvent
from mockservices.github.model.people import Account
from mockservices.github.web.rendering import render
from mockservices.github.web.visit import REPO, PageVisit, Redirect, page
from mockservices.net.replies import Reply

_UNSHOWN_EVENTS = ("mentioned", "subscribed")


class Entry(NamedTuple):
    """A comment, a review or an event on the Conversation tab."""

    time: str
    id: int
    actor_id: int
    summary: str  # follows the actor's login: "commented", "labeled: bug"
    anchor: str = ""
    body: str = ""
    other: Issue | None = None


@page(REPO + "/issues", "issue.list")
def list_issues(visit: PageVisit) -> Reply:
    if not visit.repo.has_issues:
        raise Redirect(visit.in_repo("pulls"))
    return _list(visit, is_pull=False)


@page(REPO + "/pulls", "pull.list")
def list_pulls(visit: PageVisit) -> Reply:
    return _list(visit, is_pull=True)


def _list(visit: PageVisit, *, is_pull: bool) -> Reply:
    call, repo, text = visit.call, visit.repo, visit.query.get("q")
    if older := visit.query.keys() & {"state", "labels", "milestone", "assignee", "creator", "sort"}:
        raise Unsupported(f"the parameter {min(older)} on this page, where q does the same")
    found: Sequence[Issue]
    if text is None:
        found = issue_lists.listed(call, repo, is_pull=is_pull, state="open")
    else:
        found = issue_search.listed_in_repo(call, repo, Query(text, is_advanced=True), is_pull=is_pull)
    shown, neighbours = visit.page(found)
    rows = [summary(call, issue) for issue in shown]
    return render(visit, "items", is_pull=is_pull, rows=rows, total=len(found), neighbours=neighbours)


def summary(call: Call, issue: Issue) -> dict[str, Any]:
    state: str = pulls.state_of(call, issue)
    if state == "open" and issue.is_pull and pulls.pull_of(call, issue).draft:
        state = "draft"
    return {"issue": issue, "state": state, "labels": labels.of_issue(call, issue)}


def named_item(visit: PageVisit, text: str, *, is_pull: bool) -> Issue:
    """As on GitHub, `/issues/N` of a pull request redirects to `/pull/N`, and the other way round."""
    if text.partition("/")[0] in ("new", "templates"):
        _ = visit.repo
        raise Unsupported(f"the page {visit.path}")
    try:
        issue = issues.find(visit.call, visit.repo, visit.number(text))
    except issues.Transferred as moved:
        raise Redirect(link_to(visit, moved.issue), 301) from None
    if issue.is_pull != is_pull:
        if not visit.path.endswith(f"/{text}"):
            raise NotFound
        raise Redirect(link_to(visit, issue))
    return issue


def link_to(visit: PageVisit, issue: Issue) -> str:
    return visit.link(urls.of_issue(lookup.repo_of(visit.call, issue), issue))


@page(REPO + "/issues/{number}", "issue.read")
def show_issue(visit: PageVisit) -> Reply:
    issue = named_item(visit, visit.params["number"], is_pull=False)
    return render(visit, "issue", **conversation(visit, issue, []))


def conversation(visit: PageVisit, issue: Issue, further: list[Entry]) -> dict[str, Any]:
    call = visit.call
    opening = Entry(issue.created_at, issue.id, issue.author_id, "opened this", body=bodies.read(call, issue))
    return summary(call, issue) | {
        "entries": [opening, *sorted([*_entries(call, issue), *further], key=lambda entry: entry[:2])],
        "milestone": call.state.get(Milestone, issue.milestone_id),
        "type": call.state.get(IssueType, issue.type_id),
        "related": {
            "Parent": issue_links.visible(call, filter(None, [issue.parent_id])),
            "Sub-issues": issue_links.listed(call, issue, "sub_issues", in_passing=True),
            "Blocked by": issue_links.listed(call, issue, "blocked_by", in_passing=True),
            "Blocking": issue_links.listed(call, issue, "blocking", in_passing=True),
        },
        "link_to": lambda other: link_to(visit, other),
    }


def _entries(call: Call, issue: Issue) -> Iterator[Entry]:
    for comment in comments.listed(call, issue):
        entry = Entry(comment.created_at, comment.id, comment.author_id, "commented", f"issuecomment-{comment.id}")
        if comment.minimized_reason:
            yield entry._replace(summary=f"wrote a comment that is hidden as {comment.minimized_reason}")
        else:
            yield entry._replace(body=bodies.read(call, comment))
    for event in timeline.listed_events(call, issue):
        if event.kind not in _UNSHOWN_EVENTS:
            text, other = _event_summary(call, event), timeline.other_issue(call, event)
            yield Entry(event.created_at, event.id, event.actor_id, text, f"event-{event.id}", other=other)


def _event_summary(call: Call, event: TimelineEvent) -> str:
    details = event.details
    person = call.state.get(Account, details.get("assignee_id") or details.get("reviewer_id"))
    named = (details.get(key) for key in ("name", "title", "after", "state_reason", "lock_reason"))
    what = person.login if person else next(filter(None, named), None)
    return event.kind.replace("_", " ") + (f": {what}" if what else "")
