"""Our GraphQL schema: the part of GitHub's names and types that our resolvers cover."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from mockservices.common.packages import import_all
from mockservices.github.graphql.paging import PAGING_ARGUMENTS
from mockservices.github.graphql.registry import REGISTRY, snake_case

Member = Mapping[str, Any]
_GIVEN_BY_PAGING = {
    "Connection": ("nodes", "edges", "pageInfo", "totalCount"),
    "Edge": ("node", "cursor"),
    "PageInfo": ("hasNextPage", "hasPreviousPage", "startCursor", "endCursor"),
}


def named(reference: Member) -> str:
    return named(reference["ofType"]) if reference["name"] is None else str(reference["name"])


def _spelt(reference: Member) -> str:
    if reference["kind"] == "NON_NULL":
        return _spelt(reference["ofType"]) + "!"
    return f"[{_spelt(reference['ofType'])}]" if reference["kind"] == "LIST" else str(reference["name"])


def _line(member: Member) -> str:
    arguments = f"({', '.join(map(_line, member['args']))})" if member.get("args") else ""
    default = "" if member.get("defaultValue") is None else f" = {member['defaultValue']}"
    return f"{member['name']}{arguments}: {_spelt(member['type'])}{default}"


class Cut:
    """`problems` are resolvers that do not fit GitHub's schema. They are left out."""

    def __init__(self, published: Mapping[str, Any]) -> None:
        import_all("mockservices.github.graphql.types")
        self.published = published
        self.problems: list[str] = []
        self.objects: dict[str, dict[str, Member]] = {}
        self.inputs: dict[str, list[Member]] = {}
        for name, resolvers in REGISTRY.fields.items():
            for field, resolve in resolvers.items():
                self._add(name, field, resolve)
        for name, fields in REGISTRY.absent.items():
            for field in fields:
                self._add(name, field, lambda call, source, **_all: None)
        for name in REGISTRY.mutations:
            self._add_mutation(name)
        self._add_paging()
        self._drop_dangling()

    def _members(self, name: str) -> dict[str, Member]:
        return {member["name"]: member for member in self.published.get(name, {}).get("fields") or ()}

    def _taken(self, where: str, offered: Iterable[Member], resolve: Any, always: Iterable[str]) -> list[Member]:
        parameters = list(inspect.signature(resolve).parameters.values()) if resolve else []
        takes_all = any(each.kind is each.VAR_KEYWORD for each in parameters)
        wanted = {each.name: each for each in parameters if each.kind is each.KEYWORD_ONLY}
        taken = []
        for member in offered:
            parameter = wanted.pop(snake_case(member["name"]), None)
            is_required = member["type"]["kind"] == "NON_NULL" and member["defaultValue"] is None
            if parameter or takes_all or member["name"] in always:
                taken.append(member)
            elif is_required:
                self.problems.append(f"{where} must take {member['name']}")
            is_optional = not is_required and member["defaultValue"] is None
            if parameter and parameter.default is parameter.empty and is_optional:
                self.problems.append(f"{where}: {parameter.name} is optional, so it needs a default")
        self.problems += [f"{where} has no argument {name} on GitHub" for name in wanted]
        return taken

    def _add(self, name: str, field: str, resolve: Callable[..., Any] | None) -> None:
        member = self._members(name).get(field)
        if member is None or self.published[name]["kind"] != "OBJECT":
            self.problems.append(f"{name}.{field} is not a field of an object type on GitHub")
            return
        paging = PAGING_ARGUMENTS if named(member["type"]).endswith("Connection") else ()
        if paging and resolve is None:
            self.problems.append(f"{name}.{field} is a connection, so it needs a resolver")
        arguments = self._taken(f"{name}.{field}", member["args"], resolve, paging)
        self.objects.setdefault(name, {})[field] = {**member, "args": arguments}

    def _add_mutation(self, name: str) -> None:
        member, mutation = self._members("Mutation").get(name), REGISTRY.mutations[name]
        if member is None:
            self.problems.append(f"GitHub has no mutation {name}")
            return
        self.objects.setdefault("Mutation", {})[name] = member
        input_name = named(member["args"][0]["type"])
        offered = self.published[input_name]["inputFields"]
        self.inputs[input_name] = self._taken(name, offered, mutation.resolve, ["clientMutationId"])
        for field in ("clientMutationId", *mutation.returns):
            self._add(named(member["type"]), field, None)

    def _add_paging(self) -> None:
        done: set[str] = set()
        while fresh := {named(field["type"]) for fields in self.objects.values() for field in fields.values()} - done:
            done |= fresh
            for name in fresh:
                for suffix, given in _GIVEN_BY_PAGING.items():
                    for field in given if name.endswith(suffix) else ():
                        if field in self._members(name) and field not in self.objects.get(name, {}):
                            self._add(name, field, None)

    def _exists(self, name: str) -> bool:
        kind = self.published[name]
        if kind["kind"] in ("UNION", "INTERFACE"):
            return bool(self._possible(name)) and (kind["kind"] == "UNION" or bool(self._shared(name)))
        return kind["kind"] != "OBJECT" or bool(self.objects.get(name))

    def _possible(self, name: str) -> list[str]:
        """The members of a union, or the types that have some field of an interface."""
        promised = self._members(name)
        have = {each["name"]: self.objects.get(each["name"], {}) for each in self.published[name]["possibleTypes"]}
        return sorted(each for each, fields in have.items() if (fields.keys() & promised if promised else fields))

    def _shared(self, interface: str) -> dict[str, Member]:
        """An interface has the fields and arguments that all its real types have."""
        possible = self._possible(interface)
        tables = [self.objects[name] for name in [name for name in possible if name in REGISTRY.fields] or possible]
        shared = {}
        for name, member in self._members(interface).items():
            if all(name in table for table in tables):
                have = [{each["name"] for each in table[name]["args"]} for table in tables]
                arguments = [each for each in member["args"] if all(each["name"] in names for names in have)]
                shared[name] = {**member, "args": arguments}
        return shared

    def _drop_dangling(self) -> None:
        while dangling := [
            (name, field, named(member["type"]))
            for name, fields in self.objects.items()
            for field, member in fields.items()
            if not self._exists(named(member["type"]))
        ]:
            for name, field, missing in dangling:
                self.problems.append(f"{name}.{field} returns {missing}, which has no fields or members here")
                del self.objects[name][field]

    def text(self) -> str:
        blocks: dict[str, str] = {}
        waiting = [name for name, fields in self.objects.items() if fields]
        while waiting:
            name = waiting.pop()
            if name not in blocks and name not in ("String", "Int", "Float", "Boolean", "ID"):
                blocks[name] = self._block(name, waiting)
        return "\n".join(blocks[name] for name in sorted(blocks))

    def _block(self, name: str, waiting: list[str]) -> str:
        kind = self.published[name]
        if kind["kind"] == "SCALAR":
            return f"scalar {name}\n"
        if kind["kind"] == "UNION":
            return f"union {name} = {' | '.join(self._possible(name))}\n"
        if kind["kind"] == "ENUM":
            return f"enum {name} {{ {' '.join(value['name'] for value in kind['enumValues'])} }}\n"
        if kind["kind"] == "INPUT_OBJECT":
            head, members = f"input {name}", self.inputs.get(name, kind["inputFields"])
        elif kind["kind"] == "INTERFACE":
            head, members = f"interface {name}", list(self._shared(name).values())
        else:
            claimed = sorted(each["name"] for each in kind["interfaces"])
            interfaces = [each for each in claimed if name in self._possible(each) and self._exists(each)]
            # A type that has no instance needs no resolver to keep its interfaces' promises.
            promised = {field: self._members(name)[field] for each in interfaces for field in self._shared(each)}
            members = list((promised | self.objects[name]).values())
            head = f"type {name}" + (f" implements {' & '.join(interfaces)}" if interfaces else "")
            waiting += interfaces
        waiting += [named(each["type"]) for member in members for each in (member, *member.get("args", ()))]
        lines = "".join(f"  {_line(member)}\n" for member in sorted(members, key=lambda member: member["name"]))
        return f"{head} {{\n{lines}}}\n"
