"""The documented Python names, and what the pytest plugin adds."""

import dataclasses
import inspect
import os
import pkgutil
import re
import subprocess
import sys
import typing
from inspect import Parameter

import mockservices
from tests.release.facts import DOCS

MODULES = ("mockservices", "mockservices.hooks", "mockservices.seed.generating", "mockservices.seed.importing")
GRADERS = ("mockservices.graders.triage.grade", "mockservices.graders.page.score_workspace")
PROTOCOLS = ("__enter__", "__exit__", "__aenter__", "__aexit__")


def names():
    exported = [f"{module}.{name}" for module in MODULES for name in pkgutil.resolve_name(module).__all__]
    for path in (*exported, *GRADERS):
        value = pkgutil.resolve_name(path)
        if inspect.isclass(value):
            yield from _class(path, value)
        elif callable(value):
            yield from function(path, value)
        else:
            yield f"{path}: is a value"


def _class(path, cls):
    """Without its constructor, which only the package calls."""
    yield f"{path}: is a class"
    for base in cls.__mro__[1:-1]:
        if base.__module__ == "builtins" or base.__name__ in mockservices.__all__:
            yield f"{path}: is a kind of {base.__name__}"
    if cls is mockservices.Seed or issubclass(cls, Exception):  # the docs give these no members
        return
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    for name in {*dir(cls), *fields}:
        member = getattr(cls, name, None)
        if name in PROTOCOLS:
            yield f"{path}: has {name}"
        elif not name.startswith("_"):
            is_method = inspect.isfunction(member)
            yield from function(f"{path}.{name}", member, skip=1) if is_method else [f"{path}.{name}: is a value"]


def function(path, value, skip=0):
    yield f"{path}: is {'an async' if inspect.iscoroutinefunction(value) else 'a'} function"
    for place, each in enumerate(list(inspect.signature(value).parameters.values())[skip:], 1):
        if each.kind is Parameter.VAR_POSITIONAL:
            yield f"{path}: takes any number of arguments from place {place}"
        elif each.kind is Parameter.VAR_KEYWORD:
            yield from (f"{path}: takes {keyword}" for keyword in _keywords(value, each.annotation))
        else:
            if each.kind is not Parameter.POSITIONAL_ONLY:
                yield f"{path}: takes {each.name}"
            if each.kind is not Parameter.KEYWORD_ONLY:
                yield f"{path}: takes {each.name} in place {place}"
            is_required = each.default is Parameter.empty
            yield (
                f"{path}: requires {each.name}" if is_required else f"{path}: {each.name} defaults to {each.default!r}"
            )


def _keywords(value, hint):
    """Those of `**options: Unpack[Options]`."""
    if "Unpack[" not in str(hint):
        return ["any keyword"]
    hint = eval(hint, value.__globals__) if isinstance(hint, str) else hint
    return typing.get_args(hint)[0].__annotations__


def plugin():
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(DOCS.parent), **os.environ}

    def shown(option):
        command = [sys.executable, "-m", "pytest", "-p", "mockservices.pytest_plugin", option]
        return subprocess.check_output(command, env=env, cwd=env["HOME"], text=True)

    for name, scope in re.findall(r"^(mock\w+)(?: \[(\w+) scope])? -- ", shown("--fixtures"), re.MULTILINE):
        yield f"{name}: is a fixture of {scope or 'function'} scope"
    for name, keywords in re.findall(r"^@pytest\.mark\.(mock\w+)\((.*?)\)", shown("--markers"), re.MULTILINE):
        yield from (f"mark.{name}: takes {keyword}" for keyword in keywords.split(", "))
    for name, value in re.findall(r"^  (--mock[\w-]+)(=?)", shown("--help"), re.MULTILINE):
        yield f"{name}: is an option with {'a' if value else 'no'} value"
