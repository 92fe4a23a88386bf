"""The GraphQL schema, as a world describes it to a client."""

import graphql

import mockservices
from tests.support.clients import Api


def facts():
    with mockservices.start("triage") as world:
        query = graphql.get_introspection_query(descriptions=False, input_value_deprecation=True)
        types = Api(world).graphql(query)["__schema"]["types"]
    for each in types:
        name = each["name"]
        if name.startswith("__"):
            continue
        yield f"{name}: is {each['kind']}"
        yield from (f"{name}: may be {one['name']}" for one in each["enumValues"] or each["possibleTypes"] or [])
        yield from _inputs(name, each["inputFields"] or [])
        for field in each["fields"] or []:
            yield f"{name}.{field['name']}: gives {_spelt(field['type'])}"
            yield from _inputs(f"{name}.{field['name']}", field["args"])


def _inputs(subject, inputs):
    for each in inputs:
        yield f"{subject}: takes {each['name']} as {_spelt(each['type']).removesuffix('!')}"
        if each["defaultValue"] is not None:
            yield f"{subject}: {each['name']} defaults to {each['defaultValue']}"
        elif each["type"]["kind"] == "NON_NULL":
            yield f"{subject}: requires {each['name']}"


def _spelt(type):
    return type["name"] or {"NON_NULL": "{}!", "LIST": "[{}]"}[type["kind"]].format(_spelt(type["ofType"]))
