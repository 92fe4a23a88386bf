"""What GitHub stores. Importing this package declares every table, which replaying a journal needs."""

from mockservices.github.model import issues, people, pulls, repos, responders

__all__ = ["issues", "people", "pulls", "repos", "responders"]
