"""What differs from the seed, in every table, without the bookkeeping that follows from it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal

from mockservices.evidence.authorship import Author, Authorship, Touch, differing_fields
from mockservices.evidence.change import Change
from mockservices.evidence.frozen import NOTHING, FrozenDict, FrozenList
from mockservices.evidence.names import Names
from mockservices.github.model.actions import BOT, Removal
from mockservices.github.model.issues import SUB_ISSUES, Issue, Label, TimelineEvent
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import CheckRun, Pull, item_state
from mockservices.github.model.repos import Ref, Repo
from mockservices.kernel.state import Entity, State

# So that a change spells a field as the views do.
PULL_FIELDS = {"head_ref": "head", "base_ref": "base", "reviewers": "requested_reviewers"}
# Timeline events that something done elsewhere leaves on an item.
PASSIVE_EVENTS = {
    "cross-referenced", "referenced", "mentioned", "subscribed", "connected", "disconnected", "committed",
    "head_ref_force_pushed", "base_ref_force_pushed", "head_ref_deleted", "head_ref_restored", "base_ref_deleted",
    "sub_issue_added", "sub_issue_removed", "blocking_added", "blocking_removed",
    "marked_as_duplicate", "unmarked_as_duplicate",
}  # fmt: skip

Pair = tuple[Entity | None, Entity | None]


def find_changes(state: State, touches: Iterable[Touch] = ()) -> list[Change]:
    assert state.base is not None
    as_seeded, as_left, authorship = Names(state.base, state), Names(state, state.base), Authorship(touches)
    merged: dict[object, Change] = {}
    events: list[tuple[str, TimelineEvent, Author]] = []
    for old, new in _pairs(state):
        row = old or new
        assert row is not None
        target, authors = as_seeded.target(row), _authors(authorship, old, new)
        if isinstance(row, TimelineEvent):
            if old is None and row.kind not in PASSIVE_EVENTS:
                events.append((target, row, authors[0]))
        elif isinstance(row, Removal):
            if old is None:
                merged[row.table, row.id] = _removal(row, as_seeded, authors)
        elif change := _change(state, target, old, new, as_left, authors):
            key = row.issue_id if isinstance(row, Pull) else row.id if isinstance(row, Issue) else (row.table, row.id)
            merged[key] = _joined(merged[key], change) if key in merged else change
    for change in _reorderings(state, as_seeded, authorship):
        key = change._row.id
        merged[key] = _joined(merged[key], change) if key in merged else change
    changes = [*merged.values(), *_undone(merged.values(), events)]
    return sorted(changes, key=lambda change: (_natural(change.target), change._row.id))


def _removal(row: Removal, names: Names, authors: tuple[Author, ...]) -> Change:
    target = f"{names.of_id(row.repo_id)}:{'workflow_run' if row.kind == 'run_log' else row.kind}:{row.name}"
    before = FrozenDict(name=row.name)
    return Change(
        target=target, kind=row.kind, verb="deleted", before=before, after=NOTHING, _row=row, _authors=authors
    )


def _undone(changes: Iterable[Change], events: Iterable[tuple[str, TimelineEvent, Author]]) -> Iterator[Change]:
    """Timeline events repeat the other changes, unless those were undone: a label put on and taken off still shows.

    A person's change to an item does not stand for the agent's.
    """
    edits = (change for change in changes if change.kind not in ("comment", "reaction"))
    explained = {(change.target, origin) for change in edits for origin in change.origins}
    left: dict[str, dict[Author, list[TimelineEvent]]] = {}
    for target, row, author in events:
        if (target, author.origin) not in explained:
            left.setdefault(target, {}).setdefault(author, []).append(row)
    for target, by_author in left.items():
        rows = sorted((row for rows in by_author.values() for row in rows), key=lambda row: row.id)
        after, authors = FrozenDict(events=FrozenList(row.kind for row in rows)), tuple(by_author)
        yield Change(
            target=target, kind="timeline", verb="updated", before=NOTHING, after=after, _row=rows[0], _authors=authors
        )


def _authors(authorship: Authorship, old: Entity | None, new: Entity | None) -> tuple[Author, ...]:
    """To comment on an issue moves its `updated_at`, and gives no share in somebody else's edit of it."""
    found = []
    for row in filter(None, (old, new)):
        keys = differing_fields(old, new) if old and new and old.id == new.id else set(row.__dataclass_fields__)
        found += authorship.of(row, {key for key in keys - row.declaration.bookkeeping if not _follows_a_ref(row, key)})
    return _each_once(found)


def _each_once(authors: Iterable[Author]) -> tuple[Author, ...]:
    """What nobody is known to have done counts as the agent's, so that it cannot go unseen."""
    return tuple(dict.fromkeys(authors)) or (Author("client", None),)


def _pairs(state: State) -> Iterator[Pair]:
    refs: dict[tuple[int, str], Pair] = {}  # by name: a branch that was deleted and pushed again is the same branch
    for old, new in state.differences():
        row = old or new
        if isinstance(row, Ref):
            for position, ref in enumerate((old, new)):
                if isinstance(ref, Ref) and not ref.name.startswith("refs/pull/"):
                    known = refs.get((ref.repo_id, ref.name), (None, None))
                    refs[ref.repo_id, ref.name] = (known[0], ref) if position else (ref, known[1])
        elif row is not None and _may_show(row) and not _came_with_its_repo(state, row):
            yield old, new
    yield from refs.values()


def _reorderings(state: State, names: Names, authorship: Authorship) -> Iterator[Change]:
    """The order of sub-issues is their parent's. Adding or removing one changes the child's `parent` instead."""
    assert state.base is not None
    parents = {row.parent_id for row, _ in state.differences() if isinstance(row, Issue)}
    for parent in filter(None, (state.get(Issue, id) for id in parents)):
        old, new = ([row.id for row in each.find(SUB_ISSUES, parent.id)] for each in (state.base, state))
        if [id for id in old if id in new] != [id for id in new if id in old]:
            before, after = (FrozenDict(sub_issues=FrozenList(map(names.of_id, ids))) for ids in (old, new))
            children = state.find(SUB_ISSUES, parent.id)
            authors = _each_once(author for row in children for author in authorship.of(row, ["sub_position"]))
            yield Change(
                target=names.target(parent),
                kind="issue",
                verb="updated",
                before=before,
                after=after,
                _row=parent,
                _authors=authors,
            )


def _may_show(row: Entity) -> bool:
    if (isinstance(row, CheckRun) and row.app) or (isinstance(row, Account) and row.login == BOT):
        return False
    return isinstance(row, TimelineEvent | Removal) or not row.declaration.is_bookkeeping


def _came_with_its_repo(state: State, row: Entity) -> bool:
    assert state.base is not None
    return isinstance(row, Label) and row.is_default and state.base.get(Repo, row.repo_id) is None


def _change(
    state: State, target: str, old: Entity | None, new: Entity | None, names: Names, authors: tuple[Author, ...]
) -> Change | None:
    row = new or old
    assert row is not None
    assert state.base is not None
    before, after = _shown(state.base, old, names), _shown(state, new, names)
    verb: Literal["created", "updated", "deleted"] = "created" if old is None else "deleted"
    if old is not None and new is not None:
        verb = "updated"
        keys = [key for key in after if before[key] != after[key] and not _follows_a_ref(new, key)]
        if not keys:
            return None
        before, after = ({key: side[key] for key in keys} for side in (before, after))
        target += ":settings" if isinstance(row, Repo) else ""
    return Change(
        target=target,
        kind=_kind(row),
        verb=verb,
        before=FrozenDict(before),
        after=FrozenDict(after),
        _row=row,
        _authors=authors,
    )


def _shown(state: State, row: Entity | None, names: Names) -> dict[str, Any]:
    if row is None:
        return {}
    if isinstance(row, Ref):
        return {"sha": row.sha}
    spelling = PULL_FIELDS if isinstance(row, Pull) else {}
    shown = {spelling.get(key, key): value for key, value in names.fields(row).items()}
    return {**shown, "state": item_state(state, row)} if isinstance(row, Issue) else shown


def _follows_a_ref(row: Entity, key: str) -> bool:
    """A push shows as its branch's change, and not again on each pull request that the branch is part of."""
    return isinstance(row, Pull) and key.endswith("_sha") and not (key == "merge_commit_sha" and row.merged_at)


def _kind(row: Entity) -> str:
    if isinstance(row, Ref):
        return "branch" if row.name.startswith("refs/heads/") else "tag" if row.name.startswith("refs/tags/") else "ref"
    return row.noun if isinstance(row, Issue) else row.table


def _joined(first: Change, second: Change) -> Change:
    """A pull request is stored as two rows, and an issue's order of sub-issues in theirs."""
    if isinstance(first._row, Pull):
        first, second = second, first
    before, after = FrozenDict(first.before, **second.before), FrozenDict(first.after, **second.after)
    return replace(first, before=before, after=after, _authors=_each_once(first._authors + second._authors))


def _natural(target: str) -> list[tuple[str, int]]:
    return [(text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d{0,18})", target)]
