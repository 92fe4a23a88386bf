"""What sets a workflow off, and on which commit."""

import pytest

from mockservices.github.ci.planning import starting
from mockservices.github.ci.triggering import schedules
from tests.support.clients import Git
from tests.support.pulls import R, cart, pull, tip
from tests.support.workflows import seed_with, text_of

FILE = ".github/workflows/ci.yml"
DAY = 24 * 3600


def test_a_git_push_returns_with_its_checks_queued_and_runs_the_pushed_file(planned, tmp_path):
    ci = planned(ci="on: [push, pull_request]")
    git = Git(ci.world, tmp_path)
    git("clone", "--quiet", "--branch", "round", "https://github.com/acme/shop.git", ".")
    (tmp_path / FILE).write_text(text_of("on: [push, pull_request]\njobs: {newer: {STEPS}}"))
    git("commit", "--all", "--message", "Rename the job")
    git("push", "--quiet")

    head = git("rev-parse", "HEAD").strip()
    checks = ci.api.get(f"{R}/commits/{head}/check-runs")["check_runs"]
    assert [(check["name"], check["status"]) for check in checks] == [("newer", "queued")] * 2
    assert ci.world.actions("pull.*") == []  # building a payload reads nothing
    on_pull, on_push = (ci.contexts("newer")["github"] for _ in range(2))
    assert (on_push["sha"], on_push["ref"]) == (head, "refs/heads/round")
    assert [commit["message"] for commit in on_push["event"]["commits"]] == ["Rename the job"]
    assert (on_pull["ref"], on_pull["head_ref"], on_pull["base_ref"]) == ("refs/pull/2/merge", "round", "main")
    assert (on_pull["event"]["action"], on_pull["event"]["after"]) == ("synchronize", head)
    parents = ci.api.get(f"{R}/git/commits/{on_pull['sha']}")["parents"]
    assert [parent["sha"] for parent in parents] == [tip(ci.api), head]


def test_branch_tag_and_path_filters(planned):
    ci = planned(
        code="name: code\non: {push: {branches: [main], paths: ['**.py', '!tests/**']}}",
        tags="name: tags\non: {push: {tags: ['v*'], paths: [never]}}",
        rest="name: rest\non: {push: {branches-ignore: [main], paths-ignore: ['*.md']}}",
    )
    ci.write("a.md")
    ci.write("tests/a.py")
    ci.write("a.md", branch="next")
    assert ci.runs() == []
    sha = ci.write("src/a.py")
    ci.write("docs/a.md", branch="next")
    for ref in ("tags/v1", "tags/other", "heads/copy"):  # the new branch changes no file
        ci.api.post(f"{R}/git/refs", ref=f"refs/{ref}", sha=sha)
    ci.api.delete(f"{R}/git/refs/heads/spare")
    assert ci.runs("name", "head_branch") == [("code", "main"), ("rest", "next"), ("tags", "v1")]


def test_skip_ci_stops_only_push_and_pull_request(planned):
    ci = planned(ci="on: [push, pull_request, pull_request_target]")
    ci.write("a.txt", branch="round", message="Tidy [skip ci]")
    assert ci.runs("event") == ["pull_request_target"]


def test_a_conflict_stops_pull_request_and_the_target_reads_the_default_branch(planned):
    ci = planned(ci="on: [pull_request, pull_request_target]")
    main = ci.write("cart.py", cart(line_10="other"))
    head = ci.write(FILE, text_of("on: [pull_request, pull_request_target]\njobs: {mine: {STEPS}}"), "round")
    assert ci.runs("event", "head_sha") == [("pull_request_target", head)]
    assert ci.contexts("build")["github"]["sha"] == main


def test_a_merge_closes_the_pull_request_and_pushes_to_its_base(planned):
    ci = planned(ci="on: {push: , pull_request: {types: closed, branches: [main]}, issues: {types: closed}}")
    sha = ci.api.put(f"{R}/pulls/2/merge")["sha"]
    seen = {(github := ci.contexts()["github"])["event_name"]: github for _ in range(3)}
    assert {(github["sha"], github["ref"]) for github in seen.values()} == {(sha, "refs/heads/main")}
    assert seen["pull_request"]["event"]["pull_request"]["merged"] is True
    assert seen["issues"]["event"]["issue"]["number"] == 1


def test_types_and_a_write_that_changes_nothing(planned):
    ci = planned(ci="on: {issues: {types: [labeled]}, pull_request: }")
    for number in (1, 1, 2):
        ci.api.post(f"{R}/issues/{number}/labels", labels=["bug", "docs"])
    ci.api.patch(f"{R}/issues/1", title="Other")
    assert [ci.contexts()["github"]["event"]["label"]["name"] for _ in ci.runs()] == ["bug", "docs"]


def test_a_jobs_token_sets_off_only_the_two_dispatches(planned):
    ci = planned(ci="on: [push, issue_comment, workflow_dispatch, repository_dispatch]\npermissions: write-all")
    sha = ci.write("a.txt")
    headers = {"Authorization": f"token {ci.start('build').token}"}
    for path, body in {
        "git/refs": {"ref": "refs/heads/bot", "sha": sha},
        "issues/1/comments": {"body": "Hi"},
        "actions/workflows/ci.yml/dispatches": {"ref": "main"},
        "dispatches": {"event_type": "again"},
    }.items():
        assert ci.api.request("POST", f"{R}/{path}", body, headers).status < 300
    assert ci.runs("event") == ["push", "workflow_dispatch", "repository_dispatch"]
    assert ci.runs("actor")[-1]["login"] == "github-actions[bot]"


def test_branches_and_tags_that_come_and_go(planned):
    ci = planned(ci="on: [create, delete]")
    ci.write("a.txt", branch="round")
    ci.api.post(f"{R}/git/refs", ref="refs/tags/v1", sha=tip(ci.api))
    ci.api.delete(f"{R}/git/refs/tags/v1")
    ci.api.post(f"{R}/branches/spare/rename", new_name="extra")
    seen = [ci.contexts()["github"] for _ in ci.runs()]
    assert [(each["event_name"], each["ref"], each["event"]["ref"]) for each in seen] == [
        ("create", "refs/tags/v1", "v1"),
        ("delete", "refs/heads/main", "v1"),
        ("delete", "refs/heads/main", "spare"),
        ("create", "refs/heads/extra", "extra"),
    ]


def test_a_repository_from_a_template_runs_its_workflows(planned):
    ci = planned(ci="on: push")
    ci.api.patch(R, is_template=True)
    ci.api.post(f"{R}/generate", owner="acme", name="copy")
    assert [run.event for run in ci.world.github.repo("acme/copy").runs] == ["push"]


def test_an_inline_comment_counts_once_its_review_is_sent(planned):
    ci = planned(ci="on: pull_request_review_comment")
    inline = {"path": "cart.py", "line": 10}
    draft = ci.api.post(f"{R}/pulls/2/reviews", comments=[inline | {"body": "Never"}])
    ci.api.delete(f"{R}/pulls/2/reviews/{draft['id']}")
    draft = ci.api.post(f"{R}/pulls/2/reviews", comments=[inline | {"body": "Later"}])
    assert ci.runs() == []
    ci.api.post(f"{R}/pulls/2/reviews/{draft['id']}/events", event="COMMENT")
    ci.api.post(f"{R}/pulls/2/reviews", event="COMMENT", comments=[inline | {"body": "Now"}])
    ci.api.delete(ci.api.get(f"{R}/pulls/2/comments")[-1]["url"])
    events = [ci.contexts()["github"]["event"] for _ in ci.runs()]
    expected = [("created", "Later"), ("created", "Now"), ("deleted", "Now")]
    assert [(event["action"], event["comment"]["body"]) for event in events] == expected
    assert len(ci.api.get(f"{R}/pulls/2/comments")) == 1


def test_an_event_that_we_lack_is_a_gap_when_a_workflow_listens_for_it(planned):
    events = "milestone: , status: , check_run: , check_suite: , fork: , public: , branch_protection_rule: "
    ci = planned(ci=f"on: {{label: {{types: deleted}}, merge_group: , {events}}}")
    api, sha = ci.api, ci.write("a.txt")
    api.post(f"{R}/labels", name="new")
    api.patch(R, private=False)
    assert ci.new_gaps() == ""
    protection = dict.fromkeys(("required_status_checks", "required_pull_request_reviews", "restrictions"))
    for names, write in {
        "label": lambda: api.delete(f"{R}/labels/new"),
        "milestone": lambda: api.post(f"{R}/milestones", title="Later"),
        "status": lambda: api.post(f"{R}/statuses/{sha}", state="success"),
        "check_run check_suite": lambda: api.post(f"{R}/check-runs", name="a", head_sha=sha, conclusion="success"),
        "fork": lambda: api.post(f"{R}/forks"),
        "branch_protection_rule": lambda: api.put(f"{R}/branches/main/protection", enforce_admins=True, **protection),
        "public": lambda: [api.patch(R, private=private) for private in (True, False)],
    }.items():
        write()
        assert ci.new_gaps().split("`")[1::2] == names.split()
    assert ci.runs() == []


def test_what_a_limit_of_ours_leaves_out_is_a_gap(planned, monkeypatch):
    monkeypatch.setattr(schedules, "MAX_SCHEDULES", 1)
    ci = planned(ci="on: {schedule: [{cron: '0 0 * * *'}, {cron: '0 1 * * *'}]}")
    assert "The rest do not fire" in ci.new_gaps()
    ci.write(FILE, text_of("on: push") + "#" * 300_000)
    assert "larger than 256 KiB" in ci.new_gaps()
    assert ci.runs("conclusion") == ["failure"]


def test_a_dispatch_runs_one_workflow_with_typed_inputs(planned):
    inputs = "{to: {type: choice, options: [eu, us], default: eu}, dry: {type: boolean}, note: }"
    ci = planned(ci=f"on: {{workflow_dispatch: {{inputs: {inputs}}}}}", other="on: workflow_dispatch")
    ci.api.post(f"{R}/actions/workflows/ci.yml/dispatches", ref="next", inputs={"dry": "true"})
    assert ci.runs("path", "head_branch") == [(FILE, "next")]
    contexts = ci.contexts()
    assert contexts["inputs"] == {"to": "eu", "dry": True}
    assert contexts["github"]["event"]["inputs"] == {"to": "eu", "dry": "true"}


def test_a_repository_dispatch_is_an_action_and_has_limits(planned):
    ci = planned(ci="on: {repository_dispatch: {types: [deploy]}}")
    for kind in ("other", "deploy"):
        ci.api.post(f"{R}/dispatches", event_type=kind, client_payload={"to": ["eu"]})
    assert ci.runs("display_title") == ["deploy"]
    assert ci.contexts()["github"]["event"]["client_payload"] == {"to": ["eu"]}
    assert [action.data["event_type"] for action in ci.world.actions("repo.dispatch")] == ["other", "deploy"]

    deep = b'{"event_type": "deploy", "client_payload": {"a": ' + b"[" * 40 + b"]" * 40 + b"}}"
    wide = {"event_type": "deploy", "client_payload": dict.fromkeys("abcdefghijk")}
    for body in ({}, {"event_type": "x" * 101}, wide, deep):
        assert ci.api.request("POST", f"{R}/dispatches", body).status == 422
    assert ci.api.as_user("visitor").request("POST", f"{R}/dispatches", {"event_type": "deploy"}).status == 403
    assert len(ci.runs()) == 1


def test_a_chain_of_runs_ends_after_three(planned):
    ci = planned(
        a="name: A\non: {push: , workflow_run: {workflows: [B], types: [completed]}}",
        b="name: B\non: {workflow_run: {workflows: [A], types: [completed], branches: [main]}}",
    )
    ci.write("a.txt", branch="next")
    ci.finish("build")
    ci.write("a.txt")
    ci.finish("build", "failure")
    assert ci.contexts()["github"]["event"]["workflow_run"]["conclusion"] == "failure"
    ci.finish("build")
    ci.finish("build")
    assert (ci.runs("name"), ci.ready()) == (["A", "A", "B", "A", "B"], [])


def test_a_disabled_workflow_does_not_run(planned):
    ci = planned(ci="on: {push: , schedule: [{cron: '0 12 * * *'}]}")
    ci.api.put(f"{R}/actions/workflows/ci.yml/disable")
    ci.write("a.txt")
    ci.world.advance(DAY)
    assert ci.runs() == []
    ci.api.put(f"{R}/actions/workflows/ci.yml/enable")
    ci.world.advance(DAY)
    assert ci.runs("event") == ["schedule"]


def test_an_invalid_file_gives_a_failed_run_that_says_why(planned):
    ci = planned(ci="on: workflow_dispatch")
    ci.write(FILE, "on: issues\njobs:\n  build:\n    runs_on: ubuntu-latest\n")
    assert ci.runs("name", "event", "conclusion") == [(FILE, "push", "failure")]
    assert "(Line: 4, Col: 5): Unexpected value 'runs_on'" in ci.page()
    ci.api.post(f"{R}/issues", title="Sets nothing off")
    assert len(ci.runs()) == 1


def test_schedules_follow_the_clock_and_the_default_branch(planned):
    ci = planned(ci="on: {schedule: [{cron: '30 6 * * *'}, {cron: '0 0 31 2 *'}]}")
    ci.world.advance(2 * DAY)
    assert [time[:16] for time in ci.runs("created_at")] == ["2026-04-09T06:30", "2026-04-10T06:30"]
    assert ci.contexts()["github"]["event"]["schedule"] == "30 6 * * *"
    ci.write(FILE, text_of("on: {schedule: [{cron: '* 0 * * *', timezone: Asia/Tokyo}]}"))
    ci.world.advance(DAY)
    assert [time[11:16] for time in ci.runs("created_at")[2:]] == [f"15:{minute:02}" for minute in range(0, 60, 5)]


def test_moving_the_clock_on_for_years_makes_few_runs(planned):
    ci = planned(ci="on: {schedule: [{cron: '*/5 * * * *'}]}\njobs: {build: {if: false, STEPS}}")
    ci.world.advance(3650 * DAY)
    assert ci.api.get(f"{R}/actions/runs")["total_count"] == schedules.MAX_IN_A_ROW
    assert "100 scheduled runs in a row" in ci.new_gaps()
    ci.write("a.txt")
    ci.world.advance(300)
    assert ci.api.get(f"{R}/actions/runs")["total_count"] == schedules.MAX_IN_A_ROW + 1


def test_one_write_sets_off_only_so_many_runs(planned, monkeypatch):
    monkeypatch.setattr(starting, "MAX_RUNS_AT_ONCE", 3)
    ci = planned(**dict.fromkeys("abcde", "on: push"))
    ci.write("a.txt")
    assert "The rest were left out" in ci.new_gaps()
    assert 0 < len(ci.runs()) <= 3


def test_the_limit_on_runs_holds_for_all_the_mutations_of_a_request(planned, monkeypatch):
    monkeypatch.setattr(starting, "MAX_RUNS_AT_ONCE", 3)
    ci = planned(ci="on: issue_comment")
    issue = ci.api.get(f"{R}/issues/1")["node_id"]
    comment = f'addComment(input: {{subjectId: "{issue}", body: "Hi"}}) {{__typename}}'
    ci.api.post("/graphql", query="mutation {" + " ".join(f"{name}: {comment}" for name in "abcde") + "}")
    assert (len(ci.api.get(f"{R}/issues/1/comments")), len(ci.runs())) == (5, 3)
    assert "The rest were left out" in ci.new_gaps()


@pytest.mark.parametrize("is_lost", [False, True])
def test_runs_are_no_changes_and_go_with_a_write_that_is_undone(planned, is_lost):
    seed = seed_with({"ci": "on: {issues: , schedule: [{cron: '0 0 * * *'}]}\nconcurrency: all"})
    seed["faults"] = [{"action": "issue.create", "status": 502}] if is_lost else []
    ci = planned(seed)
    ci.api.request("POST", f"{R}/issues", {"title": "New"})
    assert [action.name for action in ci.world.actions()] == ([] if is_lost else ["issue.create"])
    assert len(ci.world.changes()) == len(ci.runs()) == (0 if is_lost else 1)


def test_another_event_on_the_same_commit_leaves_a_red_check_red(planned):
    ci = planned(ci="on: [pull_request, workflow_dispatch]")
    ci.write("a.txt", branch="round")
    ci.finish("build", "failure")
    ci.api.post(f"{R}/actions/workflows/ci.yml/dispatches", ref="round")
    ci.finish("build")
    assert pull(ci.api, 2)["mergeable_state"] == "unstable"
