"""A few small trees that repeat each other can hold more files than any request could walk."""

from tests.support.clients import Git
from tests.support.pulls import R, shop, tip

SEED = shop()
REFUSAL = "at most 500,000 files and folders"


def test_a_push_is_refused(world, api, tmp_path):
    git = Git(world, tmp_path)
    git("clone", "https://github.com/acme/shop", ".")
    tree, before = git("rev-parse", "HEAD^{tree}").strip(), tip(api)
    for _ in range(9):
        tree = git("mktree", input="".join(f"040000 tree {tree}\t{name}\n" for name in range(10))).strip()
    commit = git("commit-tree", "-p", "HEAD", "-m", "Grow", tree).strip()
    assert REFUSAL in git.fails("push", "origin", f"{commit}:main")
    assert tip(api) == before
    assert api.request("GET", f"{R}/git/trees/{tree}").status == 404


def test_the_api_refuses_one_too(api):
    def hundred_of(tree):
        entries = [{"path": str(name), "mode": "040000", "type": "tree", "sha": tree} for name in range(100)]
        return api.request("POST", f"{R}/git/trees", {"tree": entries})

    tree = api.get(f"{R}/commits/main")["commit"]["tree"]["sha"]
    answer = hundred_of(hundred_of(hundred_of(tree).json["sha"]).json["sha"])
    assert (answer.status, REFUSAL in answer.text) == (422, True)
