"""Writes to repositories, refs and files."""

from collections.abc import Mapping
from typing import Any

from mockservices.github.core import lookup, nodes
from mockservices.github.core.call import Call
from mockservices.github.core.code import branches, code, files, ref_changes, refs
from mockservices.github.core.code.code import RepoCommit
from mockservices.github.core.errors import Unprocessable
from mockservices.github.core.repos import repo_settings, repos
from mockservices.github.core.unset import UNSET, Maybe, given
from mockservices.github.graphql.registry import Types, mutation, type_of
from mockservices.github.model.people import Account, Team
from mockservices.github.model.repos import LinkedBranch, Ref, Repo

Payload = dict[str, Any]

type_of(LinkedBranch, "LinkedBranch")
Types("Issue").fields(linkedBranches=branches.linked)
Types("LinkedBranch").fields(
    id=lambda call, link: nodes.node_id(link), ref=lambda call, link: call.state.get(Ref, link.ref_id)
)


def _present(**settings: object) -> dict[str, object]:
    return {name: value for name, value in settings.items() if value is not None}


def _ref_and_repo(call: Call, id: str) -> tuple[Ref, Repo]:
    ref = nodes.load(call, Ref, id)
    return ref, call.state.need(Repo, ref.repo_id)


@mutation("createRepository", "repo.create", "repository")
def create_repository(
    call: Call,
    *,
    name: str,
    visibility: str,
    owner_id: str | None = None,
    description: str | None = None,
    template: bool | None = None,
    homepage_url: str | None = None,
    has_wiki_enabled: bool = False,
    has_issues_enabled: bool = True,
    team_id: str | None = None,
) -> Payload:
    settings = _present(
        private=repo_settings.is_private(visibility),
        description=description or None,
        is_template=template,
        homepage=homepage_url or None,
        has_wiki=has_wiki_enabled,
        has_issues=has_issues_enabled,
    )
    owner = nodes.load(call, Account, owner_id) if owner_id else call.user
    team = nodes.load(call, Team, team_id).id if team_id else None
    return {"repository": repos.create(call, owner, name, settings, team_id=team)}


@mutation("cloneTemplateRepository", "repo.create", "repository")
def clone_template(
    call: Call,
    *,
    repository_id: str,
    name: str,
    owner_id: str,
    visibility: str,
    description: str | None = None,
    include_all_branches: bool = False,
) -> Payload:
    template, owner = nodes.load(call, Repo, repository_id), nodes.load(call, Account, owner_id)
    settings = {"private": repo_settings.is_private(visibility), "description": description or None}
    return {"repository": repos.generate(call, template, owner, name, settings, all_branches=include_all_branches)}


@mutation("updateRepository", "repo.edit", "repository")
def update_repository(
    call: Call,
    *,
    repository_id: str,
    name: str | None = None,
    description: Maybe[str | None] = UNSET,
    homepage_url: Maybe[str | None] = UNSET,
    template: bool | None = None,
    has_wiki_enabled: bool | None = None,
    has_issues_enabled: bool | None = None,
    has_projects_enabled: bool | None = None,
    has_discussions_enabled: bool | None = None,
) -> Payload:
    settings = given(description=description or None, homepage=homepage_url) | _present(
        is_template=template,
        has_wiki=has_wiki_enabled,
        has_issues=has_issues_enabled,
        has_projects=has_projects_enabled,
        has_discussions=has_discussions_enabled,
    )
    return {"repository": repo_settings.edit(call, nodes.load(call, Repo, repository_id), settings, name)}


@mutation("archiveRepository", "repo.archive", "repository")
def archive(call: Call, *, repository_id: str) -> Payload:
    return {"repository": repo_settings.set_archived(call, nodes.load(call, Repo, repository_id), True)}


@mutation("unarchiveRepository", "repo.unarchive", "repository")
def unarchive(call: Call, *, repository_id: str) -> Payload:
    return {"repository": repo_settings.set_archived(call, nodes.load(call, Repo, repository_id), False)}


@mutation("updateTopics", "repo.edit", "repository invalidTopicNames")
def update_topics(call: Call, *, repository_id: str, topic_names: list[str]) -> Payload:
    repo = repo_settings.set_topics(call, nodes.load(call, Repo, repository_id), topic_names)
    return {"repository": repo, "invalid_topic_names": None}


@mutation("createRef", "ref.create", "ref")
def create_ref(call: Call, *, repository_id: str, name: str, oid: str) -> Payload:
    return {"ref": ref_changes.create(call, nodes.load(call, Repo, repository_id), name, oid)}


@mutation("updateRef", "ref.update", "ref")
def update_ref(call: Call, *, ref_id: str, oid: str, force: bool = False) -> Payload:
    ref, repo = _ref_and_repo(call, ref_id)
    return {"ref": ref_changes.move(call, repo, ref.name, oid, force=force)}


@mutation("deleteRef", "ref.delete")
def delete_ref(call: Call, *, ref_id: str) -> Payload:
    ref, repo = _ref_and_repo(call, ref_id)
    ref_changes.change(call, repo, ref.name, None)
    return {}


@mutation("mergeBranch", "branch.merge", "mergeCommit")
def merge_branch(call: Call, *, repository_id: str, base: str, head: str, commit_message: str | None = None) -> Payload:
    repo = nodes.load(call, Repo, repository_id)
    sha = branches.merge(call, repo, base, head, commit_message)
    return {"merge_commit": None if sha is None else RepoCommit(repo, sha)}


@mutation("createCommitOnBranch", "file.write", "commit ref")
def create_commit_on_branch(
    call: Call,
    *,
    branch: Mapping[str, Any],
    message: Mapping[str, Any],
    expected_head_oid: str,
    file_changes: Mapping[str, Any] | None = None,
) -> Payload:
    if branch.get("id"):
        ref, repo = _ref_and_repo(call, branch["id"])
        name = ref.name
    elif branch.get("repository_name_with_owner") and branch.get("branch_name"):
        repo, name = lookup.repo(call, branch["repository_name_with_owner"]), branch["branch_name"]
    else:
        raise Unprocessable("Either id, or both repositoryNameWithOwner and branchName, must be given")
    additions, deletions = ((file_changes or {}).get(key) or () for key in ("additions", "deletions"))
    changes: dict[str, bytes | None] = {each["path"]: None for each in deletions}
    changes |= {each["path"]: files.decoded(each["contents"], "Invalid Base64") for each in additions}
    if len(changes) < len(additions) + len(deletions):
        raise Unprocessable("Paths must be unique across additions and deletions")
    text = "\n\n".join(filter(None, (message["headline"], message.get("body"))))
    author, committer = code.signature(call), code.web_signature(call)
    sha = files.commit(
        call, repo, name, changes, text, author=author, committer=committer, expected_head=expected_head_oid
    )
    return {"commit": RepoCommit(repo, sha), "ref": refs.branch(call, repo, name.removeprefix(refs.HEADS))}


@mutation("createLinkedBranch", "branch.link", "issue linkedBranch")
def create_linked_branch(
    call: Call, *, issue_id: str, oid: str, name: str | None = None, repository_id: str | None = None
) -> Payload:
    issue = nodes.load_issue(call, issue_id, is_pull=False)
    repo = nodes.load(call, Repo, repository_id) if repository_id else lookup.repo_of(call, issue)
    return {"issue": issue, "linked_branch": branches.link(call, issue, repo, name, oid)}


@mutation("deleteLinkedBranch", "branch.unlink", "issue")
def delete_linked_branch(call: Call, *, linked_branch_id: str) -> Payload:
    return {"issue": branches.unlink(call, nodes.load(call, LinkedBranch, linked_branch_id))}
