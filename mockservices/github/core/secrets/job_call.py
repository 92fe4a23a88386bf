"""The call of a job's token. Every read and write passes through here, by whatever route it came.

`access` gives the token the role `write` in its own repository and no role elsewhere. This narrows that to its
permissions. What follows from an allowed write needs no more of them, as when a merge closes an issue.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mockservices.github.core.call import Call
from mockservices.github.core.errors import Forbidden, Unprocessable, Unsupported
from mockservices.github.core.secrets import scopes, workflow_files
from mockservices.github.core.secrets.scopes import NOT_ACCESSIBLE
from mockservices.github.model.issues import Issue
from mockservices.github.model.repos import Ref, Repo
from mockservices.kernel.events import Event
from mockservices.kernel.state import Entity

# These lists of REST hold both issues and pull requests, and one permission gives the whole list.
_MIXED_LISTS = ("issue.list", "issue.list_events", "pull.list_events")
_ITEM_READS = ("issue.read", "pull.read")


class JobCall(Call):
    _is_in_write = False
    _is_reacting = False  # the reactors are the world's, not the token's

    def require_scope(self, event_name: str, repo: str | None, *, is_write: bool = False) -> None:
        self._require(scopes.of_event(event_name), repo, is_write=is_write)

    def check_readable(self, thing: object) -> None:
        repo = self.state.get(Repo, getattr(thing, "repo_id", None)) or getattr(thing, "repo", None)
        if isinstance(repo, Repo):
            self._require(self._scope_of(thing), repo.full_name, is_write=False)

    def check_answer(self, event_name: str | None, repo: str | None, *, has_statuses: bool) -> None:
        if event_name == "check.read":
            self._require("statuses" if has_statuses else "checks", repo, is_write=False)
        elif not self.events:
            self.check_readable(self.subject)
            if event_name is not None:
                self.require_scope(event_name, repo)

    def require_person(self) -> None:
        raise Forbidden(NOT_ACCESSIBLE)

    def note(self, name: str, repo: str | None, number: int | None = None, /, **data: Any) -> None:
        is_embedded = self.via == "list" and name in _ITEM_READS and any(it.name in _MIXED_LISTS for it in self.events)
        try:
            if not is_embedded:
                self.require_scope(name, repo)
        except Forbidden:
            self.note_refused(name, repo, number, **data)
            raise
        super().note(name, repo, number, **data)

    @contextmanager
    def write(self, name: str, repo: str | None, number: int | None = None, /, **data: Any) -> Iterator[Event]:
        was_in_write = self._is_in_write
        with super().write(name, repo, number, **data) as attempt:
            if not was_in_write:
                self.require_scope(name, repo, is_write=True)
            if self._is_limited:
                _refuse_what_no_job_may_do(attempt)
            self._is_in_write = True
            try:
                yield attempt
            finally:
                self._is_in_write = was_in_write

    def _assign(self, kind: type[Entity], id: int, row: Entity | None) -> None:
        if self._is_limited and isinstance(row, Ref):
            workflow_files.require_unchanged(self, row)
        super()._assign(kind, id, row)

    def _react(self, *, only_writes: bool) -> None:
        if self._is_limited and self._has_written_unchecked():
            raise Forbidden(NOT_ACCESSIBLE)
        was_reacting, self._is_reacting = self._is_reacting, True
        try:
            super()._react(only_writes=only_writes)
        finally:
            self._is_reacting = was_reacting

    def _has_written_unchecked(self) -> bool:
        """Whether a rule has stored rows and named no write, so that no permission was asked for."""
        has_named_one = any(event.ok and event._is_write for event in self.events)
        return not has_named_one and not all(each.kind.declaration.is_bookkeeping for each in self._undo)

    @property
    def _is_limited(self) -> bool:
        return self.grant is not None and not self._is_reacting

    def _require(self, needed: str | None, repo: str | None, *, is_write: bool) -> None:
        """A read that names no repository, such as a search, may reach the token's own."""
        if self.grant is None or self._is_reacting:
            return
        own = self.state.get(Repo, self.grant.repo_id)
        if needed is None or own is None:
            is_allowed = False
        elif is_write:
            is_allowed = repo == own.full_name and scopes.is_met(needed, self.grant.permissions, is_write=True)
        else:  # of the other repositories, it sees only public ones
            is_public = not own.private or (repo is not None and repo.lower() != own.full_name.lower())
            is_allowed = is_public or scopes.is_met(needed, self.grant.permissions, is_write=False)
        if not is_allowed:
            raise Forbidden(NOT_ACCESSIBLE)

    def _scope_of(self, thing: object) -> str | None:
        if not isinstance(thing, Entity):
            return "contents"  # a commit, or another of git's objects
        item = thing if isinstance(thing, Issue) else self.state.get(Issue, getattr(thing, "issue_id", None))
        return scopes.OF_TABLE.get(thing.table) if item is None else scopes.of_event(f"{item.noun}.read")


def _refuse_what_no_job_may_do(attempt: Event) -> None:
    if attempt.name == "pull.review" and attempt.data.get("state") == "approved":
        raise Unprocessable("GitHub Actions is not permitted to approve pull requests.")
    if attempt.name == "pull.enable_auto_merge":  # the merge would come after the token and its limits had ended
        raise Unsupported("turning on auto-merge with a job's token")
