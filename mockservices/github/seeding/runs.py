"""The runs that have ended when a world starts: a seed's `runs`, and one of its `ci` rules for each head."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from mockservices.github.ci import rule_verdicts, rules
from mockservices.github.ci.rule_verdicts import Rule
from mockservices.github.core.actions import progress, workflows
from mockservices.github.core.code import code, refs
from mockservices.github.core.pulls import pulls
from mockservices.github.model.actions import RULES_WORKFLOW, Job, WorkflowRun
from mockservices.github.model.people import Account
from mockservices.github.model.pulls import CHECK_RUNS_OF_COMMIT, PULLS_OF_REPO
from mockservices.github.model.repos import Repo
from mockservices.github.seeding.builder import Builder, KeyPath
from mockservices.github.seeding.repos import resolved
from mockservices.kernel.clock import seconds_of
from mockservices.seed.ci_models import RunSpec
from mockservices.seed.models import RepoSpec

_Planned = tuple[int, Account, Callable[[], None]]  # when, who set it off, and what builds it
_Ending = tuple[Job, float, Callable[[], Job]]  # the seconds that it takes, and what ends it


def build_runs(builder: Builder, repo: Repo, spec: RepoSpec, path: KeyPath) -> None:
    """In the order of their times, so that ids and numbers rise with them."""
    planned: list[_Planned] = []
    latest: dict[str, int] = {}  # by commit: when its last seeded run of the rules' workflow was
    for position, run in enumerate(spec.runs):
        at = (*path, "runs", position)
        with builder.mistakes.part(), builder.at((*at, "commit" if run.commit else "branch")):
            sha = _commit_of(builder, repo, run)
            seconds, author = _pushed(builder, repo, sha)
            seconds = seconds if run.created_at is None else int(run.created_at.timestamp())
            actor = builder.account(run.actor) if run.actor else author
            planned.append((seconds, actor, partial(_build_history, builder, repo, run, sha)))
            if run.workflow == RULES_WORKFLOW:
                latest[sha] = max(seconds, latest.get(sha, 0))
    if spec.ci:
        _check_paths(builder, repo, spec, path)
        stored = builder.ci_rules[str(repo.id)] = [rule.stored_form for rule in spec.ci]
        for seconds, actor, head in _heads(builder, repo):
            build = partial(_build_rules_run, builder, repo, stored, head, path)
            planned.append((max(seconds, latest.get(head["sha"], 0)), actor, build))
    for seconds, actor, build_run in sorted(planned, key=lambda each: each[0]):
        with builder.call.acting(actor, seconds):
            build_run()


def _check_paths(builder: Builder, repo: Repo, spec: RepoSpec, at: KeyPath) -> None:
    """A folder's name fits no file, so its rule would never fail, or always."""
    sha = code.resolve(builder.call, repo)
    for position, rule in enumerate(spec.ci):
        for index, condition in enumerate(rule.fails_if):
            entry = code.store(builder.call, repo).entry(sha, condition.path) if sha else None
            if entry is not None and entry.kind == "tree":
                with builder.mistakes.part():
                    here = (*at, "ci", position, "fails_if", index, "path")
                    raise builder.seed.error_at(here, f"is a folder. For its files, write '{condition.path}/*'.")


def _commit_of(builder: Builder, repo: Repo, run: RunSpec) -> str:
    name = run.commit or refs.HEADS + (run.branch or repo.default_branch)
    return resolved(builder, repo, name)


def _pushed(builder: Builder, repo: Repo, sha: str) -> tuple[int, Account]:
    """When and by whom, as far as the commit tells."""
    commit = code.store(builder.call, repo).commit(sha)
    author = code.account_of_email(builder.call, commit.author.email) or builder.account(None)
    return min(commit.committer.seconds, seconds_of(builder.default_time)), author


def _heads(builder: Builder, repo: Repo) -> Iterator[tuple[int, Account, Mapping[str, Any]]]:
    """Each branch's, and that of each pull request whose branch is in a fork, or has gone or moved on."""
    call = builder.call
    all_pulls = {pull.head_sha: pull for pull in reversed(call.state.find(PULLS_OF_REPO, repo.id))}
    heads = [rules.branch_head(ref.short_name, ref.sha) for ref in refs.of_kind(call, repo, refs.HEADS)]
    covered = {head["sha"] for head in heads}
    heads += [rules.pull_head(call, pull) for sha, pull in all_pulls.items() if sha not in covered]
    for head in heads:
        seconds, author = _pushed(builder, repo, head["sha"])
        if pull := all_pulls.get(head["sha"]):
            seconds = max(seconds, seconds_of(pulls.issue_of(call, pull).created_at))
        yield seconds, author, head


def _build_history(builder: Builder, repo: Repo, spec: RunSpec, sha: str) -> None:
    call = builder.call
    run = progress.create_run(
        call,
        repo,
        engine="seed",
        path=workflows.path_without_file(spec.workflow),
        name=spec.workflow,
        event=spec.event,
        sha=sha,
        branch=spec.branch or repo.default_branch,
        actor_id=call.user.id,
    )
    jobs: list[_Ending] = []
    for each in spec.jobs:
        job = progress.add_job(call, run, each.name)
        jobs.append((job, each.takes, partial(progress.finish_job, call, job, each.conclusion, log=each.log)))
    _play(builder, run, jobs)


def _build_rules_run(
    builder: Builder, repo: Repo, stored: Sequence[Rule], head: Mapping[str, Any], at: KeyPath
) -> None:
    """A seeded check with a rule's name becomes that rule's job, so it must say what the rule does."""
    call = builder.call
    seeded = {
        check.name: check for check in call.state.find(CHECK_RUNS_OF_COMMIT, (repo.id, head["sha"])) if not check.app
    }
    run = rules.create_run(call, repo, call.user.id, head)
    jobs = [progress.add_job(call, run, rule["name"], takes_over=seeded.get(rule["name"])) for rule in stored]
    pairs = list(zip(jobs, stored, strict=True))
    _play(
        builder, run, [(job, rule["takes"], partial(rule_verdicts.finish, call, run, job, rule)) for job, rule in pairs]
    )
    for position, job in enumerate(jobs):
        found = call.state.need(Job, job.id).conclusion
        if (check := seeded.get(job.name)) and check.state != found:
            with builder.mistakes.part():
                raise builder.seed.error_at(
                    (*at, "ci", position),
                    f"gives {found} on {run.branch!r}, whose `checks` say {check.state}. Change one of them.",
                )


def _play(builder: Builder, run: WorkflowRun, jobs: list[_Ending]) -> None:
    """All jobs start now, and none ends after the world's start."""
    call, start = builder.call, builder.call.seconds
    for job, _, _ in jobs:
        progress.start_job(call, job)
    end = start
    for _, takes, finish in sorted(jobs, key=lambda each: each[1]):
        end = max(start, min(start + int(takes), seconds_of(builder.default_time)))
        with call.acting(call.user, end):
            finish()
    with call.acting(call.user, end):
        progress.finish_run(call, run)
