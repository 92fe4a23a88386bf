"""What the checks look up: organisations, forks and branches by name."""

from collections.abc import Iterator

from mockservices.seed.checks.common import missing
from mockservices.seed.mistakes import Mistake
from mockservices.seed.models import GitHubSpec, RepoSpec
from mockservices.seed.readers.text import KeyPath


def owner_of(repo: RepoSpec) -> str:
    return repo.name.partition("/")[0].lower()


class Context:
    """Indexes over the `github` section. Logins and repository names are in lower case."""

    def __init__(self, github: GitHubSpec) -> None:
        self.viewer = github.viewer
        self.orgs = {org.login.lower(): org for org in github.orgs}
        self.forks = {(repo.fork_of.lower(), owner_of(repo)): repo for repo in github.repos if repo.fork_of}
        self._branches: dict[str, set[str] | None] = {}
        self._defaults: dict[str, str] = {}
        for repo in github.repos:
            parent_default = self._defaults.get((repo.fork_of or "").lower(), "main")
            self._defaults[repo.name.lower()] = repo.default_branch or parent_default
            inherited = self.inherited_branches(repo)
            self._branches[repo.name.lower()] = inherited and inherited | set(repo.branches)

    def default_branch(self, repo: RepoSpec) -> str:
        return self._defaults[repo.name.lower()]

    def inherited_branches(self, repo: RepoSpec) -> set[str] | None:
        """Return the branches that exist before `branches` adds any, or None if only git knows them."""
        parents = self._branches.get(repo.fork_of.lower()) if repo.fork_of else set()
        return None if repo.git or parents is None else parents | {self.default_branch(repo)}

    def branch_mistakes(self, repo: RepoSpec, path: KeyPath, name: str) -> Iterator[Mistake]:
        branches = self._branches[repo.name.lower()]
        if branches is not None and name not in branches:
            yield missing(path, "branch", name, branches, f" Add it to the `branches` of {repo.name}.")

    def people_mistakes(self, spec: object, at: KeyPath, *keys: str) -> Iterator[Mistake]:
        """Yield a mistake for each organisation that stands where only a person can."""
        for key in keys if self.orgs else ():
            value = getattr(spec, key)
            for login in (value,) if isinstance(value, str) else value or ():
                if login.lower() in self.orgs:
                    yield Mistake((*at, key), f"{login!r} is an organisation, and this must be a person.")
