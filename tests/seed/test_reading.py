"""A seed as people really save or type it gives the same world as a clean one, or a message that names the cause."""

import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mockservices.errors import SeedError
from mockservices.seed.dates import format_moment, parse_moment
from mockservices.seed.loading import resolve
from mockservices.seed.readers import text as limits
from mockservices.seed.readers.yaml_files import parse_yaml
from mockservices.seed.writing import seed_text

CLEAN = """\
github:
  repos:
  - name: a/b
    issues:
    - title: Café ☕ 😀
      body: |
        one
        two
"""
AS_JSON = json.dumps(
    {"github": {"repos": [{"name": "a/b", "issues": [{"title": "Café ☕ 😀", "body": "one\ntwo\n"}]}]}}, indent="\t"
)


def with_issue(lines):
    return "github:\n  repos:\n    name: a/b\n    issues:\n    - " + lines.replace("\n", "\n      ") + "\n"


@pytest.mark.parametrize(("name", "text"), [("seed.yaml", CLEAN), ("seed.json", AS_JSON)])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_endings(saved, name, text, newline, encoding):
    (issue,) = resolve(saved(text.replace("\n", newline).encode(encoding), name)).spec.github.repos[0].issues
    assert (issue.title, issue.body) == ("Café ☕ 😀", "one\ntwo\n")


def test_another_encoding_is_named(saved, refusal):
    message = refusal(saved(with_issue("title: Café").encode("cp1252")))
    assert message == "seed.yaml:5: byte 0xe9 is not valid UTF-8. Save the file as UTF-8."


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        ("title: 1.10", "title", "1.10"),
        ("title: 007", "title", "007"),
        ("title: 2026-04-01", "title", "2026-04-01"),
        ("title: null", "title", "null"),
        ("title: True", "title", "True"),
        ("title: C# is slow  # a comment", "title", "C# is slow"),
        ("title: 'Fixes #1'", "title", "Fixes #1"),
        ("title: x\nlabels: [no, on, 1.0, null, 12:30]", "labels", ("no", "on", "1.0", "null", "12:30")),
        ("title: x\nlabels: good first issue", "labels", ("good first issue",)),
        ("title: x\nlabels:", "labels", ()),
        ("title: x\nlabels: ''", "labels", ()),
        ("title: x\nbody: ~", "body", ""),
        ("title: x\nstate: Closed #done", "state", "closed"),
        ("title: x\nstate: OPEN", "state", "open"),
        ("title: x\nstate: closed\nstate_reason: Not planned", "state_reason", "not_planned"),
        ("title: x\nlocked: Yes", "locked", True),
        ("title: x\nnumber: '#12'", "number", 12),
        ("title: x\nauthor: '@lee'", "author", "lee"),
        ("title: x\nreactions: {+1: lee, THUMBS_DOWN: [kim], eyes: }", "reactions", {"+1": ("lee",), "-1": ("kim",)}),
    ],
)
def test_values_stay_as_typed(saved, typed, key, value):
    found = getattr(resolve(saved(with_issue(typed))).spec.github.repos[0].issues[0], key)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(("typed", "color"), [("000000", "000000"), ("1e3456", "1e3456"), ('"#D73A4A"', "d73a4a")])
def test_colors(saved, typed, color):
    seed = saved(f"github: {{repos: [{{name: a/b, labels: [{{name: x, color: {typed}}}]}}]}}")
    assert resolve(seed).spec.github.repos[0].labels[0].color == color


def test_json_numbers_stay_as_typed_in_text_and_become_numbers_in_json(saved):
    seed = '{"env": {"V": 1.10}, "sites": [{"name": "s", "routes": [{"path": "/", "json": [1.5, "2", 3, true]}]}]}'
    for name in ("seed.json", "seed.yaml"):
        spec = resolve(saved(seed, name)).spec
        assert (spec.env, json.dumps(spec.sites[0].routes[0].json_body)) == ({"V": "1.10"}, '[1.5, "2", 3, true]')


def test_anchors_and_merge_keys(saved):
    seed = saved("""
        x-bug: &bug {labels: [bug], author: lee}
        x-mine: &mine {author: dana, assignees: dana}
        github:
          repos:
            - name: a/b
              issues:
                - {<<: *bug, title: &title One}
                - {<<: [*mine, *bug], title: *title}
                - {author: kim, <<: *bug, title: Three}
        ---
    """)
    issues = resolve(seed).spec.github.repos[0].issues
    assert [(i.title, i.author, i.labels) for i in issues] == [
        ("One", "lee", ("bug",)),
        ("One", "dana", ("bug",)),
        ("Three", "kim", ("bug",)),
    ]


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("2026-04-01", "2026-04-01T00:00:00Z"),
        ("2026-04-01 9:30", "2026-04-01T09:30:00Z"),
        ("2026-04-01T09:30:15.250+02:00", "2026-04-01T07:30:15Z"),
        ("2026-04-01 09:30:00 -0500", "2026-04-01T14:30:00Z"),
        ("2026-04-01 09:30 UTC", "2026-04-01T09:30:00Z"),
        ("2026/4/1", "2026-04-01T00:00:00Z"),
        ("13/04/2026", "2026-04-13T00:00:00Z"),
        ("4/13/2026 12:05 AM", "2026-04-13T00:05:00Z"),
        ("1st April 2026", "2026-04-01T00:00:00Z"),
        ("Apr 1, 2026 at 9:30 pm", "2026-04-01T21:30:00Z"),
        ("Wed, 01 Apr 2026 09:30:00 GMT", "2026-04-01T09:30:00Z"),
    ],
)
def test_dates(typed, moment):
    assert format_moment(parse_moment(typed)) == moment


@pytest.mark.parametrize(
    ("typed", "line", "cause"),
    [
        ("title: x\ncreated_at: 01/02/2026", 6, "Write 2026-01-02 or 2026-02-01"),
        ("title: x\ncreated_at: 13/02/26", 6, "the year has two digits"),
        ("title: x\ncreated_at: 2026-04-01 09:00 CST", 6, "zone names are not unique"),
        ("title: x\ncreated_at: 2026-02-30", 6, "is not a date"),
        ("title: x\ncreated_at: 0001-01-01", 6, "outside the years"),
        ("title: x\ntitle: y", 6, "the key 'title' is repeated"),
        ("title: é😀 Fixes #1", 5, "YAML would cut '#1' from 'title' as a comment"),
        ("title: x\nbody: #1 is the cause", 6, "YAML would cut '#1 is the cause' from 'body'"),
        ("title: x\nbody: The same as\n  #1", 6, "YAML would cut '#1'"),
        ("title: x\ncomments:\n- See #2 too", 7, "YAML would cut '#2 too'"),
        ("title: x\nparent: #1", 6, "YAML would cut '#1' from 'parent'"),
        ("{title: Fixes #1, body: x}", 5, "YAML would cut"),
        ("title: Bug: it crashes", 5, "put text that holds ': ' in quotes"),
        ("title: [Bug] it crashes", 5, "starts with punctuation in quotes"),
        ("title: [Bug]", 5, "If it is text, put it in quotes"),
        ("title: *very* slow", 5, "in quotes"),
        ("title: x\n\tbody: y", 6, "has a tab"),
        ("title:\xa0x\n  body: y", 5, "no-break space"),
        ("title: x\nlabels: bug, ui", 6, "could be one name or several"),
        ("title: \x1b[31m", 5, r"cannot hold the character '\x1b'"),
    ],
)
def test_what_is_ambiguous_is_named(saved, refusal, typed, line, cause):
    lines = refusal(saved(with_issue(typed))).splitlines()
    assert [text for text in lines if text.startswith(f"seed.yaml:{line}: ") and cause in text], lines


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ('{"env": {},\n "env": {}}', "seed.json:2: the key 'env' is repeated (first on line 1)"),
        ('{"env": {\n"A": "[\\"{"},\n "sties": []}', "seed.json:3: sties: unknown key. Did you mean 'sites'?"),
        ('{"env": {},}', "seed.json:1: not valid JSON: remove the comma"),
        ('{"env": {', "seed.json:1: not valid JSON: the file ends in the middle"),
        (
            '{"a": "\\ud83d\\ude00",\n"description": "\\ud83d"}',
            "seed.json:2: the text '\\ud83d' holds half of a surrogate pair",
        ),
        ("[]", "seed.json: is not a seed"),
        ("", "seed.json: is empty"),
    ],
)
def test_json_mistakes(saved, refusal, text, start):
    assert refusal(saved(text, "seed.json")).startswith(start)


def test_a_tag_runs_nothing(saved, refusal):
    assert "takes no tag" in refusal(saved("description: !!python/object/apply:os.mkdir [made]"))
    assert not os.path.exists("made")


@pytest.mark.parametrize(
    "name", ["PATH", "LD_PRELOAD", "PROMPT_COMMAND", "PS1", "GIT_SSH_COMMAND", "GH_HOST", "no_proxy"]
)
def test_a_seed_cannot_set_variables_that_run_code(refusal, name):
    assert f"cannot set {name}" in refusal({"env": {name: "x"}})
    assert f"cannot set {name}" in refusal({"sites": [{"name": "s", "env": name}]})


LIST_BOMB = "x-0: &a0 [x]\n" + "".join(f"x-{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
TEXT_BOMB = f"x-0: &a {'x' * 2**20}\nx-1: [{'*a, ' * 300}]"
DEEP_ALIASES = "x-0: &a0 [x]\n" + "".join(f"x-{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(80))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("seed.yaml", LIST_BOMB, "aliases expand this file past the limit"),
        ("seed.yaml", TEXT_BOMB, "aliases expand this file past the limit"),
        ("seed.yaml", DEEP_ALIASES, "more than 64 levels"),
        ("seed.yaml", "x-a: &a [*a]", "no finished anchor"),
        ("seed.yaml", "x-a: " + "[" * 200_000, "more than 64 levels"),
        ("seed.json", "[" * 200_000, "more than 64 levels"),
        ("seed.json", "[" * 70 + "]" * 70, "more than 64 levels"),
    ],
    ids=lambda value: value[:12],
)
def test_limits(saved, refusal, name, text, cause):
    assert cause in refusal(saved(text, name))


def test_a_file_past_the_size_limit(saved, refusal):
    os.truncate(saved(""), limits.MAX_BYTES + 1)
    assert refusal("seed.yaml") == "seed.yaml: is larger than 256 MiB, which is the limit."


def test_a_dict_that_contains_itself(refusal):
    seed = {}
    seed["github"] = seed
    assert "more than 64 levels" in refusal(seed)


TRICKY = st.text(" \n\r\t#:-'\"\\|>&*!~[]{},?01.enul\x85\u2028\ufeff\x00\x1aé😀") | st.text() | st.just("<<")


@settings(deadline=None, derandomize=True, max_examples=400, database=None)
@given(TRICKY, TRICKY)
def test_what_we_write_reads_back(key, text):
    notes, data = [], {"title": text, "files": {key: text}, "labels": [text]}
    assert (parse_yaml(seed_text(data), notes), notes) == (data, [])


PIECES = ["name", "title", "labels", "comments", "routes", "path", "json", "files", "x", "1", "~", "<<", "&a", "*a"]


@settings(deadline=None, derandomize=True, max_examples=300, database=None, suppress_health_check=list(HealthCheck))
@given(
    st.recursive(
        st.sampled_from(PIECES),
        lambda inner: (
            st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]")
            | st.dictionaries(st.sampled_from(PIECES), inner, max_size=3).map(
                lambda keys: "{" + ", ".join(f"{key} : {value}" for key, value in keys.items()) + "}"
            )
        ),
    )
)
def test_any_mistake_is_a_located_seed_error(saved, value):
    seed = saved(f"github: {{repos: [{{name: a/b, issues: {value}}}, 5]}}\nsites: {value.replace('&a', 'b')}")
    with pytest.raises(SeedError, match=r"seed\.yaml:\d+: "):
        resolve(seed)
