"""Every body that a client gets is a read, and the same read gives the same action by every route."""

import copy
import re

import pytest

from mockservices.github.rest import dispatch  # noqa: F401 - registers the routes
from mockservices.github.rest.registry import ROUTES
from tests.support import company

SEED = copy.deepcopy(company.SEED)
SEED["github"]["repos"][0]["protection"] = {"theme": {"required_approvals": 1, "strict": True}}
R, PAGE = "/repos/acme/shop", "/web/acme/shop"
# Words that only one body has, and the read that must go with them.
BODIES = {
    "It raises in total": ("issue.read", 1),
    "A thought for": ("issue.read", 2),
    "Seen on Safari": ("issue.read_comment", 1),
    "Fixes #1": ("pull.read", 5),
    "Needs a test": ("pull.read_review", 5),
    "Why zero?": ("pull.read_review_comment", 5),
}


def in_shop(selection):
    return f'{{ repository(owner: "acme", name: "shop") {{ {selection} }} }}'


def reads(world, api, name, request):
    """The actions of this name that one path or one GraphQL query gives."""
    if request.startswith("/"):
        assert api.request("GET", request).status == 200
    else:
        api.graphql(request)
    return [(each.repo, each.number, dict(each.data)) for each in world.requests[-1].actions if each.name == name]


def test_no_route_delivers_a_body_without_a_read(world, api):
    values = {
        "owner": ["acme"],
        "org": ["acme"],
        "repo": ["shop"],
        "username": ["dana", "kim"],
        "issue_number": [1, 2, 4, 5],
        "pull_number": [5],
        "commit_sha": [api.get(f"{R}/pulls/5")["head"]["sha"]],
        "review_id": [api.get(f"{R}/pulls/5/reviews")[0]["id"]],
        "event_id": [api.get(f"{R}/issues/1/events")[0]["id"]],
        "comment_id": [api.get(f"{R}/{each}/comments")[0]["id"] for each in ("issues/1", "pulls/5")],
    }
    templates = [path for method, path in ROUTES if method == "GET" and {*re.findall(r"{(\w+)}", path)} <= {*values}]
    paths = {
        template.format(**{name: choices[at % len(choices)] for name, choices in values.items()})
        for template in templates
        for at in range(4)
    }
    paths |= {f"{PAGE}/{each}" for each in ("issues", "pulls", "issues/1", "issues/2", "pull/5")}
    answers = {path: api.request("GET", f"{path}?q=repo:acme/shop&per_page=100").text for path in paths}
    delivered = [(path, BODIES[words]) for path, text in answers.items() for words in BODIES if words in text]
    noted = {(each.path.partition("?")[0], (a.name, a.number)) for each in world.requests[5:] for a in each.actions}
    assert [each for each in delivered if each not in noted] == []
    nested = {f"{R}/issues/1/timeline", f"{R}/issues/events", f"{R}/events", "/search/issues", "/issues"}
    assert nested <= {path for path, _ in delivered}


AGREEING = [
    ("commit.read", f"{R}/commits/theme", in_shop('object(expression: "theme") { ... on Commit { message } }')),
    (
        "branch.read_protection",
        f"{R}/branches/theme/protection",
        in_shop("branchProtectionRules(first: 5) { nodes { requiredApprovingReviewCount } }"),
    ),
    ("repo.list", f"{R}/forks", in_shop("forks(first: 5) { nodes { name } }")),
    ("repo.read", R, in_shop("issue(number: 1) { title } description")),
    ("repo.read", R, '{ organization(login: "acme") { repository(name: "shop") { description } } }'),
    (
        "pull.list",
        f"{R}/commits/theme/pulls",
        in_shop('object(expression: "theme") { ... on Commit { associatedPullRequests(first: 5) { nodes { id } } } }'),
    ),
    ("pull.list", "/search/issues?q=repo:acme/shop+is:pr", f"{PAGE}/issues?q=is:pr"),
    ("pull.list_files", f"{R}/pulls/5/files", f"{PAGE}/pull/5/files"),
    ("pull.list_reviews", f"{R}/pulls/5/reviews", f"{PAGE}/pull/5"),
    ("issue.list_links", f"{R}/issues/2/sub_issues", f"{PAGE}/issues/2"),
]


@pytest.mark.parametrize(("name", "by_rest", "otherwise"), AGREEING)
def test_a_read_is_the_same_by_another_route(world, api, name, by_rest, otherwise):
    assert reads(world, api, name, by_rest) == reads(world, api, name, otherwise) != []


def test_listing_the_comments_of_one_review_is_a_list(world, api):
    path = f"{R}/pulls/5/reviews/{api.get(f'{R}/pulls/5/reviews')[0]['id']}/comments"
    assert reads(world, api, "pull.list_reviews", path) == [("acme/shop", 5, {})]


NO_READ = [
    ("commit.read", in_shop('object(expression: "theme") { oid }')),
    (
        "commit.read",
        in_shop('object(expression: "theme") { ... on Commit { history(first: 5) { nodes { message } } } }'),
    ),
    (
        "branch.read_protection",
        in_shop('ref(qualifiedName: "theme") { branchProtectionRule { requiresStrictStatusChecks } }'),
    ),
    ("repo.list", in_shop("forks { totalCount }")),
    ("repo.list", in_shop("forks(first: 5, affiliations: [OWNER, COLLABORATOR]) { nodes { name } }")),
    ("repo.read", in_shop("issue(number: 1) { repository { description } }")),
    ("issue.list", f"{PAGE}/issues?q=is:pr"),
    ("issue.list_links", f"{PAGE}/issues/3"),
]


@pytest.mark.parametrize(("name", "asked"), NO_READ)
def test_what_comes_in_passing_is_no_read(world, api, name, asked):
    assert reads(world, api, name, asked) == []


def test_ghs_own_look_ups_are_no_reads(world, api, gh):
    api.patch(f"{R}/pulls/5", base="theme")
    gh("pr", "view", 5, "--json", "commits,statusCheckRollup,mergeStateStatus,potentialMergeCommit")
    gh("pr", "status", "--repo", "acme/shop")
    gh("issue", "create", "--title", "T", "--body", "B", "--assignee", "lee")
    assert world.actions("pull.commits")
    assert world.actions("commit.read", "branch.read_protection", "repo.list", "issue.list_assignable") == []
