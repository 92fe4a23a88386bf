"""Whatever a client sends, to any route or field, it is never our crash, and a refusal changes nothing.

The cases come from a seeded generator, so a failure repeats. Most are well-formed but for one or two values, because
input that is wrong all over is refused before it reaches anything interesting.
"""

import json
import random
from urllib.parse import quote, urlencode

import graphql
import pytest

from mockservices.github import names
from mockservices.github.graphql.schema import schema
from mockservices.github.rest import dispatch  # noqa: F401 - registers the routes
from mockservices.github.rest.registry import ROUTES
from tests.reliability.busy_world import SEED, Known  # noqa: F401 - the `seed` fixture reads SEED

pytestmark = pytest.mark.gaps

ODD_TEXT = [
    "", " ", "-1", "0", "9" * 30, "1e9", "²", "null",
    "..", "../..", "a/../b", ".git", ".git/config", "/", "//", "a//b",
    "-x", "--upload-pack=x", "\x00", "a\x00b", "\n", "a\r\nb: c", "é😀", "%", "%zz", "*", "HEAD", "main^",
    "main~99", "@{",
    "refs/heads/", "refs/heads/main/x", "a:b", "a...b", "...", "0" * 40, "f" * 40, "(", '"', "<>", "x" * 300,
    "2026-13-45", "0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00", "1969-01-01T00:00:00Z",
]  # fmt: skip
ODD_JSON = [
    *ODD_TEXT, None, True, -1, 0, 2**31, 2**63, 1.5, "x" * 70_000, [], [None], [[]], [1], [""], ["\x00"], [{}],
    [{"name": 1}], [{"path": 1, "body": []}], {}, {"name": None}, {"name": "<", "email": "\n", "date": "x"},
]  # fmt: skip
ODD_BODIES = [b"{", b"[]", b"[[]]", b"null", b"1", b'"x"', b"\xff\xfe", b'{"a":"\\ud800"}', b"[" * 5000 + b"]" * 5000]


def assert_harmless(world, seen, case):
    """The last request was no crash, and changed nothing if it was refused."""
    [line] = map(json.loads, world._live.episode.journal.read(seen).splitlines())
    assert line["outcome"] != "error", f"{str(case)[:600]}\n{line.get('traceback')}"
    assert line["status"] < 500 or line["outcome"] == "unsupported", case
    assert line["outcome"] == "ok" or not line.get("changes"), case
    return line


def send(api, world, method, path, body, headers=None):
    seen = len(world._live.episode.journal.read())
    api.request(method, path, body, headers)
    line = assert_harmless(world, seen, (method, path, body))
    if line.get("changes") or line["seq"] > 20:
        world.reset()
    return line


@pytest.mark.parametrize("route", sorted(ROUTES), ids=" ".join)
def test_every_route(api, world, seed, route):
    method, template = route
    chance, known = random.Random(f"{method} {template}"), Known(seed)
    documented = sorted(name for name in names.rest_routes().get(route, ()) if not name.endswith("*"))
    in_path = [part.strip("{}") for part in template.split("/") if part.startswith("{")]
    for case in range(40 + 12 * len(documented)):
        values = {name: known.for_rest(template, name, chance) for name in in_path}
        given = {name: known.for_rest(template, name, chance) for name in documented if known.is_usual(name, chance)}
        for name in chance.choices(in_path[2:] + documented * 2 or in_path or ["?x"], k=chance.randint(1, 2)):
            is_text = name in values or name.startswith("?")
            (values if name in values else given)[name] = chance.choice(ODD_TEXT if is_text else ODD_JSON)
        path = "/".join(
            quote(str(values[part.strip("{}")]), safe="") if part.startswith("{") else part
            for part in template.split("/")
        )
        query = urlencode({name[1:]: value for name, value in given.items() if name.startswith("?")})
        body = {name: value for name, value in given.items() if not name.startswith("?")}
        content = None if method == "GET" else ODD_BODIES[case] if case < len(ODD_BODIES) else body
        accept = f"application/vnd.github.{chance.choice(['v3', 'v3', 'raw', 'diff', 'patch', 'full', 'object'])}"
        caller = chance.choice([api] * 6 + [api.as_user("lee"), api.as_user("stranger"), api.anonymous])
        send(caller, world, method, f"{path}?{query}", content, {"Accept": accept})


def value_for(kind, name, known, chance):
    if graphql.is_non_null_type(kind):
        kind = kind.of_type
    elif chance.random() < 0.1:
        return None
    if graphql.is_list_type(kind):
        return [value_for(kind.of_type, name, known, chance) for _ in range(chance.randint(0, 2))]
    if graphql.is_input_object_type(kind):
        return values_for(kind.fields, known, chance)
    if graphql.is_enum_type(kind):
        return chance.choice(sorted(kind.values))
    if kind.name == "Boolean":
        return chance.random() < 0.5
    if kind.name == "Int":
        return chance.choice([1, 1, 1, 2, 3, 4, 0, -1, 101, 2**31 - 1])
    return chance.choice(ODD_TEXT) if chance.random() < 0.2 else known.for_graphql(kind.name, name, chance)


def values_for(members, known, chance):
    return {
        name: value_for(member.type, name, known, chance)
        for name, member in members.items()
        if graphql.is_non_null_type(member.type) or name == "first" or chance.random() < (0.3, 0.05)[name in PAGING]
    }


PAGING = ("last", "after", "before")


class Query:
    """A random query that fits the schema."""

    def __init__(self, known, chance):
        self.known, self.chance, self.declared, self.variables = known, chance, [], {}

    def field(self, name, field, depth, fixed=None):
        arguments = []
        for argument, value in (fixed or values_for(field.args, self.known, self.chance)).items():
            variable = f"v{len(self.variables)}"
            self.variables[variable] = value
            self.declared.append(f"${variable}:{field.args[argument].type}")
            arguments.append(f"{argument}:${variable}")
        selections = self.selections(graphql.get_named_type(field.type), depth)
        return f"f{self.chance.getrandbits(30)}:{name}" + (f"({','.join(arguments)})" if arguments else "") + selections

    def selections(self, kind, depth):
        if graphql.is_leaf_type(kind):
            return ""
        if graphql.is_abstract_type(kind):
            possible = schema().get_possible_types(kind)
            chosen = self.chance.sample(possible, min(len(possible), 4))
            return "{__typename " + " ".join(f"...on {each}{self.selections(each, depth)}" for each in chosen) + "}"
        fields = [
            (name, field)
            for name, field in kind.fields.items()
            if depth > 0 or graphql.is_leaf_type(graphql.get_named_type(field.type))
        ]
        chosen = self.chance.sample(fields, min(len(fields), 3))
        return "{__typename " + " ".join(self.field(name, field, depth - 1) for name, field in chosen) + "}"

    def body(self, operation, selections):
        declared = f"({','.join(self.declared)})" if self.declared else ""
        return {"query": f"{operation}{declared}{{{selections}}}", "variables": self.variables}


@pytest.mark.parametrize("name", sorted(schema().mutation_type.fields))
def test_every_mutation(api, world, seed, name):
    chance, known = random.Random(name), Known(seed)
    for _ in range(60):
        query = Query(known, chance)
        body = query.body("mutation", query.field(name, schema().mutation_type.fields[name], depth=1))
        seen = len(world._live.episode.journal.read())
        caller = chance.choice([api] * 4 + [api.as_user("lee"), api.as_user("stranger")])
        answer = caller.request("POST", "/graphql", body).json
        [line] = map(json.loads, world._live.episode.journal.read(seen).splitlines())
        assert line["outcome"] != "error", f"{body}\n{line.get('traceback')}"
        if not any(action["ok"] for action in line["actions"]):
            # A mutation that asks for nothing succeeds, and only takes its second.
            allowed = set() if "errors" in answer else {"counters"}
            assert {table for table, _, _ in line.get("changes", ())} <= allowed, body
        world.reset()


@pytest.mark.parametrize("name", sorted(schema().query_type.fields))
def test_every_query_root(api, world, seed, name):
    chance, known = random.Random(name), Known(seed)
    for _ in range(60):
        query = Query(known, chance)
        send(
            api, world, "POST", "/graphql", query.body("query", query.field(name, schema().query_type.fields[name], 3))
        )


def test_every_field_of_every_node(api, world, seed):
    chance, known = random.Random(0), Known(seed)
    for id in known.node_ids:
        kind = schema().type_map[api.graphql("query($id:ID!){node(id:$id){__typename}}", id=id)["node"]["__typename"]]
        for name, field in kind.fields.items():
            query = Query(known, chance)
            selections = f'node(id:"{id}"){{...on {kind}{{{query.field(name, field, 2)}}}}}'
            send(api, world, "POST", "/graphql", query.body("query", selections))


@pytest.mark.parametrize(
    "body",
    [
        *ODD_BODIES,
        *({"query": value} for value in ODD_JSON),
        *({"query": "{viewer{login}} {viewer{id}}", "operationName": value} for value in (None, 1, [1], {"a": 1}, "x")),
        *({"query": "query($n:Int!){viewer{repositories(first:$n){totalCount}}}", "variables": v} for v in ODD_JSON),
        {"query": "{...a} fragment a on Query{...a}"},
        {"query": "subscription{viewer{login}}"},
        {"query": "type A{a:Int}"},
        {"query": '{repository(owner:"\\ud800",name:""){id}}'},
        {"query": "{viewer{repositories(first:%s){totalCount}}}" % ("9" * 5000)},
    ],
    ids=lambda body: ascii(body)[:50],
)
def test_a_malformed_graphql_request_is_rejected(api, world, body):
    assert send(api, world, "POST", "/graphql", body)["outcome"] == "rejected"
