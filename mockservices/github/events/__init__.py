"""The kinds of event on GitHub. Importing this package declares them all."""

from mockservices.github.events import issues, people, pulls, repos

__all__ = ["issues", "people", "pulls", "repos"]
