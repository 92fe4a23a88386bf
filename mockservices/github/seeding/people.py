"""People, organisations and collaborators."""

from mockservices.github.core.issues import issue_types
from mockservices.github.core.people import collaborators, people
from mockservices.github.model.people import Membership, Team
from mockservices.github.model.repos import Repo
from mockservices.github.seeding.builder import Builder, KeyPath
from mockservices.seed.github_models import OrgSpec
from mockservices.seed.models import RepoSpec


def build_accounts(builder: Builder) -> None:
    call, spec = builder.call, builder.seed.spec.github
    for user in spec.users:
        account = builder.account(user.login)
        details = user.model_dump(include={"name", "email", "bio", "company", "location"})
        call.update(account, kind="Bot" if user.type == "bot" else account.kind, **details)
    call.actor = builder.account(spec.viewer)
    for position, org in enumerate(spec.orgs):
        _build_organization(builder, org, ("github", "orgs", position))
    ghost = builder.account(people.GHOST)
    call.update(ghost, name=ghost.name or "Deleted user")


def _build_organization(builder: Builder, spec: OrgSpec, path: KeyPath) -> None:
    call = builder.call
    org = call.update(builder.account(spec.login), kind="Organization", name=spec.name, bio=spec.description)
    admin_ids = [builder.account(login).id for login in spec.admins]
    member_ids = [builder.account(login).id for login in spec.members]
    for position, team in enumerate(spec.teams):
        slug = people.slug_of(team.name)
        if people.find_team(call, org, slug):
            raise builder.seed.error_at((*path, "teams", position), f"two teams of {org.login} have the slug {slug}")
        ids = tuple(builder.account(login).id for login in team.members)
        member_ids += ids
        call.put(
            Team(
                id=call.new_id(), org_id=org.id, name=team.name, slug=slug, description=team.description, member_ids=ids
            )
        )
    for id in dict.fromkeys(admin_ids + member_ids):
        call.put(Membership(id=call.new_id(), org_id=org.id, user_id=id, role="admin" if id in admin_ids else "member"))
    for name in spec.issue_types:
        issue_types.store(call, org, name, org.created_at)


def build_collaborators(builder: Builder, repo: Repo, spec: RepoSpec, path: KeyPath) -> None:
    for login, role in spec.collaborators.items():
        collaborators.store(builder.call, repo, builder.account(login), role)
