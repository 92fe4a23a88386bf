"""Commands and their options, from the parser that each one builds. None gets further than that."""

import argparse
import io
import re
import runpy
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

# These are handled with no parser.
SPELLINGS = ("-h", "--help", "help", "--version", "fws -h", "fws --help", "fws help", "fws -V", "fws --version")


class Parsing(BaseException):
    """Carries a parser out of its command."""


def facts():
    yield from (f"mockservices {words}: succeeds" for words in SPELLINGS if output_of(*words.split()))
    for before in (["--name", "NAME"], ["--name=NAME"]):
        if _parser_of(*before, "status"):
            yield f"mockservices: takes {' '.join(before)} before the command"
    yield from _group()


def output_of(*words, parse=argparse.ArgumentParser.parse_known_args):
    """What `python -m mockservices WORDS` prints, or None if it fails. It runs in this process."""
    output = io.TextIOWrapper(io.BytesIO(), write_through=True)
    with (
        mock.patch("sys.argv", ["mockservices", *words]),
        mock.patch("argparse.ArgumentParser.parse_known_args", parse),
        redirect_stdout(output),
        redirect_stderr(io.StringIO()),
    ):
        try:
            runpy.run_module("mockservices", run_name="__main__")
        except SystemExit as ended:
            if ended.code:
                return None
    return output.buffer.getvalue().decode()


def _parser_of(*words):
    def hand_over(parser, *_):
        raise Parsing(parser)

    try:
        output_of(*words, parse=hand_over)
    except Parsing as parsing:
        return parsing.args[0]
    return None


def _group(*group):
    """The commands that a help text lists, as `start` or as `server env | status`."""
    listing = (output_of(*group, "--help") or "").partition("commands:\n")[2].partition("\n\n")[0]
    for first, rest in re.findall(r"^  ([a-z-]+)(.*)", listing, re.MULTILINE):
        if parser := _parser_of(*group, first):
            yield from _command([*group, first], parser)
        elif not group:
            yield from _group(first)
        else:
            for second in re.findall(r"[a-z][a-z-]*", rest):
                if parser := _parser_of(*group, first, second):
                    yield from _command([*group, first, second], parser)


def _command(words, parser):
    command = " ".join(["mockservices", *words])
    yield f"{command}: is a command"
    positionals = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                yield from _command([*words, word], inner)
            continue
        for name in action.option_strings or [f"argument {positionals.index(action) + 1}"]:
            yield from (f"{command}: {fact}" for fact in _argument(name, action))


def _argument(name, action):
    if action.required and action.nargs not in ("*", argparse.REMAINDER):
        yield f"requires {name}"
    if action.nargs in (0, "?") and action.option_strings:
        yield f"takes {name} alone"
    if action.nargs != 0:
        yield from (f"takes {name} as {value}" for value in action.choices or ["a value"])
    if action.nargs in ("*", "+", argparse.REMAINDER) or isinstance(action, argparse._AppendAction):
        yield f"takes {name} many times"
    if not action.required and action.default != argparse.SUPPRESS:
        yield f"{name} defaults to {action.default!r}"
