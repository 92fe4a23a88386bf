"""Statuses, check runs and their rollup. The source of a Status and of a StatusCheckRollup is the commit."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from mockservices.github.core import nodes, urls
from mockservices.github.core.call import Call
from mockservices.github.core.checks import check_lists, check_state, checks, required_checks
from mockservices.github.core.code.code import RepoCommit
from mockservices.github.core.errors import Unprocessable
from mockservices.github.core.pulls import pulls
from mockservices.github.graphql.paging import Page
from mockservices.github.graphql.registry import Types, only, type_of
from mockservices.github.graphql.types.pulls import commit_in
from mockservices.github.hosts import WEB
from mockservices.github.model.issues import Issue
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import CheckRun, CheckSuite, Status, suite_of
from mockservices.github.model.repos import Repo

_STATUS_STATES = ("EXPECTED", "ERROR", "FAILURE", "PENDING", "SUCCESS")
_RUN_STATES = sorted({state.upper() for state in (*checks.RUN_STATUSES, *checks.CONCLUSIONS)} - {"REQUESTED"})

type_of(Status, "StatusContext")
type_of(CheckRun, "CheckRun")
type_of(CheckSuite, "CheckSuite")


def _statuses(call: Call, commit: RepoCommit) -> list[Status]:
    return check_state.statuses(call, commit.repo.id, commit.sha)


def _if_any(listed: Callable[[Call, Repo, str], Sequence[Any]]) -> Callable[[Call, RepoCommit], RepoCommit | None]:
    def resolve(call: Call, commit: RepoCommit) -> RepoCommit | None:
        return commit if listed(call, commit.repo, commit.sha) else None

    return resolve


def _state(found: Sequence[CheckRun | Status]) -> str:
    has_error = any(isinstance(each, Status) and each.state == "error" for each in found)
    return "ERROR" if has_error else (check_state.combine(found) or "expected").upper()


def _contexts(call: Call, commit: RepoCommit) -> list[CheckRun | Status]:
    return check_state.contexts(call, commit.repo.id, commit.sha)


_rollup = _if_any(check_lists.listed)
Types("Commit").fields(statusCheckRollup=_rollup, status=_if_any(check_lists.listed_statuses))
Types("PullRequest").fields(
    statusCheckRollup=lambda call, issue: _rollup(
        call, RepoCommit(call.state.need(Repo, issue.repo_id), pulls.pull_of(call, issue).head_sha)
    )
)
Types("StatusCheckRollup", "Status").fields(commit=lambda call, commit: commit)
Types("StatusCheckRollup").fields(contexts=_contexts, state=lambda call, commit: _state(_contexts(call, commit)))
Types("Status").fields(
    contexts=_statuses, combinedContexts=_contexts, state=lambda call, commit: _state(_statuses(call, commit))
)


@Types("Status").field("context")
def named_status(call: Call, commit: RepoCommit, *, name: str) -> Status | None:
    return next((each for each in _statuses(call, commit) if each.context.lower() == name.lower()), None)


def _run_states(page: Page) -> list[str]:
    found = (each.state for each in page.items if isinstance(each, CheckRun))
    return ["QUEUED" if state == "requested" else state.upper() for state in found]


def _status_states(page: Page) -> list[str]:
    return [each.state.upper() for each in page.items if isinstance(each, Status)]


def _counts(found: list[str], states: Sequence[str]) -> list[dict[str, Any]]:
    counts = Counter(found)
    return [{"state": state, "count": counts[state]} for state in states]


Types("StatusCheckRollupContextConnection").fields(
    checkRunCount=lambda call, page: len(_run_states(page)),
    checkRunCountsByState=lambda call, page: _counts(_run_states(page), _RUN_STATES),
    statusContextCount=lambda call, page: len(_status_states(page)),
    statusContextCountsByState=lambda call, page: _counts(_status_states(page), _STATUS_STATES),
)
Types("CheckRunStateCount", "StatusContextStateCount").attributes("state count")


@Types("StatusContext", "CheckRun").field("isRequired")
def is_required(
    call: Call, check: Status | CheckRun, *, pull_request_id: str | None = None, pull_request_number: int | None = None
) -> bool:
    issue: Issue
    if pull_request_id is not None:
        issue = nodes.load_issue(call, pull_request_id, is_pull=True)
    elif pull_request_number is not None:
        issue = pulls.find(call, call.state.need(Repo, check.repo_id), pull_request_number)
    else:
        raise Unprocessable("A pull request ID or pull request number is required.")
    rule = pulls.protection_of(call, pulls.pull_of(call, issue))
    return rule is not None and required_checks.counts(call, rule, check)


Types("StatusContext", "CheckRun", "CheckSuite").fields(id=lambda call, row: nodes.node_id(row))
Types("StatusContext", "CheckSuite").fields(commit=lambda call, row: commit_in(call, row.repo_id, row.sha))
Types("CheckRun", "CheckSuite").fields(
    databaseId=lambda call, row: row.id, repository=lambda call, row: call.state.need(Repo, row.repo_id)
)

status_context = Types("StatusContext")
status_context.attributes("context description targetUrl createdAt")
status_context.fields(
    state=lambda call, status: status.state.upper(),
    updatedAt=lambda call, status: status.created_at,
    creator=lambda call, status: call.state.need(Account, status.creator_id),
    avatarUrl=lambda call, status: urls.of_avatar(call.state.need(Account, status.creator_id)),
)

check_run = Types("CheckRun")
check_run.attributes("name title summary text externalId startedAt completedAt")
check_run.fields(
    status=lambda call, run: run.status.upper(),
    conclusion=lambda call, run: run.conclusion and run.conclusion.upper(),
    detailsUrl=lambda call, run: run.details_url or checks.run_url(call, run),
    url=checks.run_url,
    permalink=checks.run_url,
    resourcePath=lambda call, run: checks.run_url(call, run).removeprefix(WEB),
    checkSuite=lambda call, run: suite_of(call.state, run),
    annotations=lambda call, run: [dict(each) for each in run.annotations],
)
Types("CheckAnnotation").attributes("path title message rawDetails")
Types("CheckAnnotation").fields(
    annotationLevel=lambda call, note: note["annotation_level"].upper(),
    location=lambda call, note: {
        end: {"line": note[f"{end}_line"], "column": note[f"{end}_column"]} for end in ("start", "end")
    },
)
Types("CheckAnnotationSpan").attributes("start end")
Types("CheckAnnotationPosition").attributes("line column")

check_suite = Types("CheckSuite")
check_suite.attributes("createdAt")
check_suite.fields(
    status=lambda call, suite: checks.suite_state(call, suite)[0].upper(),
    conclusion=lambda call, suite: (checks.suite_state(call, suite)[1] or "").upper() or None,
    updatedAt=checks.suite_updated_at,
)


@check_suite.field("checkRuns")
def runs_of_suite(call: Call, suite: CheckSuite, *, filter_by: dict[str, Any] | None = None) -> Sequence[CheckRun]:
    wanted = only(filter_by, "check_name", "check_type", "status", "statuses", "conclusions")
    runs = checks.runs_of_suite(call, suite, latest=wanted.get("check_type") != "ALL")
    statuses = wanted.get("statuses") or ([wanted["status"]] if wanted.get("status") else None)
    return [
        run
        for run in runs
        if wanted.get("check_name") in (None, run.name)
        and (not statuses or run.status.upper() in statuses)
        and (not wanted.get("conclusions") or (run.conclusion or "").upper() in wanted["conclusions"])
    ]


@Types("Commit").field("checkSuites")
def suites_of_commit(
    call: Call, commit: RepoCommit, *, filter_by: dict[str, Any] | None = None
) -> Sequence[CheckSuite]:
    wanted = filter_by or {}
    return check_lists.listed_suites(
        call, commit.repo, commit.sha, wanted.get("check_name"), wanted.get("app_id") or None
    )
