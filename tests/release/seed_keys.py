"""The built-in seeds, and each key of a seed by its path, since the names of the schema's definitions may change."""

import json

from tests.release.commands import output_of


def facts():
    yield from (f"{each['name']}: is built in" for each in json.loads(output_of("seed", "list", "--json")))
    schema = json.loads(output_of("seed", "schema"))
    for path, fact in _walk("$", schema, schema["$defs"], ()):
        yield f"{path}: {fact}"


def _walk(path, schema, definitions, within):
    if (name := schema.get("$ref", "").rpartition("/")[2]) and name not in within:
        yield from _walk(path, definitions[name], definitions, (*within, name))
    types = schema.get("type", [])
    types = {types} if isinstance(types, str) else set(types)
    implied = {"null", "number", "boolean"} if "string" in types else {"null"}  # text may be spelt in any of these ways
    yield from ((path, f"may be {each}") for each in types - implied)
    values = [schema["const"]] if "const" in schema else schema.get("enum", [])
    yield from ((path, f"may be {json.dumps(value)}") for value in values)
    yield from ((path, f"requires {key}") for key in schema.get("required", []))
    if "default" in schema:
        yield path, f"defaults to {json.dumps(schema['default'])}"
    inner = [
        *((path, each) for each in (*schema.get("anyOf", []), *schema.get("oneOf", []), *schema.get("allOf", []))),
        *((f"{path}.{key}", each) for key, each in schema.get("properties", {}).items()),
        *((f"{path}./{pattern}/", each) for pattern, each in schema.get("patternProperties", {}).items()),
        (f"{path}.*", schema.get("additionalProperties")),
        (path, schema.get("items")),  # one item may stand for a list, so both have the same path
    ]
    for place, each in inner:
        if each is True or each == {}:
            yield place, "may be anything"
        elif each:
            yield from _walk(place, each, definitions, within)
