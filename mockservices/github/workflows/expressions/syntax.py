"""From the text of an expression to its tree, with GitHub's limits on length and depth."""

import math
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from mockservices.github.workflows.expressions.values import ExpressionError, plain_number, to_number

MAX_LENGTH = 21_000
MAX_DEPTH = 50

STATUS_FUNCTIONS = frozenset({"success", "failure", "cancelled", "always"})
_NOT_EVERYWHERE = STATUS_FUNCTIONS | {"hashfiles"}
_ARGUMENT_COUNTS = {
    **dict.fromkeys(("contains", "startswith", "endswith"), (2, 2)),
    **dict.fromkeys(("tojson", "fromjson"), (1, 1)),
    **dict.fromkeys(("format", "hashfiles"), (1, 255)),
    **dict.fromkeys(STATUS_FUNCTIONS, (0, 0)),
    "join": (1, 2),
    "case": (3, 255),
}
_KEYWORDS = {"true": True, "false": False, "null": None, "NaN": math.nan, "Infinity": math.inf}
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="))  # from the loosest binding to the tightest

_TOKEN = re.compile(r"'(?:[^']|'')*+'|[=!<>]=|&&|\|\||[-+0-9][^\s()\[\],!<>=&|]*|[\w-]+|\S")
_FRACTION = re.compile(r"[^\s()\[\],!<>=&|]*")
_IS_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*").fullmatch
_UP_TO_CLOSING = re.compile(r"((?:'[^']*+'|[^'}]++|\}(?!\}))*+)\}\}")


class Node(NamedTuple):
    """`kind` is literal, context, call, index, star, `!` or a binary operator. `value` is a literal or a name."""

    kind: str
    value: Any = None
    operands: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.operands))


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.token = ""
        self.start = self.end = 0
        self.take()

    def take(self) -> str:
        taken, found = self.token, _TOKEN.search(self.source, self.end)
        self.token, self.start, self.end = (found[0], *found.span()) if found else ("", self.end, self.end)
        return taken

    def skip(self, token: str) -> bool:
        return self.token == token and bool(self.take())

    def expect(self, token: str) -> None:
        if self.token != token:
            raise self.unexpected()
        self.take()

    def unexpected(self) -> ExpressionError:
        what = f"Unexpected symbol: '{self.token}'" if self.token else "Unexpected end of expression"
        return ExpressionError(f"{what}. Located at position {self.start + 1} within expression: {self.source}")

    def deeper(self, depth: int) -> int:
        if depth >= MAX_DEPTH:
            raise ExpressionError(f"Exceeded max expression depth {MAX_DEPTH}")
        return depth + 1

    def binary(self, depth: int, level: int = 0) -> Node:
        if level == len(_LEVELS):
            return self.unary(depth)
        left = self.binary(depth, level + 1)
        if level < 2:  # a chain of && or || is one node, however long
            operands = [left]
            while self.skip(_LEVELS[level][0]):
                operands.append(self.binary(depth, level + 1))
            return Node(_LEVELS[level][0], None, tuple(operands)) if operands[1:] else left
        while self.token in _LEVELS[level]:
            depth = self.deeper(depth)
            left = Node(self.take(), None, (left, self.binary(depth, level + 1)))
        return left

    def unary(self, depth: int) -> Node:
        if self.skip("!"):
            return Node("!", None, (self.unary(self.deeper(depth)),))
        if self.skip("("):
            node = self.binary(self.deeper(depth))
            self.expect(")")
        elif _IS_NAME(self.token) and self.token not in _KEYWORDS:
            name = self.take()
            node = self.call(name, self.deeper(depth)) if self.skip("(") else Node("context", name)
        else:
            return self.literal()
        while self.token in (".", "["):
            depth, is_dotted = self.deeper(depth), self.take() == "."
            if self.skip("*"):
                node = Node("star", None, (node,))
            elif is_dotted and not _IS_NAME(self.token):
                raise self.unexpected()
            else:
                node = Node("index", None, (node, Node("literal", self.take()) if is_dotted else self.binary(depth)))
            if not is_dotted:
                self.expect("]")
        return node

    def literal(self) -> Node:
        if self.token in _KEYWORDS:
            return Node("literal", _KEYWORDS[self.take()])
        if self.token.startswith("'") and len(self.token) > 1:
            return Node("literal", self.take()[1:-1].replace("''", "'"))
        if self.token == "." and (rest := _FRACTION.match(self.source, self.start)):
            self.token, self.end = rest[0], rest.end()
        if not self.token or math.isnan(to_number(self.token)):
            raise self.unexpected()
        return Node("literal", plain_number(to_number(self.take())))

    def call(self, name: str, depth: int) -> Node:
        arguments = []
        while not self.skip(")"):
            arguments.append(self.binary(depth))
            if self.token != ")":
                self.expect(",")
        if name.lower() not in _ARGUMENT_COUNTS:
            raise ExpressionError(f"Unrecognized function: '{name}'")
        least, most = _ARGUMENT_COUNTS[name.lower()]
        if not least <= len(arguments) <= most:
            raise ExpressionError(f"Too {'few' if len(arguments) < least else 'many'} parameters supplied: '{name}'")
        if name.lower() == "case" and len(arguments) % 2 == 0:
            raise ExpressionError(f"Even number of parameters supplied, requires an odd number: '{name}'")
        return Node("call", name.lower(), tuple(arguments))


@lru_cache(maxsize=256)
def parse(source: str) -> Node:
    if len(source) > MAX_LENGTH:
        raise ExpressionError(f"Exceeded max expression length {MAX_LENGTH}")
    parser = _Parser(source.strip())
    tree = parser.binary(1)
    parser.expect("")
    level = [tree]
    for _ in range(2 * MAX_DEPTH):  # groups in front of chains nest deeper than the parser went
        if not (level := [operand for node in level for operand in node.operands]):
            return tree
    raise ExpressionError(f"Exceeded max expression depth {MAX_DEPTH}")


def parse_template(text: str) -> list[str | Node]:
    """The plain pieces and the expressions of a text, in order."""
    pieces: list[str | Node] = []
    position = 0
    while (opening := text.find("${{", position)) >= 0:
        if (inside := _UP_TO_CLOSING.match(text, opening + 3)) is None:
            raise ExpressionError("The expression is not closed: ${{ has no }} after it")
        pieces += [text[position:opening], parse(inside[1])]
        position = inside.end()
    return [piece for piece in (*pieces, text[position:]) if piece != ""]


def parse_condition(text: str) -> list[str | Node]:
    """An `if` may leave `${{ }}` out. With anything beside the braces it is a text, and so true, as on GitHub."""
    return parse_template(text) if "${{" in text else [parse(text.strip() or "success()")]


def nodes_in(pieces: list[str | Node]) -> Iterator[Node]:
    return (node for piece in pieces if isinstance(piece, Node) for node in piece.walk())


def check(text: str, names: Collection[str]) -> None:
    """Raise unless the text's expressions parse and use only `names`: contexts and special functions, in lower case."""
    _check_names(parse_template(text), names)


def check_condition(text: str, names: Collection[str]) -> None:
    _check_names(parse_condition(text), {*names, *STATUS_FUNCTIONS})


def _check_names(pieces: list[str | Node], names: Collection[str]) -> None:
    for node in nodes_in(pieces):
        if node.kind == "context" and node.value.lower() not in names:
            raise ExpressionError(f"Unrecognized named-value: '{node.value}'")
        if node.kind == "call" and node.value in _NOT_EVERYWHERE and node.value not in names:
            raise ExpressionError(f"Unrecognized function: '{node.value}'")
