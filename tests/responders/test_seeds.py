"""Responders as people write them, and the page that tells how."""

import os
import subprocess
import sys

import jsonschema
import pytest
import yaml

import mockservices
from mockservices.seed import responder_models
from mockservices.seed.schema import json_schema
from mockservices.seed.values import Spec
from tests.support.clients import Api
from tests.support.docs import ROOT, blocks

PAGE = "docs/people-and-time.md"
HEAD = """\
github:
  users: [kim]
  orgs: [acme]
  repos: [{name: testuser/shop, issues: [One], pulls: [Two]}]
  responders:
"""
GOOD = {"when": "issue.comment", "as": "kim", "do": "[close]"}


def write(tmp_path, **keys):
    """The changed keys come last, so the last line is the one with the mistake."""
    keys = {key: value for key, value in GOOD.items() if key not in keys} | keys
    path = tmp_path / "seed.yaml"
    path.write_text(HEAD + "    -\n" + "".join(f"      {key}: {value}\n" for key, value in keys.items()))
    return path


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"when": "issue.coment"}, "Did you mean 'issue.comment'"),
        ({"when": "{action: issue.comment, numbr: 1}"}, "Did you mean 'number'"),
        ({"when": "{action: pull.review, state: APPROVED}"}, "never 'APPROVED'"),
        ({"when": "{action: pull.merge, auto: perhaps}"}, "is a bool"),
        ({"when": "{action: git.push, ref: main}"}, "refs/heads/main"),
        ({"when": "{action: issue.close, matches: x}"}, "this action has none"),
        ({"when": "{action: issue.comment, matches: '(a'}"}, "not a pattern: missing \\)"),
        ({"when": "{action: issue.comment, matches: '(?=a)'}"}, "no lookahead"),
        ({"when": "{action: issue.comment, actor: kim}"}, "own person"),
        ({"when": "{action: issue.comment, actor: kimm}"}, "no person 'kimm'"),
        ({"when": "{action: issue.comment, origin: people}"}, "Did you mean 'person'"),
        ({"when": "{action: issue.comment, repo: testuser/shp}"}, "Did you mean 'testuser/shop'"),
        ({"when": "{action: issue.comment, repo: testuser/shop, number: 2}"}, "whose actions are pull"),
        ({"when": "{action: issue.comment, at: 5}"}, "cannot go with `at`"),
        ({"when": "{number: 1}"}, "needs `action` or `at`"),
        ({"as": "kimm"}, "Did you mean 'kim'"),
        ({"as": "acme"}, "no person 'acme'"),
        ({"after": "-1"}, "greater than or equal to 0"),
        ({"if": "{path: a, lacks: '['}"}, "not a pattern"),
        ({"if": "{path: a, maches: b}"}, "Did you mean 'matches'"),
        ({"else": "[close]"}, "needs an `if`"),
        ({"do": "[{coment: Hi}]"}, "Did you mean 'comment'"),
        ({"do": "[shout]"}, "unknown key"),
        ({"do": "[{comment: {boddy: Hi}}]"}, "Did you mean 'body'"),
        ({"do": "[{comment: Hi, close: true}]"}, "must be one step"),
        ({"do": "[{close: false}]"}, "'false' is not"),
        ({"do": "[{comment: ' '}]"}, "has no text"),
        ({"do": "[merge]"}, "needs a pull request"),
        ({"do": "[{assign: nobody}]"}, "no person 'nobody'"),
        ({"do": "[{label: []}]"}, "nothing to `add`"),
        ({"when": "pull.create", "do": "[{review: changes_requested}]"}, "needs a `body`"),
        ({"when": "{at: 5}", "do": "[{issue: Hi}]"}, "needs a `repo`"),
        ({"when": "{at: 5}", "do": "[{close: {repo: testuser/shop}}]"}, "needs the `number`"),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, keys, message):
    path = write(tmp_path, **keys)
    line = len(path.read_text().splitlines())
    with pytest.raises(mockservices.SeedError, match=rf"seed.yaml:{line}: github.responders\[0\].*{message}"):
        mockservices.load_seed(path)


def test_yamls_values_are_read_as_the_actions_keys_need(tmp_path):
    path = write(tmp_path, when="{action: pull.merge, auto: false, method: squash}", do="\n        - comment: 1.10")
    with mockservices.start(path) as world:
        Api(world).put("/repos/testuser/shop/pulls/2/merge", merge_method="squash")
        world.settle()
        assert [comment.body for comment in world.github.repo("testuser/shop").pull(2).comments] == ["1.10"]


def test_the_responders_of_several_seeds_merge(tmp_path):
    other = {"github": {"responders": [{"when": "issue.comment", "as": "kim", "do": {"comment": "Second"}}]}}
    with mockservices.start(write(tmp_path, do="[{comment: First}]"), other) as world:
        Api(world).post("/repos/testuser/shop/issues/1/comments", body="Hi")
        world.settle()
        assert [action.data["body"] for action in world.actions(actor="kim")] == ["First", "Second"]


def test_an_editor_accepts_the_short_forms(tmp_path):
    steps = "[close, {reopen: true}, {label: [a, b]}, {assign: kim}, {merge: squash}, {review: approved}]"
    for text in (blocks(PAGE, "yaml")[0], write(tmp_path, do=steps).read_text()):
        seed = yaml.safe_load(text)
        jsonschema.validate({"github": seed["github"]}, json_schema())


def test_the_page_names_every_key():
    models = [each for each in vars(responder_models).values() if isinstance(each, type) and issubclass(each, Spec)]
    keys = {field.alias or name for model in models for name, field in model.model_fields.items()}
    assert [key for key in keys if f"`{key}`" not in (ROOT / PAGE).read_text()] == []


def test_the_pages_examples_run(gh_program, tmp_path):
    (tmp_path / "task.yaml").write_text(blocks(PAGE, "yaml")[0])
    folders = [os.path.dirname(gh_program.path), os.path.dirname(sys.executable), os.environ["PATH"]]
    options = {"env": {**os.environ, "PATH": os.pathsep.join(folders)}, "cwd": tmp_path, "text": True}
    [script], [program] = blocks(PAGE, "sh"), blocks(PAGE, "python")
    printed = subprocess.check_output(["sh", "-ec", script], **options)
    for shown in ("2.3.1, on Firefox", "CHANGES_REQUESTED", "\nHotfix\n", "kim (person)"):
        assert shown in printed
    subprocess.run([sys.executable, "-c", program], check=True, **options)
