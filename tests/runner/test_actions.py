"""Composite and Node actions, the stand-ins, and what is unsupported."""

import io
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

import mockservices
from tests.support.sandbox import needs_bubblewrap

pytestmark = needs_bubblewrap
needs_node = pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="Node is not installed")

GREET = """
inputs:
  who: {default: "${{ github.repository }}"}
outputs:
  text: {value: "${{ steps.say.outputs.text }}"}
runs:
  using: composite
  steps:
    - {id: say, shell: bash, run: 'echo "text=$(cat $GITHUB_ACTION_PATH/word) ${{ inputs.who }}" >> $GITHUB_OUTPUT'}
    - {if: "inputs.who == 'nobody'", shell: bash, run: exit 1}
"""
COUNTER = {
    "action.yml": "inputs: {start at: {default: 1}}\nruns: {using: node20, pre: pre.js, main: main.js, post: post.js}",
    "pre.js": "require('fs').appendFileSync(process.env.GITHUB_STATE, 'seen=pre\\n')",
    "main.js": "const e = process.env; console.log(`::save-state name=seen::${e.STATE_seen} ${e.INPUT_START_AT}`)",
    "post.js": "console.log('post saw', process.env.STATE_seen)",
}


def test_composite_actions_from_the_workspace_and_from_another_repository(shop):
    steps = """
        - uses: actions/checkout@v4
        - {id: local, uses: ./greet}
        - {id: remote, uses: lee/tools/greet@main, with: {who: you}}
        - run: echo ${{ steps.local.outputs.text }}, ${{ steps.remote.outputs.text }}
        - {name: fails inside, uses: ./greet, with: {who: nobody}}
    """
    tools = {"name": "lee/tools", "files": {"greet/action.yml": GREET, "greet/word": "Hi"}}
    ci = shop(steps, {"greet/action.yml": GREET, "greet/word": "Hello"}, [tools])
    assert "Hello dana/shop, Hi you" in ci.run().log.splitlines()
    assert [name for name, result in ci.steps() if result != "success"] == ["fails inside"]
    assert not ci.world.gaps


@needs_node
def test_a_node_action_has_its_pre_and_its_post_even_after_a_failure(shop):
    steps = "[{name: count, uses: lee/counter@main, with: {start at: 5}}, {run: exit 1}]"
    ci = shop(steps, others=[{"name": "lee/counter", "files": COUNTER}])
    assert "post saw pre 5" in ci.run().log.splitlines()
    assert [name for name, _ in ci.steps()[1:-1]] == ["Pre count", "count", "Run exit 1", "Post count"]


@pytest.mark.parametrize(
    ("step", "named"),
    [
        ("uses: codecov/codecov-action@v4", "codecov/codecov-action@v4"),
        ("uses: 'docker://alpine'", "Docker action"),
        ("run: PATH=/nowhere; sudo apt-get update", "`sudo`"),
        ("uses: ./docker", "Docker action"),
        ("uses: ./wrapper", "some/thing@v1"),
        ("uses: actions/checkout@v4, with: {lfs: true}", "lfs: true"),
        ("uses: actions/setup-node@v4, with: {registry-url: x}", "registry-url"),
        ("uses: actions/github-script@v7, with: {script: x}", "NODE_PATH"),
    ],
)
def test_what_is_unsupported_never_passes(shop, monkeypatch, step, named):
    monkeypatch.delenv("NODE_PATH", raising=False)
    files = {
        "docker/action.yml": "runs: {using: docker, image: Dockerfile}",
        "wrapper/action.yml": "runs: {using: composite, steps: [{uses: some/thing@v1, continue-on-error: true}]}",
    }
    steps = f"[{{uses: actions/checkout@v4}}, {{{step}, continue-on-error: true}}]"
    ci = shop(f"test: {{continue-on-error: true, steps: {steps}}}", files)
    job = ci.run()
    [gap] = ci.world.gaps
    assert (job.conclusion, ci.last.conclusion, gap.outcome) == ("failure", "failure", "unsupported")
    assert named in gap.detail
    assert f"##[error]{gap.detail}" in job.log


@pytest.mark.parametrize("uses", ["./missing", "./broken", "./loop", "dana/shop@no-such-ref"])
def test_a_wrong_action_is_the_workflows_mistake(shop, uses):
    files = {"broken/action.yml": "runs: [", "loop/action.yml": "runs: {using: composite, steps: [{uses: ./loop}]}"}
    ci = shop(f"[{{uses: actions/checkout@v4}}, {{uses: {uses}}}]", files)
    job = ci.run()
    assert job.conclusion == "failure"
    assert "runner ended" not in job.log
    assert not ci.world.gaps


def test_checkouts(shop):
    steps = """
        - uses: actions/checkout@v4
        - run: echo plain $(git branch --show-current) $(git rev-parse HEAD --is-shallow-repository)
        - {uses: actions/checkout@v4, with: {ref: next, fetch-depth: 0, persist-credentials: false}}
        - run: echo next $(cat docs/new) $(git rev-list --count origin/main..HEAD) $(grep -c AUTH .git/config)
        - {uses: actions/checkout@v4, with: {repository: lee/tools, path: tools, sparse-checkout: a}}
        - run: echo other $(ls tools)
    """
    tools = {"name": "lee/tools", "files": {"a/file": "", "b/file": ""}}
    ci = shop(steps, others=[tools], private=True, branches={"next": {"files": {"docs/new": "news"}}})
    assert {"next news 1 0", "other a"} <= set(lines := ci.passes())
    assert f"plain main {ci.last.head_sha} true" in lines


def test_gh_and_git_work_with_the_jobs_token(shop, gh_program, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(gh_program.path), prepend=os.pathsep)
    ci = shop("""
        test:
          permissions: {contents: write, issues: write}
          steps:
            - uses: actions/checkout@v4
            - run: git -c user.name=CI -c user.email=ci@example.com commit --allow-empty -m Built && git push
            - run: gh issue create --title Built --body Done
              env: {GH_TOKEN: "${{ github.token }}"}
    """)
    ci.passes()
    assert ci.api.get("/repos/dana/shop/commits/main")["commit"]["message"] == "Built"
    [created] = ci.world.actions("issue.create")
    assert (created.actor, created.origin) == ("github-actions[bot]", "workflow")


def test_artifacts_go_from_job_to_job_and_from_run_to_run(shop):
    ci = shop("""
        build:
          steps:
            - run: mkdir -p out/deep; echo $GITHUB_RUN_NUMBER | tee out/deep/a out/b.tmp out/.hidden
            - {uses: actions/upload-artifact@v4, with: {name: built, path: "out\\n!out/*.tmp"}}
            - {id: twice, uses: actions/upload-artifact@v4, with: {name: built, path: out}, continue-on-error: true}
            - run: test ${{ steps.twice.outcome }} = failure
        use:
          needs: build
          permissions: {actions: read}
          steps:
            - {uses: actions/download-artifact@v4, with: {name: built, path: one}}
            - {uses: actions/download-artifact@v4, with: {path: all}}
            - {uses: actions/download-artifact@v5, with: {path: v5}}
            - uses: actions/download-artifact@v4
              with: {name: built, path: rest, github-token: "${{ github.token }}", run-id: "${{ github.run_id }}"}
            - run: echo $(find . -type f | sort)
    """)
    assert "./all/built/deep/a ./one/deep/a ./rest/deep/a ./v5/deep/a" in ci.passes()
    [artifact] = ci.api.get(f"/repos/dana/shop/actions/runs/{ci.last.id}/artifacts")["artifacts"]
    content = ci.world.run("curl", "-sL", "-H", f"Authorization: token {ci.world.env['GH_TOKEN']}",
                           artifact["archive_download_url"], proxy=True, text=False).stdout  # fmt: skip
    assert zipfile.ZipFile(io.BytesIO(content)).read("deep/a") == b"1\n"


def test_a_cache_is_saved_at_the_end_and_restored_by_its_key_or_a_prefix(shop):
    ci = shop("""
        - uses: actions/checkout@v4
        - {id: same, uses: actions/cache@v4, with: {path: ~/tools, key: "tools-${{ hashFiles('**/*.md') }}"}}
        - {id: near, uses: actions/cache/restore@v4, with: {path: notes, key: notes-x, restore-keys: notes-}}
        - run: |
            found=$(cat ~/tools/a notes | xargs)
            echo "saw ${{ steps.same.outputs.cache-hit }}/${{ steps.near.outputs.cache-hit }}/$found"
            mkdir -p ~/tools; echo tool > ~/tools/a; echo note > notes
        - {uses: actions/cache/save@v4, with: {path: notes, key: "notes-${{ github.run_number }}"}}
    """)
    assert "saw //" in ci.passes()
    assert "saw true/false/tool note" in ci.passes()
    keys = sorted(each["key"] for each in ci.api.get("/repos/dana/shop/actions/caches")["actions_caches"])
    assert [*keys[:2], len(keys[2])] == ["notes-1", "notes-2", len("tools-") + 64]


@needs_node
def test_setting_up_a_language_says_which_version_is_used(shop, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    version = ".".join(map(str, sys.version_info[:3]))
    steps = """
        - uses: actions/checkout@v4
        - {uses: actions/setup-python@v5, with: {cache: pip, allow-prereleases: true}}
        - run: |
            mkdir -p wheel/added-1.dist-info; cd wheel; echo 'print("installed")' > added.py; cd added-1.dist-info
            printf 'Metadata-Version: 2.1\\nName: added\\nVersion: 1\\n' > METADATA; touch RECORD
            printf 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n' > WHEEL; cd ..
            python -m zipfile -c ../added-1-py3-none-any.whl *; cd ..; pip install --no-index *.whl
            echo 'import added' > test_it.py; echo 'def test(): pass' >> test_it.py; pytest -qs -p no:mockservices
        - run: python -m pip install --upgrade pip
        - {id: node, uses: actions/setup-node@v4, with: {node-version: 4, check-latest: true}}
        - run: test $(node --version) = ${{ steps.node.outputs.node-version }}
    """
    log = shop(steps, {".python-version": version, "requirements.txt": "pytest"}).passes()
    assert {f"Using the installed Python {version}", "installed"} <= set(log)
    assert not any("Retrying" in line for line in log)
    assert any(line.startswith("##[warning]Node 4 is not installed. Using the installed ") for line in log)


@pytest.fixture
def toolkit(monkeypatch):
    packages = Path(os.environ.get("MOCKSERVICES_TOOLS", ".tools"), "node/node_modules").absolute()
    if not (packages / "@actions/github").exists() and not os.environ.get("CI"):
        pytest.skip("scripts/test installs the packages")
    monkeypatch.setenv("NODE_PATH", str(packages))


@needs_node
@pytest.mark.parametrize(("retries", "conclusion"), [(0, "failure"), (1, "success")])
def test_github_script_tries_again_if_asked(shop, toolkit, retries, conclusion):
    given = f"{{retries: {retries}, script: 'await github.rest.repos.get(context.repo)'}}"
    seed = shop.seed(f"[{{uses: actions/github-script@v7, with: {given}}}]")
    with mockservices.start(seed | {"faults": [{"path": "/repos/dana/shop", "status": 502, "times": 1}]}) as world:
        assert shop.of(world).run().conclusion == conclusion


@needs_node
def test_github_script(shop, toolkit):
    ci = shop("""
        test:
          permissions: {issues: write}
          steps:
            - id: made
              uses: actions/github-script@v7
              with:
                script: |
                  const title = require('path').basename('a/From a script')
                  return (await github.rest.issues.create({...context.repo, title})).data.number
            - run: echo made ${{ steps.made.outputs.result }}
            - {uses: actions/github-script@v7, with: {script: "throw new Error('no')"}}
    """)
    job = ci.run()
    assert {"made 1", "##[error]Unhandled error: Error: no"} <= set(job.log.splitlines())
    assert job.conclusion == "failure"
    assert ci.world.github.repo("dana/shop").issue(1).title == "From a script"
