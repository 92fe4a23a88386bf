"""Reading workflow files: YAML, mistakes, filters, matrices and inputs."""

import random
from contextlib import suppress

import pytest

from mockservices.github.workflows import documents, globs, inputs, matrix, triggers
from mockservices.github.workflows.action import parse_action
from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.expressions import Budget
from mockservices.github.workflows.workflow import parse_workflow
from tests.support.workflows import text_of

LAUGHS = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))


def parsed(text):
    return parse_workflow(text_of(text).encode())


def test_scalars_are_those_of_yaml_1_2():
    text = b"on: [yes, off, 3.10, '3.10', 010, 0o10, 0x10, 1_0, 1:30, 2026-01-01, ~, TRUE, !!str 1, &a [1], *a]"
    expected = ["yes", "off", 3.1, "3.10", 10, 8, 16, "1_0", "1:30", "2026-01-01", None, True, "1", [1], [1]]
    assert documents.load(text).value == {"on": expected}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("on: [push", "error in your yaml syntax"),
        ("on: push\non: push", "(Line: 2, Col: 1): 'on' is already defined"),
        ("on: !!python/object/apply:os.getcwd []", "Unexpected tag"),
        ("on: &self [*self]", "Unknown anchor"),
        ("on: push\nname: \x01", "a character is not allowed"),
        pytest.param(LAUGHS, "more than 20,000 values", id="aliases"),
        pytest.param("on: " + "[" * 100 + "]" * 100, "nested more than 32 deep", id="depth"),
        pytest.param("#" * 300_000, "larger than 256 KiB", id="size"),
        ("name: x", "Required property is missing: on"),
        ("on: pushed", "Unexpected value 'pushed'"),
        ("on: {push: {tags: [a], tags-ignore: [b]}}", "only define one of `tags` and `tags-ignore`"),
        ("on: {push: {branches: ['+a']}}", "The pattern '+a' is invalid"),
        ("on: {schedule: [{cron: '61 * * * *'}]}", "Invalid cron expression"),
        ("on: {schedule: [{cron: '0 0 * * * *'}]}", "Invalid cron expression"),
        ("on: {schedule: [{cron: '0 0 * * *', timezone: ../x}]}", "Invalid timezone"),
        ("on: push\npermissions: {content: read}", "Unexpected value 'content'"),
        ("on: push\njobs: {}", "from 1 to 256 jobs"),
        ("on: push\njobs: {a: {steps: [{run: x}]}}", "Required property is missing: runs-on"),
        ("on: push\njobs: {a/b: {STEPS}}", "The identifier 'a/b' is invalid"),
        ("on: push\njobs: {a: {needs: b, STEPS}}", "depends on unknown job 'b'"),
        ("on: push\njobs: {a: {needs: b, STEPS}, b: {needs: a, STEPS}}", "creates a cycle"),
        ("on: push\njobs: {a: &a {STEPS}, b: {<<: *a}}", "Unexpected value '<<'"),
        ("on: push\njobs: {a: {if: secrets.A, STEPS}}", "Unrecognized named-value: 'secrets'"),
        ("on: push\njobs: {a: {if: hashFiles('a'), STEPS}}", "Unrecognized function: 'hashfiles'"),
        ("on: push\njobs: {a: {runs-on: x, steps: [{name: y}]}}", "must define a `uses` or `run`"),
        ("on: push\njobs: {a: {runs-on: x, steps: [{run: y, uses: a/b@c}]}}", "Unexpected value 'uses'"),
        ("on: push\njobs: {a: {runs-on: x, steps: [{uses: a/b}]}}", "Expected format {org}/{repo}[/path]@ref"),
        ("on: push\njobs: {a: {runs-on: x, steps: [{run: '${{ 1'}]}}", "The expression is not closed"),
        ("on: push\njobs: {a: {runs-on: x, steps: [{id: a, run: x}, {id: A, run: x}]}}", "more than once"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(Invalid) as raised:
        parsed(text)
    assert message in str(raised.value)


def test_damage_to_a_file_is_only_ever_invalid():
    whole = text_of("""
        on:
          push: {branches: [main, '!a'], paths: ['**.py']}
          schedule: [{cron: '*/5 1-3 * JAN MON', timezone: UTC}]
          workflow_dispatch: {inputs: {a: {type: choice, options: [b]}}}
          workflow_call: {inputs: {a: {type: string}}, outputs: {b: {value: c}}}
        concurrency: {group: "${{ github.ref }}"}
        jobs:
          a: {strategy: {matrix: {x: [1], include: [{y: 2}]}}, environment: {name: e}, STEPS}
          b: {needs: [a], if: always(), uses: ./x, with: {a: 1}, secrets: inherit}
    """).split(" ")
    pieces = [
        "[]",
        "{}",
        "[[]],",
        "{a: b},",
        "null,",
        "1,",
        "'',",
        "'${{ 1 }}',",
        "&a",
        "*a",
        "?",
        "-",
        "\n",
        "0/0",
        "",
    ]
    draw, valid = random.Random(1), 0
    for _ in range(1500):
        words = list(whole)
        words[draw.randrange(len(words))] = draw.choice(pieces + whole)
        with suppress(Invalid):
            valid += bool(parse_workflow(" ".join(words).encode()).jobs)
    assert 50 < valid < 1000


@pytest.mark.parametrize(
    ("patterns", "selected", "others"),
    [
        ("feature/*", "feature/a", "feature/a/b Feature/a"),
        ("feature/**", "feature/a/b", "feature"),
        ("v[12].[0-9]+.0", "v1.10.0 v2.0.0", "v3.1.0 v1..0 v1x1.0"),
        ("*.jsx?", "a.js a.jsx", "a.jsy src/a.js"),
        ("**.js", "a.js src/b/a.js", "a.jsx"),
        ("docs/**/*.md", "docs/a.md docs/b/c/a.md", "a.md"),
        ("**/README.md", "README.md a/README.md", "aREADME.md"),
        ("*.md !README.md README*", "a.md README.md README.doc", "a/b.md"),
        ("*.md !README.md", "größe.md", "README.md"),
        (r"a\+(b)", "a+(b)", "aab"),
        ("**a" * 200 + "b", "a" * 200 + "b", "a" * 4000),
    ],
    ids=lambda text: text[:20],
)
def test_globs(patterns, selected, others):
    names = [*selected.split(), *others.split()]
    assert [name for name in names if globs.selects(patterns.split(), name)] == selected.split()


def test_a_release_matches_by_type_and_ignores_filters_that_it_lacks():
    on = parsed("on: {release: {types: [published], branches: [main]}}").triggers
    assert triggers.is_set_off(on, "release", action="published", ref="refs/tags/v1")
    assert not triggers.is_set_off(on, "release", action="created")


def test_include_extends_what_fits_and_adds_the_rest():
    written = {
        "os": ["linux", "mac"],
        "node": [{"v": 18, "lts": True}, {"v": 20}],
        "exclude": [{"os": "mac", "node": {"v": 18}}],
        "include": [{"tier": 2}, {"os": "linux", "tier": 1}, {"os": "bsd"}, {"os": "bsd", "tier": 3}],
    }
    found = matrix.combinations(written, Budget())
    assert [(matrix.label(written, each), each.get("tier")) for each in found] == [
        (" (linux, 18, true)", 1),
        (" (linux, 20)", 1),
        (" (mac, 20)", 2),
        (" (bsd)", None),
        (" (bsd, 3)", 3),
    ]


@pytest.mark.parametrize(
    "written", [{"a": [1] * 257}, dict.fromkeys("abcdefghij", [1] * 100), {"a": [1], "exclude": [{"b": 1}]}, {}]
)
def test_a_matrix_that_is_too_large_or_wrong(written):
    with pytest.raises(Invalid):
        matrix.combinations(written, Budget())


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "Required input 'to' not provided"),
        ({"to": "asia"}, "not in the list of allowed values"),
        ({"to": "eu", "x": "1"}, "Unexpected inputs provided"),
        ({"to": "eu", "n": "many"}, "is not a number"),
    ],
)
def test_bad_inputs_of_a_dispatch(given, message):
    declared = "{to: {type: choice, options: [eu], required: true}, n: {type: number}}"
    with pytest.raises(Invalid, match=message):
        inputs.dispatch_inputs(parsed(f"on: {{workflow_dispatch: {{inputs: {declared}}}}}"), given)


def test_an_action():
    action = parse_action(b"inputs: {n: {default: 3}}\nruns: {using: Node20, main: a.js}")
    assert action == {"inputs": {"n": {"default": "3"}}, "outputs": {}, "runs": {"using": "node20", "main": "a.js"}}
    with pytest.raises(Invalid, match="Required property is missing: shell"):
        parse_action(b"runs: {using: composite, steps: [{run: make}]}")
