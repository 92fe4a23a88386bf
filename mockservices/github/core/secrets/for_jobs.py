"""What a job is given: its `secrets`, its `vars` and its token. Nothing here checks access or records an event."""

from collections.abc import Mapping

from mockservices.github.core import lookup
from mockservices.github.core.call import Call
from mockservices.github.core.secrets import environments, settings
from mockservices.github.core.secrets.settings import S
from mockservices.github.model.actions import BOT
from mockservices.github.model.people import Account
from mockservices.github.model.repos import Repo
from mockservices.github.model.secrets import Secret, SecretValue, Variable
from mockservices.kernel.episode import Episode
from mockservices.kernel.masks import get_salted
from mockservices.kernel.tokens import Grant

BOT_ID = 41898282  # GitHub's own, which workflows write into the bot's email address. The ids that we draw are larger
MAX_ORG_SECRETS = 100  # a job gets the first ones by name


def secrets(call: Call, repo: Repo, environment: str | None = None) -> dict[str, str]:
    """By name, in capitals. It has no GITHUB_TOKEN."""
    rows = _by_name(call, Secret, settings.shared_with(call, Secret, repo)[:MAX_ORG_SECRETS], repo, environment)
    digests = {name: call.state.need(SecretValue, row.value_id).digest for name, row in rows.items()}
    return {name: get_salted(call.episode.content, each).decode(errors="replace") for name, each in digests.items()}


def variables(call: Call, repo: Repo, environment: str | None = None) -> dict[str, str]:
    rows = _by_name(call, Variable, settings.shared_with(call, Variable, repo), repo, environment)
    return {name: row.value for name, row in rows.items()}


def _by_name(call: Call, kind: type[S], of_org: list[S], repo: Repo, environment: str | None) -> dict[str, S]:
    """An environment's wins over the repository's, and that over the organisation's."""
    found = None if environment is None else environments.find(call, repo, environment)
    rows = [*of_org, *settings.stored(call, kind, repo), *(settings.stored(call, kind, found) if found else ())]
    return {row.name: row for row in rows}


def bot(call: Call) -> Account:
    """`github-actions[bot]`. A world has the account from when it is first needed, unless its seed names it."""
    if found := lookup.find_account(call, BOT):
        return found
    with call.atomic(takes_time=False):
        return call.put(Account(id=BOT_ID, login=BOT, kind="Bot", created_at="2018-07-30T09:30:17Z"))


def issue_token(call: Call, repo: Repo, permissions: Mapping[str, str]) -> str:
    """`permissions` maps a scope to `read` or `write`, and any other scope is `none`.

    If the work is run again, the earlier token is simply never given to anybody.
    """
    return call.episode.tokens.issue_to_job(bot(call).login, Grant(repo.id, dict(permissions)), call.episode.nonce)


def revoke_token(episode: Episode, token: str) -> None:
    """At once, and with no transaction. A reset ends every job's token by itself."""
    episode.tokens.revoke(token)
