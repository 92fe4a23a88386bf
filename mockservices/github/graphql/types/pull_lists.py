"""Finding pull requests from a repository, a person, a label, a milestone, a ref or a commit."""

from collections.abc import Callable, Sequence
from typing import Any

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.core.issues import issue_lists, labels
from mockservices.github.core.pulls import pull_links, pull_templates, pulls
from mockservices.github.graphql import misses
from mockservices.github.graphql.issue_input import issue_order
from mockservices.github.graphql.paging import selects_nodes
from mockservices.github.graphql.registry import Types
from mockservices.github.graphql.types.pulls import in_order
from mockservices.github.model.issues import Issue, Label, Milestone
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import PULLS_BY_HEAD, Pull
from mockservices.github.model.repos import Ref, Repo

repository = Types("Repository")
# Gives the candidates oldest first. It may use the state, open or closed, to leave some out.
Finder = Callable[[Call, Any, str | None], Sequence[Issue]]


@repository.field("pullRequest")
def find_pull(call: Call, repo: Repo, *, number: int) -> Issue:
    with misses.of_item(call, repo.full_name, number):
        return pulls.find(call, repo, number)


def _connection(type_name: str, field: str, find: Finder) -> None:
    @Types(type_name).field(field)
    def resolve(
        call: Call,
        source: Any,
        *,
        states: Sequence[str] = (),
        labels: Sequence[str] = (),
        base_ref_name: str | None = None,
        head_ref_name: str | None = None,
        order_by: dict[str, str] | None = None,
    ) -> Sequence[Issue]:
        wanted = {state.lower() for state in states}
        state = "open" if wanted == {"open"} else "closed" if wanted and "open" not in wanted else None
        items = find(call, source, state)
        if isinstance(source, Repo) and wanted in ({"open"}, {"closed", "merged"}, {"open", "closed", "merged"}):
            wanted = set()  # the index has done it
        items = pulls.narrowed(call, items, states=wanted, base=base_ref_name, head=head_ref_name)
        if labels:
            items = _with_any_label(call, items, labels)
        if head_ref_name is not None:  # this is how gh finds one branch's pull request
            call.lookups += (call.place.path,)
        elif selects_nodes(call):
            _note_list(call, source)
        return issue_lists.ordered(call, items, **issue_order(order_by))


def _note_list(call: Call, source: Repo | Account | Label | Milestone | Ref) -> None:
    repo = None if isinstance(source, Account) else source if isinstance(source, Repo) else _home(call, source)
    call.note("pull.list", None if repo is None else repo.full_name)


def _with_any_label(call: Call, items: Sequence[Issue], names: Sequence[str]) -> list[Issue]:
    lowered = {name.lower() for name in names}
    return [each for each in items if any(label.name.lower() in lowered for label in labels.of_issue(call, each))]


def _home(call: Call, row: Label | Milestone | Ref) -> Repo:
    return call.state.need(Repo, row.repo_id)


def _of_repo(call: Call, repo: Repo, state: str | None) -> Sequence[Issue]:
    return issue_lists.listed(call, repo, is_pull=True, state=state, descending=False)


def _of_label(call: Call, label: Label, state: str | None) -> Sequence[Issue]:
    return [each for each in _of_repo(call, _home(call, label), state) if label.id in each.label_ids]


def _of_milestone(call: Call, milestone: Milestone, state: str | None) -> Sequence[Issue]:
    return [each for each in _of_repo(call, _home(call, milestone), state) if each.milestone_id == milestone.id]


def _visible(call: Call, found: Sequence[Pull]) -> Sequence[Issue]:
    return in_order(
        call, [pulls.issue_of(call, pull) for pull in found if lookup.visible_repo(call, pull.repo_id)], None
    )


def _of_ref(call: Call, ref: Ref, state: str | None) -> Sequence[Issue]:
    return _visible(call, call.state.find(PULLS_BY_HEAD, (ref.repo_id, ref.name.removeprefix("refs/heads/"))))


def _of_user(call: Call, user: Account, state: str | None) -> Sequence[Issue]:
    return _visible(call, [pull for pull in call.state.all(Pull) if pulls.issue_of(call, pull).author_id == user.id])


_connection("Repository", "pullRequests", _of_repo)
_connection("Label", "pullRequests", _of_label)
_connection("Milestone", "pullRequests", _of_milestone)
_connection("User", "pullRequests", _of_user)
_connection("Ref", "associatedPullRequests", _of_ref)


@Types("Commit").field("associatedPullRequests")
def of_commit(call: Call, commit: code.RepoCommit, *, order_by: dict[str, str] | None = None) -> Sequence[Issue]:
    return in_order(call, pull_links.with_commit(call, commit.repo, commit.sha), order_by)


repository.fields(pullRequestTemplates=pull_templates.listed)
Types("PullRequestTemplate").attributes("filename body repository")
