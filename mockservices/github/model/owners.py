"""The owners that most tables have."""

from mockservices.kernel.state import Owner

REPO = Owner("repo_id", "repo")
ISSUE = Owner("issue_id", "issue")
ORG = Owner("org_id", "account")
