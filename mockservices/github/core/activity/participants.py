"""Who has written on an issue or pull request, which teams are named in it, and who is asked to review it."""

from collections.abc import Iterable

from mockservices.github.core.call import Call
from mockservices.github.core.issues import references
from mockservices.github.core.reviews import review_comments, review_state
from mockservices.github.model.issues import COMMENTS_OF_ISSUE, Comment, Issue
from mockservices.github.model.people import Team
from mockservices.github.model.pulls import Pull, Review, ReviewComment

Post = Comment | Review | ReviewComment


def posts(call: Call, issue: Issue) -> list[Post]:
    """Its comments, and of a pull request the submitted reviews and their comments."""
    found: list[Post] = list(call.state.find(COMMENTS_OF_ISSUE, issue.id))
    if issue.is_pull:
        found += review_state.submitted(call, issue)
        found += review_comments.of_issue(call, issue)
    return found


def mentioned_teams(texts: Iterable[Issue | Post]) -> list[str]:
    """As ORG/SLUG, in lower case."""
    return [team for row in texts for team in references.mentioned_teams(row.body)]


def asked_to_review(call: Call, pull: Pull) -> list[int]:
    """Those who are asked in person or through a team."""
    teams = (call.state.need(Team, id) for id in pull.team_reviewer_ids)
    return [*pull.reviewer_ids, *(id for team in teams for id in team.member_ids)]
