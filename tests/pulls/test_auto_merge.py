"""Each kind of write that can let a waiting pull request merge."""

import base64

import pytest

from tests.support.pulls import R, approve, ask, cart, mutate, pull, report, shop, tip

SEED = shop(allow_auto_merge=True, collaborators={"visitor": "read"}, protection={"main": {}})
PROTECTION = f"{R}/branches/main/protection"


def protect(api, *, approvals=None, checks=None, strict=False, **switches):
    api.put(
        PROTECTION,
        required_status_checks=None if checks is None else {"strict": strict, "contexts": checks},
        required_pull_request_reviews=None if approvals is None else {"required_approving_review_count": approvals},
        enforce_admins=None,
        restrictions=None,
        **switches,
    )


def write(api, path, text, branch, repo=R):
    old = api.request("GET", f"{repo}/contents/{path}?ref={branch}").json.get("sha")
    content = base64.b64encode(text.encode()).decode()
    api.put(f"{repo}/contents/{path}", message="Edit", content=content, branch=branch, sha=old)


def open_thread(api):
    protect(api, required_conversation_resolution=True)
    return api.post(f"{R}/pulls/2/comments", body="Why?", path="cart.py", line=10, commit_id=tip(api, "round"))["id"]


# Each blocks #2, and returns the write that frees it.


def status(api):
    protect(api, checks=["test"])
    return lambda: report(api, 2)


def new_check_run(api):
    protect(api, checks=["test"])
    return lambda: api.post(f"{R}/check-runs", name="test", head_sha=tip(api, "round"), conclusion="success")


def finished_check_run(api):
    protect(api, checks=["test"])
    run = api.post(f"{R}/check-runs", name="test", head_sha=tip(api, "round"))
    return lambda: api.patch(run["url"], conclusion="success")


def review(api):
    protect(api, approvals=1)
    return lambda: approve(api, 2)


def submitted_review(api):
    protect(api, approvals=1)
    id = api.post(f"{R}/pulls/2/reviews", body="Soon")["id"]
    return lambda: api.post(f"{R}/pulls/2/reviews/{id}/events", event="APPROVE")


def dismissed_review(api):
    protect(api, approvals=0)
    id = api.as_user("kim").post(f"{R}/pulls/2/reviews", event="REQUEST_CHANGES", body="No")["id"]
    return lambda: api.put(f"{R}/pulls/2/reviews/{id}/dismissals", message="Yes")


def resolved_thread(api):
    open_thread(api)
    thread = ask(api, 2, "reviewThreads(first: 1) { nodes { id } }")["reviewThreads"]["nodes"][0]["id"]
    return lambda: mutate(api, "resolveReviewThread", threadId=thread)


def deleted_thread(api):
    id = open_thread(api)
    return lambda: api.delete(f"{R}/pulls/comments/{id}")


def weaker_protection(api):
    protect(api, approvals=1)
    return lambda: protect(api)


def no_protection(api):
    protect(api, approvals=1)
    return lambda: api.delete(PROTECTION)


def approver_given_write(api):
    protect(api, approvals=1)
    approve(api, 2, "visitor")
    return lambda: api.put(f"{R}/collaborators/visitor", permission="push")


def conflict_mended_on_the_head(api):
    write(api, "cart.py", cart(line_10="TEN"), "main")
    return lambda: write(api, "cart.py", cart(line_10="TEN"), "round")


def conflict_mended_on_the_base(api):
    write(api, "cart.py", cart(line_10="TEN"), "main")
    return lambda: write(api, "cart.py", cart(), "main")


def conflict_mended_by_another_merge(api):
    write(api, "cart.py", cart(line_10="TEN"), "main")
    api.post(f"{R}/git/refs", ref="refs/heads/undo", sha=tip(api))
    write(api, "cart.py", cart(), "undo")
    number = api.post(f"{R}/pulls", title="Undo", head="undo", base="main")["number"]
    return lambda: api.put(f"{R}/pulls/{number}/merge")


def updated_branch(api):
    write(api, "news.txt", "1", "main")
    protect(api, checks=[], strict=True)
    return lambda: api.put(f"{R}/pulls/2/update-branch")


TRIGGERS = [
    *(status, new_check_run, finished_check_run, review, submitted_review, dismissed_review, resolved_thread),
    *(deleted_thread, weaker_protection, no_protection, approver_given_write, conflict_mended_on_the_head),
    *(conflict_mended_on_the_base, conflict_mended_by_another_merge, updated_branch),
]


def turn_on(api, number=2):
    mutate(api.as_user("lee"), "enablePullRequestAutoMerge", pullRequestId=pull(api, number)["node_id"])


@pytest.mark.parametrize("trigger", TRIGGERS, ids=lambda trigger: trigger.__name__)
def test_it_merges_in_the_write_that_frees_it(api, world, trigger):
    free = trigger(api)
    turn_on(api)
    assert not pull(api, 2)["merged"]
    free()
    [merge] = world.actions("pull.merge", number=2)
    assert (merge.actor, merge.data["auto"], merge.seq) == ("lee", True, world.requests[-1].seq)
    assert pull(api, 2)["merge_commit_sha"] == tip(api)


def test_a_write_to_the_fork_frees_it(api):
    write(api, "idea.txt", "2\n", "main")
    number = api.as_user("sam").post(f"{R}/pulls", title="Idea", head="sam:idea", base="main")["number"]
    turn_on(api, number)
    write(api, "idea.txt", "2\n", "idea", "/repos/sam/shop")
    assert pull(api, number)["merged"]


def test_turning_it_off_for_the_repository_cancels_it(api):
    free = review(api)
    turn_on(api)
    api.patch(R, allow_auto_merge=False)
    assert pull(api, 2)["auto_merge"] is None
    free()
    assert not pull(api, 2)["merged"]


def test_a_fault_undoes_the_merge_with_its_cause(api, world):
    review(api)
    turn_on(api)
    world.inject(action="pull.review", status=502)
    assert api.request("POST", f"{R}/pulls/2/reviews", {"event": "APPROVE"}).status == 502
    assert (pull(api, 2)["merged"], pull(api, 2)["auto_merge"] is None) == (False, False)
