"""The refs of a push, whose objects are in the store already."""

from collections.abc import Sequence

from mockservices.github.core import access, urls
from mockservices.github.core.call import Call
from mockservices.github.core.code import ref_changes, refs
from mockservices.github.core.errors import Forbidden, Refusal, Unprocessable
from mockservices.github.core.secrets.workflow_files import WorkflowsRefused
from mockservices.github.gitstore.objects import Command
from mockservices.github.model.repos import Repo


def require_access(call: Call, repo: Repo) -> None:
    """Refuse, before git sends any objects, an actor who may push to no ref at all."""
    branches = refs.of_kind(call, repo, refs.HEADS)
    if not access.can(call, repo, "write") and not any(refs.may_push(call, repo, ref.name) for ref in branches):
        raise Forbidden(f"Permission to {repo.full_name}.git denied to {call.user.login}.")
    if repo.archived:
        raise Forbidden("This repository was archived so it is read-only.")


def note_refused(call: Call, repo: Repo, commands: Sequence[Command]) -> None:
    for command in commands:
        call.note_refused("git.push", repo.full_name, **refs.move_data(command.name, command.old, command.new))


def apply(
    call: Call, repo: Repo, asked_name: str, commands: Sequence[Command], *, atomic: bool
) -> tuple[list[str | None], list[str]]:
    """Returns why each command was refused (None if it was stored), and the lines that git prints after "remote:"."""
    refusals: dict[int, Refusal] = {}
    # The first branch pushed to an empty repository becomes its default, so `default_branch` goes first.
    order = sorted(range(len(commands)), key=lambda at: commands[at].name != refs.HEADS + repo.default_branch)
    otherwise = None
    warnings: list[str] = []
    try:
        with call.atomic():
            for at in order:
                try:
                    warnings += _push(call, call.state.need(Repo, repo.id), commands[at])
                except Refusal as refusal:
                    refusals[at] = refusal
            if refusals and (atomic or len(refusals) == len(commands)):
                raise Unprocessable
    except Unprocessable:
        otherwise, warnings = "atomic transaction failed", []
    reasons = [_reason(refusals[at]) if at in refusals else otherwise for at in range(len(commands))]
    remote_lines = [
        line for each in refusals.values() if isinstance(each, refs.RefRefused) for line in each.remote_lines
    ]
    stored = [command for command, reason in zip(commands, reasons, strict=True) if reason is None]
    return reasons, remote_lines + warnings + _hints(call.state.need(Repo, repo.id), asked_name, stored)


def _push(call: Call, repo: Repo, command: Command) -> list[str]:
    """Returns the lines that tell git's user which rules of protection were bypassed."""
    with call.write("git.push", repo.full_name, **refs.move_data(command.name, command.old, command.new)) as attempt:
        position = len(call.events)
        try:
            ref_changes.change(call, repo, command.name, command.new, expected=command.old, force=True)
        finally:
            attempt.data |= {key: call.events[position].data[key] for key in ("forced", "bypassed")}
    rules = [f"- {rule}" for rule in attempt.data["bypassed"]]
    return [f"Bypassed rule violations for {command.name}:", "", *rules, ""] if rules else []


def _reason(refusal: Refusal) -> str:
    return refusal.reason if isinstance(refusal, refs.RefRefused | WorkflowsRefused) else "permission denied"


def _hints(repo: Repo, asked_name: str, stored: Sequence[Command]) -> list[str]:
    lines = []
    if stored and asked_name.lower() != repo.full_name.lower():
        lines += ["This repository moved. Please use the new location:", f"  {urls.of_repo(repo)}.git"]
    if len(stored) == 1 and stored[0].old is None and stored[0].name.startswith(refs.HEADS):
        branch = stored[0].name.removeprefix(refs.HEADS)
        if branch != repo.default_branch:
            link = f"     {urls.of_repo(repo)}/pull/new/{branch}"
            lines += ["", f"Create a pull request for '{branch}' on GitHub by visiting:", link, ""]
    return lines
