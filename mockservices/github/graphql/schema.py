"""The executable schema, built once in a process from the generated one and the registered resolvers."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import orjson
from graphql import (
    GraphQLField,
    GraphQLInputObjectType,
    GraphQLInterfaceType,
    GraphQLObjectType,
    GraphQLResolveInfo,
    GraphQLSchema,
    GraphQLUnionType,
    build_client_schema,
    get_named_type,
)

from mockservices.common.packages import import_all
from mockservices.github.core.call import Call
from mockservices.github.core.errors import Refusal
from mockservices.github.core.unset import UNSET
from mockservices.github.graphql.paging import PAGING_ARGUMENTS, cut
from mockservices.github.graphql.registry import REGISTRY, Mutation, snake_case
from mockservices.github.graphql.scalars import check_scalars

SDL = Path(__file__).with_name("schema.graphql")
INTROSPECTION = SDL.with_suffix(".json")  # the same schema, in a form that loads several times faster
Resolver = Callable[..., Any]


@cache
def schema() -> GraphQLSchema:
    import_all("mockservices.github.graphql.types")
    # The tests validate it, so that no user waits for that.
    built = build_client_schema(orjson.loads(INTROSPECTION.read_bytes()), assume_valid=True)
    for name, kind in built.type_map.items():
        if isinstance(kind, GraphQLObjectType) and not name.startswith("__"):
            for field_name, field in kind.fields.items():
                _bind(name, field_name, field)
        elif isinstance(kind, GraphQLInterfaceType | GraphQLUnionType):
            kind.resolve_type = _type_name
        elif isinstance(kind, GraphQLInputObjectType):
            for field_name, input_field in kind.fields.items():
                input_field.out_name = snake_case(field_name)
    check_scalars(built)
    return built


def _bind(type_name: str, name: str, field: GraphQLField) -> None:
    for argument_name, argument in field.args.items():
        argument.out_name = snake_case(argument_name)
    if type_name == "Mutation":
        field.resolve = _mutating(REGISTRY.mutations[name])
        return
    resolve = REGISTRY.fields.get(type_name, {}).get(name)
    if resolve is None:
        field.resolve = _attribute(snake_case(name))
    elif field.args:
        field.resolve = _with_arguments(resolve, is_connection=get_named_type(field.type).name.endswith("Connection"))
    else:
        field.resolve = _plain(resolve)


def _attribute(name: str) -> Resolver:
    def resolver(source: Any, info: GraphQLResolveInfo[Call]) -> Any:
        return source[name] if type(source) is dict else getattr(source, name)

    return resolver


def _plain(resolve: Resolver) -> Resolver:
    def resolver(source: Any, info: GraphQLResolveInfo[Call]) -> Any:
        info.context.place = info
        return resolve(info.context, source)

    return resolver


def _with_arguments(resolve: Resolver, *, is_connection: bool) -> Resolver:
    def resolver(source: Any, info: GraphQLResolveInfo[Call], /, **arguments: Any) -> Any:
        info.context.place = info
        paging = {name: arguments.pop(name, None) for name in PAGING_ARGUMENTS} if is_connection else None
        result = resolve(info.context, source, **_without_nulls(resolve, arguments))
        return result if paging is None or result is None else cut(result, info, paging)

    return resolver


def _mutating(mutation: Mutation) -> Resolver:
    def resolver(source: Any, info: GraphQLResolveInfo[Call], input: dict[str, Any]) -> Any:
        call: Call = info.context
        call.place, call.mutation, call.subject = info, info.field_name, None
        arguments = dict(input)
        echoed = arguments.pop("client_mutation_id", None)
        attempts = len(call.events)
        try:
            with call.atomic():
                payload = mutation.resolve(call, **_without_nulls(mutation.resolve, arguments))
        except Refusal:
            if len(call.events) == attempts:
                call.note_refused_early(mutation.event_name)
            raise
        return {**payload, "client_mutation_id": echoed}

    return resolver


def _without_nulls(resolve: Resolver, arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None or name in _takes_null(resolve)}


@cache
def _takes_null(resolve: Resolver) -> frozenset[str]:
    parameters = inspect.signature(resolve).parameters.values()
    return frozenset(each.name for each in parameters if each.default is UNSET or each.default is each.empty)


def _type_name(value: Any, info: GraphQLResolveInfo[Call], abstract: Any) -> str:
    return str(value["__typename"]) if type(value) is dict else REGISTRY.type_names[type(value)](value)
