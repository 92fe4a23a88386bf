"""The pull requests of a repository, a person, a label, a milestone, a branch or a commit."""

from collections.abc import Collection, Iterable, Sequence

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.code import refs
from mockservices.github.core.issues import issue_lists, labels
from mockservices.github.core.pulls import pull_diffs, pulls
from mockservices.github.model.issues import Issue, Label, Milestone
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import PULLS_BY_HEAD, PULLS_OF_REPO, Pull
from mockservices.github.model.repos import Ref, Repo

Source = Repo | Account | Label | Milestone | Ref


def listed(
    call: Call,
    source: Source,
    *,
    states: Collection[str] = (),
    any_label: Sequence[str] = (),
    base: str | None = None,
    head: str | None = None,
    count_only: bool = False,
) -> Sequence[Issue]:
    """Oldest first. With `head` this is no list, since that is how gh looks up the pull request of one branch."""
    if head is None and not count_only:
        call.note("pull.list", None if isinstance(source, Account) else _repo_of(call, source).full_name)
    wanted = set(states)
    items = _candidates(
        call, source, "open" if wanted == {"open"} else "closed" if wanted and "open" not in wanted else None
    )
    if isinstance(source, Repo) and wanted in ({"open"}, {"closed", "merged"}, {"open", "closed", "merged"}):
        wanted = set()  # the index has filtered by state already
    items = pulls.filtered(call, items, states=wanted, base=base, head=head)
    if names := {name.lower() for name in any_label}:
        return [each for each in items if any(label.name.lower() in names for label in labels.of_issue(call, each))]
    return items


def listed_with_commit(call: Call, repo: Repo, sha: str, *, count_only: bool = False) -> list[Issue]:
    """The open and merged pull requests that have this commit, or that made it by merging."""
    if not count_only:
        call.note("pull.list", repo.full_name)
    found = []
    for pull in call.state.find(PULLS_OF_REPO, repo.id):
        issue = pulls.issue_of(call, pull)
        if pulls.state_of(call, issue) == "closed":
            continue
        landed = pull_diffs.store(call, pull).log(pull.merge_commit_sha, pull.base_sha) if pull.merge_commit_sha else ()
        if sha in landed or sha in pull_diffs.commits(call, pull):
            found.append(issue)
    return found


def oldest_first(items: Iterable[Issue]) -> list[Issue]:
    return sorted(items, key=lambda each: (each.created_at, each.number))


def _repo_of(call: Call, source: Repo | Label | Milestone | Ref) -> Repo:
    return source if isinstance(source, Repo) else call.state.need(Repo, source.repo_id)


def _candidates(call: Call, source: Source, state: str | None) -> Sequence[Issue]:
    """Oldest first. `state`, open or closed, is only a hint that lets an index leave some out."""
    if isinstance(source, Account):
        return _visible(
            call, (pull for pull in call.state.all(Pull) if pulls.issue_of(call, pull).author_id == source.id)
        )
    if isinstance(source, Ref):
        return _visible(call, call.state.find(PULLS_BY_HEAD, (source.repo_id, source.name.removeprefix(refs.HEADS))))
    found = issue_lists.selected(call, _repo_of(call, source), is_pull=True, state=state, descending=False)
    if isinstance(source, Repo):
        return found
    return [each for each in found if source.id == each.milestone_id or source.id in each.label_ids]


def _visible(call: Call, found: Iterable[Pull]) -> list[Issue]:
    return oldest_first(pulls.issue_of(call, pull) for pull in found if lookup.visible_repo(call, pull.repo_id))
