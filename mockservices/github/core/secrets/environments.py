"""A repository's environments, which here only hold secrets and variables."""

from collections.abc import Sequence

from mockservices.github.core import access
from mockservices.github.core.call import Call
from mockservices.github.core.errors import NotFound, Unsupported, invalid
from mockservices.github.model.repos import Repo
from mockservices.github.model.secrets import ENVIRONMENT_BY_NAME, ENVIRONMENTS, Environment

MAX_NAME_LENGTH = 255


def find(call: Call, repo: Repo, name: str) -> Environment | None:
    return call.state.first(ENVIRONMENT_BY_NAME, (repo.id, name.lower()))


def need(call: Call, repo: Repo, name: str) -> Environment:
    found = find(call, repo, name)
    if found is None:
        raise NotFound
    return found


def listed(call: Call, repo: Repo) -> Sequence[Environment]:
    call.note("environment.list", repo.full_name)
    return call.state.find(ENVIRONMENTS, repo.id)


def read(call: Call, repo: Repo, name: str) -> Environment:
    call.note("environment.read", repo.full_name, name=name)
    return need(call, repo, name)


def create(call: Call, repo: Repo, name: str, rules: Sequence[str] = ()) -> Environment:
    """`rules` names the protection rules that were asked for. No job would obey them."""
    with call.write("environment.create", repo.full_name, name=name):
        access.require(call, repo, "admin")
        if rules:
            raise Unsupported(f"an environment's protection rules ({', '.join(rules)})")
        return store(call, repo, name)


def store(call: Call, repo: Repo, name: str) -> Environment:
    """The one of this name, created inside the caller's write if it is not there."""
    if not name.strip() or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise invalid("Environment", "name")
    return find(call, repo, name) or call.put(
        Environment(id=call.new_id(), repo_id=repo.id, name=name, created_at=call.now, updated_at=call.now)
    )


def delete(call: Call, repo: Repo, name: str) -> None:
    with call.write("environment.delete", repo.full_name, name=name):
        access.require(call, repo, "admin")
        call.delete(need(call, repo, name))
