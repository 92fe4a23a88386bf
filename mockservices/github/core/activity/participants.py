"""The people and teams that take part in an issue or pull request."""

from collections.abc import Iterable

from mockservices.github.core.call import Call
from mockservices.github.core.issues import references
from mockservices.github.core.people import people
from mockservices.github.core.reviews import review_comments, review_state
from mockservices.github.model.issues import COMMENTS_OF_ISSUE, ISSUES_OF_REPO, Comment, Issue
from mockservices.github.model.people import Account, Team
from mockservices.github.model.pulls import Pull, Review, ReviewComment
from mockservices.github.model.repos import Repo

Post = Comment | Review | ReviewComment


def posts(call: Call, issue: Issue) -> list[Post]:
    """An issue's comments, and for a pull request also its submitted reviews and their comments."""
    found: list[Post] = list(call.state.find(COMMENTS_OF_ISSUE, issue.id))
    if issue.is_pull:
        found += review_state.submitted(call, issue)
        found += review_comments.of_issue(call, issue)
    return found


def commenter_ids(call: Call, issue: Issue) -> list[int]:
    return [post.author_id for post in posts(call, issue)]


def ids(call: Call, issue: Issue) -> list[int]:
    """The participants: the author, commenters, reviewers and assignees."""
    return list(dict.fromkeys((issue.author_id, *commenter_ids(call, issue), *issue.assignee_ids)))


def involved_ids(call: Call, issue: Issue) -> list[int]:
    """The participants, and those who were mentioned."""
    return [*ids(call, issue), *references.mentioned_ids(call, issue)]


def mentionable(call: Call, repo: Repo) -> list[Account]:
    """The people who have a role in the repository, and those who have written something there."""
    found = {account.id for account in people.assignable(call, repo)}
    for issue in call.state.find(ISSUES_OF_REPO, repo.id):
        found.update((issue.author_id, *commenter_ids(call, issue)))
    return [account for account in people.by_login(call, found) if account.kind == "User"]


def mentioned_teams(texts: Iterable[Issue | Post]) -> list[str]:
    """As ORG/SLUG, in lower case."""
    return [team for row in texts for team in references.mentioned_teams(row.body)]


def requested_reviewer_ids(call: Call, pull: Pull) -> list[int]:
    """The people whose review is requested, directly or through a team."""
    teams = (call.state.need(Team, id) for id in pull.team_reviewer_ids)
    return [*pull.reviewer_ids, *(id for team in teams for id in team.member_ids)]
