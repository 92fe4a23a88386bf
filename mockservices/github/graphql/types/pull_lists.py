"""Finding pull requests from a repository, a person, a label, a milestone, a ref or a commit."""

from collections.abc import Sequence

from mockservices.github.core.call import Call
from mockservices.github.core.code import code
from mockservices.github.core.issues import issue_lists
from mockservices.github.core.pulls import pull_lists, pull_templates, pulls
from mockservices.github.graphql import misses
from mockservices.github.graphql.issue_input import issue_order
from mockservices.github.graphql.paging import is_count_only
from mockservices.github.graphql.registry import Types
from mockservices.github.graphql.types.pulls import in_order
from mockservices.github.model.issues import Issue
from mockservices.github.model.repos import Repo

repository = Types("Repository")


@repository.field("pullRequest")
def find_pull(call: Call, repo: Repo, *, number: int) -> Issue:
    with misses.of_item(call, repo.full_name, number):
        return pulls.find(call, repo, number)


@Types("Repository", "Label", "Milestone", "User").field("pullRequests")
@Types("Ref").field("associatedPullRequests")
def list_pulls(
    call: Call,
    source: pull_lists.Source,
    *,
    states: Sequence[str] = (),
    labels: Sequence[str] = (),
    base_ref_name: str | None = None,
    head_ref_name: str | None = None,
    order_by: dict[str, str] | None = None,
) -> Sequence[Issue]:
    if head_ref_name is not None:  # this is how gh finds one branch's pull request
        call.lookups += (call.place.path,)
    found = pull_lists.listed(
        call,
        source,
        states=[state.lower() for state in states],
        any_label=labels,
        base=base_ref_name,
        head=head_ref_name,
        count_only=is_count_only(call),
    )
    return issue_lists.ordered(call, found, **issue_order(order_by))


@Types("Commit").field("associatedPullRequests")
def of_commit(call: Call, commit: code.RepoCommit, *, order_by: dict[str, str] | None = None) -> Sequence[Issue]:
    found = pull_lists.listed_with_commit(call, commit.repo, commit.sha, count_only=is_count_only(call))
    return in_order(call, found, order_by)


repository.fields(pullRequestTemplates=pull_templates.listed)
Types("PullRequestTemplate").attributes("filename body repository")
