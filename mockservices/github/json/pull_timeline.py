"""The entries of a timeline that only pull requests have."""

from mockservices.github.core import lookup
from mockservices.github.core.pulls.pull_diffs import PullCommit
from mockservices.github.json import commits, people, reviews
from mockservices.github.json.context import Context
from mockservices.github.json.issues import Json
from mockservices.github.model.issues import TimelineEvent
from mockservices.github.model.people import Team
from mockservices.github.model.pulls import Review


def committed(context: Context, entry: PullCommit) -> Json:
    return commits.git_commit(context, lookup.repo_of(context.call, entry.issue), entry.sha) | {"event": "committed"}


def reviewed(context: Context, row: Review) -> Json:
    return reviews.review(context, row) | {"event": "reviewed", "state": row.state}


def reviewer(context: Context, row: TimelineEvent) -> Json:
    fields = {"review_requester": people.user_by_id(context, row.actor_id)}
    if team := context.call.state.get(Team, row.details.get("team_id")):
        return fields | {"requested_team": people.team(context, team)}
    return fields | {"requested_reviewer": people.user_by_id(context, row.details.get("reviewer_id"))}


def dismissal(context: Context, row: TimelineEvent) -> Json:
    details = row.details
    review = {"state": details["state"], "review_id": details["review_id"], "dismissal_message": details["message"]}
    return {
        "dismissed_review": review | ({"dismissal_commit_id": details["by_commit"]} if details["by_commit"] else {})
    }
