"""The payloads of events, where they differ from REST's shapes."""

from collections.abc import Callable

from mockservices.github.core import lookup
from mockservices.github.core.actions import workflows
from mockservices.github.json import actions, issues, people, pulls, repos, reviews
from mockservices.github.json.context import Context
from mockservices.github.json.issues import Json
from mockservices.github.model.actions import WorkflowRun
from mockservices.github.model.issues import MILESTONES_OF_REPO, Comment, Issue, IssueType, Label, TimelineEvent
from mockservices.github.model.people import Account, Team
from mockservices.github.model.pulls import Review, ReviewComment
from mockservices.github.model.repos import Repo


def envelope(context: Context, repo: Repo, sender: Account, action: str | None) -> Json:
    """What the payloads of all events have."""
    owner = context.call.state.need(Account, repo.owner_id)
    shape: Json = {} if action is None else {"action": action}
    shape |= {"repository": repository(context, repo), "sender": people.simple_user(context, sender)}
    return shape | (
        {"organization": people.simple_organization(context, owner)} if owner.kind == "Organization" else {}
    )


def repository(context: Context, repo: Repo) -> Json:
    return {key: value for key, value in repos.repository(context, repo).items() if key != "permissions"}


def item(context: Context, issue: Issue) -> Json:
    if issue.is_pull:
        return {"number": issue.number, "pull_request": pulls.full_pull(context, issue)}
    return {"issue": issues.issue(context, issue)}


def comment(context: Context, issue: Issue, row: Comment) -> Json:
    return {"issue": issues.issue(context, issue), "comment": issues.comment(context, row)}


def review(context: Context, issue: Issue, row: Review) -> Json:
    shape = reviews.review(context, row) | {"state": row.state, "body": context.body_of(row) or None}
    return {"pull_request": pulls.simple_pull(context, issue), "review": shape}


def review_comment(context: Context, issue: Issue, row: ReviewComment) -> Json:
    shape = {"line": None, "original_line": None} | reviews.review_comment(context, row)
    return {"pull_request": pulls.simple_pull(context, issue), "comment": shape}


def workflow_run(context: Context, run: WorkflowRun) -> Json:
    workflow = actions.workflow(context, workflows.of_run(context.call, run))
    return {"workflow": workflow, "workflow_run": actions.workflow_run(context, run)}


def transfer(context: Context, moved: Issue) -> Json:
    home = repository(context, lookup.repo_of(context.call, moved))
    return {"changes": {"new_issue": issues.issue(context, moved), "new_repository": home}}


def details_of(event: TimelineEvent) -> Callable[[Context], Json]:
    """What was added or taken away, such as the label."""

    def shape(context: Context) -> Json:
        state, details = context.call.state, event.details
        found: Json = {"reason": details["reason"]} if "reason" in details else {}
        if label := state.get(Label, details.get("label_id")):
            found["label"] = issues.label(context, label)
        if team := state.get(Team, details.get("team_id")):
            found["requested_team"] = people.team(context, team)
        if kind := state.get(IssueType, details.get("type_id")):
            found["type"] = issues.issue_type(kind)
        for key, name in (("assignee_id", "assignee"), ("reviewer_id", "requested_reviewer")):
            if key in details:
                found[name] = people.user_by_id(context, details[key])
        for milestone in state.find(MILESTONES_OF_REPO, event.repo_id):
            if milestone.title == details.get("title"):
                found["milestone"] = issues.milestone(context, milestone)
        return found

    return shape
