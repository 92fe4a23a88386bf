"""What a responder's condition and steps are about: the item that set it off, unless they name another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.errors import NotFound
from mockservices.github.core.issues import issues
from mockservices.github.core.pulls import pulls
from mockservices.github.model.issues import Issue
from mockservices.github.model.repos import Repo


@dataclass(frozen=True, slots=True)
class Subject:
    """Everything is looked up when it is needed, with the person's rights."""

    call: Call
    repo_name: str | None
    number: int | None
    branch: str | None
    comment_id: int | None  # of an inline comment

    def or_named_in(self, step: Mapping[str, Any]) -> "Subject":
        if not step.keys() & {"repo", "number", "branch"}:
            return self
        return Subject(self.call, step.get("repo", self.repo_name), step.get("number"), step.get("branch"), None)

    def repo(self) -> Repo:
        if self.repo_name is None:
            raise NotFound("What set the responder off has no repository. Name one with `repo`.")
        return lookup.repo(self.call, self.repo_name)

    def item(self) -> Issue:
        """For a branch, its newest open pull request."""
        if self.number is not None:
            return issues.find(self.call, self.repo(), self.number)
        found = pulls.open_from(self.call, self.repo().id, self.branch) if self.branch else []
        if not found:
            raise NotFound("What set the responder off has no issue or open pull request.")
        item = pulls.issue_of(self.call, found[-1])
        return issues.find(self.call, lookup.repo(self.call, lookup.repo_of(self.call, item).full_name), item.number)

    def pull(self) -> Issue:
        item = self.item()
        return pulls.find(self.call, lookup.repo_of(self.call, item), item.number)

    def head(self) -> tuple[Repo, str, str | None]:
        """A repository, a branch and its commit: a pull request's head, the branch, or else the default branch."""
        repo, branch = self.repo(), self.branch
        if self.number is not None and (item := self.item()).is_pull:
            pull = pulls.pull_of(self.call, item)
            head_repo = lookup.visible_repo(self.call, pull.head_repo_id)
            if head_repo is None:
                raise NotFound("The pull request's head repository is gone.")
            return head_repo, pull.head_ref, pull.head_sha
        branch = branch or repo.default_branch
        return repo, branch, pulls.branch_tip(self.call, repo.id, branch)
