"""The secrets and variables of organisations, repositories and environments."""

from mockservices.github.core.secrets import environments, secrets, variables
from mockservices.github.core.secrets.settings import Place
from mockservices.github.model.repos import Repo
from mockservices.github.seeding.builder import Builder, KeyPath
from mockservices.seed.ci_models import EnvironmentSpec
from mockservices.seed.models import OrgSpec, RepoSpec


def build_of_organizations(builder: Builder) -> None:
    for position, org in enumerate(builder.seed.spec.github.orgs):
        _build_values(builder, builder.account(org.login), org, ("github", "orgs", position))


def build_of_repo(builder: Builder, repo: Repo, spec: RepoSpec, path: KeyPath) -> None:
    _build_values(builder, repo, spec, path)
    for name, environment in spec.environments.items():
        with builder.mistakes.part(), builder.at(at := (*path, "environments", name)):
            _build_values(builder, environments.store(builder.call, repo, name), environment, at)


def _build_values(builder: Builder, place: Place, spec: OrgSpec | RepoSpec | EnvironmentSpec, path: KeyPath) -> None:
    for name, value in spec.secrets.items():
        with builder.mistakes.part(), builder.at((*path, "secrets", name)):
            secrets.store(builder.call, place, name, value.encode())
    for name, value in spec.variables.items():
        with builder.mistakes.part(), builder.at((*path, "variables", name)):
            variables.store(builder.call, place, name, value)
