"""A seed written for version 1 opens in every release."""

import shutil
from pathlib import Path

import jsonschema
import pytest
import yaml
from pydantic import BaseModel

import mockservices
from mockservices.seed import models
from mockservices.seed.loading import resolve
from mockservices.seed.schema import json_schema
from mockservices.seed.sources import builtin_seeds, read_source
from tests.support.clients import Api

FROZEN = Path(__file__).parent / "fixtures" / "version1"


@pytest.fixture
def folder(tmp_path, local_git):
    copy = shutil.copytree(FROZEN, tmp_path / "version1")
    local_git(copy / "history", "init", "-b", "master", files={"OLD.txt": "old\n"})
    return copy


def keys_set(value):
    if isinstance(value, BaseModel):
        yield from ((type(value).__name__, name) for name in value.model_fields_set)
        value = dict(value)
    if isinstance(value, dict | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from keys_set(inner)


def test_the_frozen_seeds_use_every_key():
    """Keys that come later get a frozen file of their own, beside the first."""
    classes = [getattr(models, name) for name in models.__all__ if name.endswith("Spec") and name != "ItemSpec"]
    every = {(model.__name__, name) for model in classes for name in model.model_fields}
    seeds = [models.SeedSpec.model_validate(read_source(path, 1).data) for path in FROZEN.parent.glob("version1*")]
    assert every - set(keys_set(tuple(seeds))) == set()


def test_the_frozen_responders_take_every_step():
    with mockservices.start(FROZEN.with_name("version1-responders.yaml")) as world:
        Api(world).post("/repos/testuser/shop/issues/1/comments", body="hi")
        world.advance(3600)
        assert {request.outcome for request in world.requests} == {"ok"}
        shop = world.github.repo("testuser/shop")
        assert [issue.title for issue in shop.issues] == ["One", "Three", "Four"]
        assert (shop.pull(2).merged_by, shop.file("a.txt"), shop.issue(1).created_at.day) == ("kim", "a", 5)


def test_the_frozen_keys_of_ci_load():
    path = FROZEN.with_name("version1-ci.yaml")
    settings = mockservices.load_seed(path).settings
    assert [rule["name"] for rules in settings.ci_rules.values() for rule in rules] == ["lint", "test", "e2e"]
    assert [head.get("branch") or head["number"] for head in settings.heads_to_run] == [1, "next"]
    jsonschema.validate(as_an_editor_reads(path.read_text()), json_schema())


def test_it_resolves_to_the_same_values(folder):
    spec = resolve(folder).spec
    shop = spec.github.repos[0]
    assert (shop.files_from, spec.sites[0].root) == (folder / "code", folder / "www")
    assert shop.branches["fix/total"].files == {"cart.py": "total = 2\n", "old.py": None}
    assert [commit.message for commit in shop.branches["stacked"].all_commits] == ["Add tax", "Lower tax"]
    assert shop.issues[1].created_at.isoformat() == "2026-04-01T00:00:00+00:00"
    assert [reply.json_body for reply in spec.sites[0].routes[2].all_replies] == [None, [1, 2.5, None]]
    assert models.SeedSpec.model_validate(spec.model_dump(mode="json")).model_dump() == spec.model_dump()


def test_it_starts(folder):
    with mockservices.start(folder) as world:
        api = Api(world)
        issue = api.get("/repos/acme/shop/issues/2")
        assert (issue["title"], issue["user"]["login"], issue["milestone"]["number"]) == ("Wrong total", "lee", 2)
        assert api.get("/repos/acme/shop/pulls/6")["merged_by"]["login"] == "dana"
        assert api.get("/repos/acme/shop/pulls/8")["head"]["label"] == "kim:wish"
        assert api.get("/repos/acme/old")["default_branch"] == "master"


def as_an_editor_reads(text):
    class NoDates(yaml.SafeLoader):
        pass

    NoDates.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
    return yaml.load(text, NoDates)


@pytest.mark.parametrize("path", [FROZEN / "seed.yaml", *builtin_seeds().values()], ids=lambda path: path.parent.name)
def test_the_schema_accepts(path):
    jsonschema.validate(as_an_editor_reads(path.read_text()), json_schema())


@pytest.mark.parametrize(
    ("issue", "is_valid"),
    [
        ("{title: 1.10, state: OPEN, labels: bug, assignees: , comments: Seen it, state_reason: Not Planned}", True),
        ("{title: x, lables: [bug]}", False),
        ("{body: no title}", False),
        ("{title: x, state: shut}", False),
    ],
)
def test_the_schema_is_as_tolerant_as_the_loader(issue, is_valid):
    seed = as_an_editor_reads(f"x-notes: 1\ngithub: {{repos: [{{name: a/b, issues: [{issue}]}}]}}")
    assert jsonschema.Draft202012Validator(json_schema()).is_valid(seed) is is_valid
