"""The addresses of pages. They always name github.com, as gh and git expect."""

from urllib.parse import quote

from mockservices.github.hosts import WEB
from mockservices.github.model.issues import Issue
from mockservices.github.model.people import Account, Team
from mockservices.github.model.repos import Repo


def of_account(account: Account) -> str:
    if account.kind == "Bot":
        return f"{WEB}/apps/{quote(account.login.removesuffix('[bot]'))}"
    return f"{WEB}/{account.login}"


def of_avatar(account: Account) -> str:
    return f"https://avatars.githubusercontent.com/u/{account.id}?v=4"


def of_repo(repo: Repo) -> str:
    return f"{WEB}/{repo.full_name}"


def of_issue(repo: Repo, issue: Issue) -> str:
    return f"{WEB}/{repo.full_name}/{'pull' if issue.is_pull else 'issues'}/{issue.number}"


def of_run(repo: Repo, run_id: int) -> str:
    return f"{of_repo(repo)}/actions/runs/{run_id}"


def of_job(repo: Repo, run_id: int, job_id: int) -> str:
    return f"{of_run(repo, run_id)}/job/{job_id}"


def of_team(org: Account, team: Team) -> str:
    return f"{WEB}/orgs/{org.login}/teams/{team.slug}"
