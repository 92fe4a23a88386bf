"""The kinds of event on GitHub. Importing this package declares them all."""

from mockservices.github.events import actions, issues, people, pulls, repos, secrets

__all__ = ["actions", "issues", "people", "pulls", "repos", "secrets"]
