"""The entries of a timeline that only pull requests have."""

from mockservices.github.core import lookup
from mockservices.github.core.pulls.pull_diffs import PullCommit
from mockservices.github.json import commits, people, reviews
from mockservices.github.json.issues import Json
from mockservices.github.json.timeline import entry_shape, event_fields
from mockservices.github.model.issues import TimelineEvent
from mockservices.github.model.people import Team
from mockservices.github.model.pulls import Review
from mockservices.github.rest.request import Request


@entry_shape(PullCommit)
def _committed(request: Request, entry: PullCommit) -> Json:
    return commits.git_commit(request, lookup.repo_of(request.call, entry.issue), entry.sha) | {"event": "committed"}


@entry_shape(Review)
def _reviewed(request: Request, row: Review) -> Json:
    return reviews.review(request, row) | {"event": "reviewed", "state": row.state}


@event_fields("review_requested", "review_request_removed")
def _reviewer(request: Request, row: TimelineEvent) -> Json:
    fields = {"review_requester": people.user_by_id(request, row.actor_id)}
    if team := request.call.state.get(Team, row.details.get("team_id")):
        return fields | {"requested_team": people.team(request, team)}
    return fields | {"requested_reviewer": people.user_by_id(request, row.details.get("reviewer_id"))}


@event_fields("review_dismissed")
def _dismissal(request: Request, row: TimelineEvent) -> Json:
    details = row.details
    review = {"state": details["state"], "review_id": details["review_id"], "dismissal_message": details["message"]}
    return {
        "dismissed_review": review | ({"dismissal_commit_id": details["by_commit"]} if details["by_commit"] else {})
    }
