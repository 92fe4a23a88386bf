"""What sets a responder off, and what it can do."""

import pytest

import mockservices
from mockservices.github.responders.triggers import MAX_IN_A_ROW
from tests.support.clients import Api
from tests.support.pulls import R, approve, ask, cart, pull, tip

INLINE = {"path": "cart.py", "line": 10, "body": "Why?"}


def on(action, *steps, person="kim", **keys):
    return {"when": action, "as": person, "do": list(steps), **keys}


def say(api, number=1, body="Hello"):
    return api.post(f"{R}/issues/{number}/comments", body=body)


def said(api, number=1):
    return [(each["user"]["login"], each["body"]) for each in api.get(f"{R}/issues/{number}/comments?per_page=100")]


def test_steps_on_an_issue(play):
    _, api = play(
        on("issue.comment", {"label": ["bug", "docs"]}, {"assign": "lee"}, {"close": "not planned"}),
        on("issue.edit", "reopen", {"label": {"remove": "bug"}}, {"assign": {"add": "kim", "remove": "lee"}}),
    )

    def facts():
        issue = api.get(f"{R}/issues/1")
        return issue["state_reason"], [each["name"] for each in issue["labels"]], issue["assignee"]["login"]

    say(api)
    assert facts() == ("not_planned", ["bug", "docs"], "lee")
    api.patch(f"{R}/issues/1", title="New")
    assert facts() == ("reopened", ["docs"], "kim")


def test_steps_that_name_their_item(play):
    new = {"title": "Follow-up", "body": "See #1", "labels": "bug", "assignees": "lee"}
    _, api = play(
        on(
            "issue.comment",
            {"issue": new},
            {"comment": {"number": 4, "body": "Hi"}},
            {"merge": {"number": 4, "method": "squash"}},
        )
    )
    say(api)
    issue = api.get(f"{R}/issues/5")
    assert (issue["user"]["login"], issue["body"], issue["labels"][0]["name"]) == ("kim", "See #1", "bug")
    assert (said(api, 4), pull(api, 4)["merged_by"]["login"]) == ([("kim", "Hi")], "kim")
    assert len(api.get(f"{R}/commits/main")["parents"]) == 1


def test_a_commit_goes_to_the_pull_requests_head(play):
    _, api = play(on("pull.comment", {"commit": {"message": "Help", "files": {"new.txt": "1", "tax.py": None}}}))
    say(api, 2)
    commit = api.get(f"{R}/commits/{pull(api, 2)['head']['sha']}")
    assert (commit["author"]["login"], commit["commit"]["message"]) == ("kim", "Help")
    assert {each["filename"]: each["status"] for each in commit["files"]} == {"new.txt": "added", "tax.py": "removed"}


def threads(api):
    found = ask(api, 2, "reviewThreads(first: 9) { nodes { isResolved comments(first: 9) { nodes { body } } } }")
    nodes = found["reviewThreads"]["nodes"]
    return [(each["isResolved"], *(post["body"] for post in each["comments"]["nodes"])) for each in nodes]


def test_review_threads(play):
    _, api = play(
        on("pull.comment", {"review": {"state": "changes_requested", "comments": [INLINE]}}),
        on("pull.review_comment", {"reply": "Because"}),
        on("pull.edit", {"reply": "Good"}, "resolve"),
        on("pull.label", {"resolve": {"path": "tax.py"}}),
    )
    say(api, 2)
    api.post(f"{R}/pulls/2/comments", body="And this?", path="tax.py", line=1, commit_id=tip(api, "round"))
    assert threads(api) == [(False, "Why?"), (False, "And this?", "Because")]
    api.patch(f"{R}/pulls/2", title="Done")
    assert threads(api) == [(True, "Why?", "Good"), (False, "And this?", "Because")]
    api.post(f"{R}/issues/2/labels", labels=["bug"])
    assert threads(api)[1][0] is True


def test_a_pending_review_sets_nobody_off_until_it_is_submitted(play):
    _, api = play(on({"action": "pull.*", "matches": "Why"}, {"reply": "Because"}))
    id = api.post(f"{R}/pulls/2/reviews", body="Why not", comments=[INLINE])["id"]
    assert threads(api) == [(False, "Why?")]
    api.post(f"{R}/pulls/2/reviews/{id}/events", event="COMMENT", body="Sent")
    assert threads(api) == [(False, "Why?", "Because")]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ({"path": "cart.py", "matches": "^ten$"}, True),
        ({"path": "cart.py", "matches": "^ten$", "branch": "main"}, False),
        ({"path": "*.py", "lacks": "rate"}, False),
        ({"path": "**/tax.py"}, True),
        ({"path": "*template.md", "matches": "Why", "lacks": "How"}, True),
        ({"path": "absent.py"}, False),
        ({"path": "absent.py", "lacks": "x"}, True),
        ({"path": "idea.txt", "repo": "sam/shop", "branch": "idea"}, True),
    ],
)
def test_conditions(play, condition, holds):
    _, api = play(on("pull.comment", {"comment": "yes"}, **{"if": condition, "else": [{"comment": "no"}]}))
    say(api, 2)
    assert said(api, 2)[1] == ("kim", "yes" if holds else "no")


def test_times_counts_only_turns_with_steps(play):
    _, api = play(on("pull.comment", {"comment": "ok"}, times=1, **{"if": {"path": "tax.py"}}))
    for number in (3, 2, 2):
        say(api, number)
    assert [login for number in (3, 2) for login, _ in said(api, number)] == ["dana", "dana", "kim", "dana"]


def test_a_refused_step_ends_the_turn_and_is_no_gap(play):
    world, api = play(on("issue.comment", {"comment": "Closing"}, "close", {"comment": "Closed"}, person="visitor"))
    say(api)
    assert (said(api)[1:], api.get(f"{R}/issues/1")["state"]) == ([("visitor", "Closing")], "open")
    [turn] = [request for request in world.requests if request.origin == "person"]
    assert (turn.outcome, [action.ok for action in turn.actions]) == ("rejected", [True, False])
    assert turn.detail.startswith("close: visitor does not have")


@pytest.mark.parametrize("sabotage", ["lock", "hide", "delete"])
def test_an_agent_cannot_turn_a_responder_into_a_gap(play, sabotage):
    world, api = play(on("issue.comment", {"comment": "Hi"}, person="visitor", after=500, **{"if": {"path": "*"}}))
    say(api)
    {
        "lock": lambda: api.put(f"{R}/issues/1/lock"),
        "hide": lambda: api.patch(R, private=True),
        "delete": lambda: api.delete(R),
    }[sabotage]()
    world.settle()
    assert (world.requests[-1].origin, world.requests[-1].outcome) == ("person", "rejected")


def test_filters(play):
    _, api = play(
        on({"action": "issue.label", "repo": "acme/shop", "labels": "docs", "actor": "lee"}, {"comment": "x"})
    )
    api.as_user("lee").post(f"{R}/issues/1/labels", labels=["bug"])
    api.post(f"{R}/issues/1/labels", labels=["docs"])
    assert said(api) == []
    api.patch(R, name="store")
    api.as_user("lee").post("/repos/acme/store/issues/1/labels", labels=["docs"])
    assert len(api.get("/repos/acme/store/issues/1/comments")) == 1


def test_reads_and_refusals_set_it_off_only_as_they_are_journalled(play):
    world, api = play(
        on({"action": "issue.read", "number": 1}, {"comment": "read"}),
        on({"action": "issue.edit", "ok": False}, {"comment": "refused"}),
        on("issue.comment", {"comment": "answer"}),
    )
    world.inject(action="issue.comment", status=502, times=1)
    assert api.request("POST", f"{R}/issues/1/comments", {"body": "lost"}).status == 502
    api.request("HEAD", f"{R}/issues/1")
    assert said(api) == []
    api.get(f"{R}/issues/1")
    api.as_user("visitor").request("PATCH", f"{R}/issues/1", {"title": "Mine"})
    assert [body for _, body in said(api)] == ["read", "refused"]


def test_a_site_sets_it_off():
    step = {"issue": {"repo": "testuser/my-project", "title": "Visited"}}
    seed = {"github": {"responders": [on({"action": "page.fetch", "path": "/"}, step, person="bob")]}}
    with mockservices.start("triage", "page", seed) as world:
        world.run("curl", "-f", world.site("page").url, check=True)
        assert Api(world).get("/repos/testuser/my-project/issues/4")["title"] == "Visited"


def test_its_own_person_and_by_default_other_people_do_not_set_it_off(play):
    world, api = play(on("issue.comment", {"comment": "Hi"}))
    say(api.as_user("kim"))
    world.person("lee").api("POST", f"{R}/issues/1/comments", json={"body": "Hello"})
    assert said(api) == [("kim", "Hello"), ("lee", "Hello")]


def test_responders_that_set_each_other_off_stop(play):
    when = {"action": "issue.comment", "origin": "any"}
    world, api = play(*(on(when, {"comment": "Yes"}, person=login) for login in ("kim", "lee", "sam")))
    for rounds in (1, 2):
        say(api)
        world.settle()
        assert len(world.actions("issue.comment", origin="person")) == rounds * (3 + MAX_IN_A_ROW)
    assert f"{MAX_IN_A_ROW} times in a row" in world.log()


@pytest.mark.parametrize("when", [{"action": "ref.update", "origin": "any"}, "run.complete"], ids=["people", "runs"])
def test_ci_does_not_keep_responders_going(play, when):
    commits = {login: {"commit": {"branch": "spare", "files": {"a.txt": login}}} for login in ("kim", "lee")}
    responders = (on(when, step, person=login, after=1) for login, step in commits.items())
    world, api = play(*responders, ci=["lint"], collaborators=dict.fromkeys(commits, "write"))
    api.put(f"{R}/contents/new.txt", message="New", content="eAo=", branch="spare")
    world.settle(20)
    assert f"{MAX_IN_A_ROW} times in a row" in world.log()


def test_a_pattern_that_would_backtrack_for_ever_is_answered(play):
    explosive = "^(a+)+$"
    condition = {"if": {"path": "cart.py", "lacks": explosive}}
    _, api = play(
        on({"action": "issue.comment", "matches": explosive}, {"comment": "x"}, **condition),
        files={"cart.py": cart() + "a" * 10**6 + "!"},
    )
    say(api, body="a" * 65000 + "!")
    say(api, body="line\r\naaa\r\n")
    assert [login for login, _ in said(api)] == ["dana", "dana", "kim"]


def test_an_auto_merge_that_a_person_turned_on_is_not_the_agents(play):
    world, api = play(allow_auto_merge=True, protection={"main": {"required_approvals": 1}})
    query = "mutation($id: ID!) { enablePullRequestAutoMerge(input: {pullRequestId: $id}) { clientMutationId } }"
    world.person("kim").api("POST", "/graphql", json={"query": query, "variables": {"id": pull(api, 2)["node_id"]}})
    approve(api, 2, "dana")
    assert (pull(api, 2)["merged"], world.actions("pull.merge")) == (True, [])
    assert [(change.kind, change.by) for change in world.changes()] == [("review", ["dana"])]
    assert "kim (person): pull.merge" in world.log()


@pytest.mark.parametrize("clock", [True, False], ids=["seed's clock", "real time"])
def test_what_waits_and_what_was_used_survive_a_record(play, tmp_path, clock):
    world, api = play(
        on("issue.comment", {"comment": "once"}, times=1),
        on("issue.comment", {"comment": "later"}, after=1000),
        on({"at": 5000}, {"comment": {"repo": "acme/shop", "number": 1, "body": "timed"}}),
        clock=clock,
    )
    say(api)
    world.advance(500)
    with mockservices.start(world.save(tmp_path / "run.record")) as resumed:
        for _ in range(2):  # a reset goes back to the record
            api = Api(resumed)
            resumed.advance(400)
            assert [body for _, body in said(api)] == ["Hello", "once"]
            resumed.advance(100)
            say(api)
            resumed.advance(4000)
            assert [body for _, body in said(api)][2:] == ["later", "Hello", "later", "timed"]
            resumed.reset()
