"""Names in place of ids, for a row of any table.

A new table needs nothing here if it keeps the conventions: a reference ends in `_id` or `_ids`, and a row that belongs
to an issue, a repository or an account has `issue_id`, `subject_id`, `repo_id`, `org_id` or `user_id`.
"""

from dataclasses import fields
from typing import Any

from mockservices.evidence.frozen import freeze
from mockservices.github.model.issues import Issue
from mockservices.github.model.people import Account, NotificationMark
from mockservices.github.model.repos import Ref, Repo
from mockservices.kernel.state import TABLES, Entity, State

_NAME_FIELDS = ("login", "slug", "name", "title", "context", "branch", "path")
_OWNER_FIELDS = ("issue_id", "subject_id", "repo_id", "org_id", "user_id")
_INTERNAL_FIELDS = {"id", "issue_id", "network_id", "owner_id", "is_pull", "last_seen_id"}


class Names:
    """Looks a row up in each state in turn, so that a deleted row still has a name."""

    def __init__(self, *states: State) -> None:
        self._states = states
        # Ids are unique, but a row that only extends another one may borrow its id.
        self._kinds = list(dict.fromkeys([Account, Repo, Issue, *TABLES.values()]))

    def row(self, id: int | None) -> Entity | None:
        found = (state.get(kind, id) for kind in self._kinds for state in self._states)
        return None if id is None else next((row for row in found if row is not None), None)

    def of_id(self, id: int | None) -> str | int | None:
        row = self.row(id)
        return id if row is None else self.of(row) or id

    def of(self, row: Entity) -> str | None:
        if isinstance(row, Repo):
            return row.full_name
        if isinstance(row, Issue):
            return f"{self.of_id(row.repo_id)}#{row.number}"
        return next((name for key in _NAME_FIELDS if (name := getattr(row, key, None))), None)

    def target(self, row: Entity) -> str:
        """What a grader calls the thing that this row is, or is part of."""
        if isinstance(row, Account | Repo | Issue):
            return str(self.of(row))
        if isinstance(row, Ref):
            return f"{self.of_id(row.repo_id)}@{short_ref(row.name)}"
        if isinstance(row, NotificationMark):  # of a person's inbox, and not of the issue
            return f"{self.of_id(row.user_id)}:{row.table}:{self.of_id(row.issue_id)}"
        key = next((key for key in _OWNER_FIELDS if getattr(row, key, None) is not None), None)
        owner = None if key is None else self.row(getattr(row, key))
        if owner is None:
            return ":".join(filter(None, (row.table, self.of(row))))
        if not isinstance(owner, Account | Repo):
            return self.target(owner)
        name = self.of(row) or (self.of_id(getattr(row, "user_id", None)) if key != "user_id" else None)
        return ":".join(str(part) for part in (self.of(owner), row.table, name) if part)

    def fields(self, row: Entity) -> dict[str, Any]:
        """`label_ids=(7,)` becomes `labels=("bug",)`."""
        named = {}
        for each in fields(row):
            key, value = each.name, getattr(row, each.name)
            if key in _INTERNAL_FIELDS or (key == "repo_id" and not isinstance(row, Issue)):
                continue
            if key.endswith("_ids"):
                key, value = key.removesuffix("_ids"), [self.of_id(id) for id in value or ()]
                key += "" if key.endswith("_by") else "s"
            elif key.endswith("_id") and "str" not in str(each.type):
                key, value = key.removesuffix("_id"), self.of_id(value)
            named[key] = freeze(value)
        return named


def short_ref(name: str) -> str:
    return name.split("/", 2)[2] if name.startswith(("refs/heads/", "refs/tags/")) else name
