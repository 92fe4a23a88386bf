"""Generated expressions must give what GitHub's own evaluator, `@actions/expressions`, gives."""

import json
import math
import os
import random
import shutil
import subprocess

import pytest

from mockservices.github.workflows.expressions import Evaluator, ExpressionError, check, is_truthy, to_json, to_text
from scripts.lib import published

# Fetched before any test runs, since a test's proxy leads nowhere. CI does not skip it: there it fails.
LIBRARY = published.expressions_path() if shutil.which("npm") or os.environ.get("CI") else None

SCRIPT = """
const { Lexer, Parser, Evaluator, data } = await import(process.argv[1]);
const { truthy } = await import(process.argv[1].replace("index.js", "result.js"));
const [contexts, expressions] = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const values = JSON.parse(JSON.stringify(contexts), data.reviver);
console.log(JSON.stringify(expressions.map((text) => {
  try {
    const tree = new Parser(new Lexer(text).lex().tokens, Object.keys(contexts), []).parse();
    const value = new Evaluator(tree, values).evaluate();
    const shown = value.primitive ? value.coerceString() : JSON.stringify(value, data.replacer, 2);
    return [data.Kind[value.kind], shown, truthy(value)];
  } catch {
    return "error";
  }
})));
"""
CONTEXTS = {
    "github": {
        "ref": "refs/heads/Main",
        "number": 7,
        "draft": False,
        "body": None,
        "labels": [{"name": "bug", "id": 1}, {"Name": "UI", "tags": ["a", "b"]}, {"id": 2.5}, "loose", [3, [4]]],
        "event": {"pull-request": {"title": "Größe {0}", "labels": []}, "true": "yes", "name": {}},
    },
    "matrix": {"os": ["linux", "mac", 3, True, None], "id": "3.10", "name": ""},
}
NAMES = ["ref", "REF", "number", "draft", "body", "labels", "event", "pull-request", "name", "id", "tags", "os", "true"]
# No text has two quotes in it: the library unescapes only the first, unlike GitHub's runner.
TEXTS = [
    *("", " ", "0", "1", " 7 ", "3.10", "1e3", "0x1F", "0o7", "-0x1", "1_0", "inf", "Infinity", "NaN", "true", "null"),
    *("bug", "BUG", "main", "refs/", "name", "_", "a", "it''s", "é", "É", "ß", "SS", "\u0131", "I", "Array", "}}"),
    *("{0}", "{1}-{0}", "{{{0}}}", "{", "}", "{}", "{a}", "[1, 2.0]", '{"a": [null, 1e21]}', '"x"', "[", "-1.50"),
]
LITERALS = [
    *("true", "false", "null", "NaN", "Infinity", "-Infinity", "0", "-0", "1", "2", "7", "-1", "1.5", ".5", "5.", "+3"),
    *("3.1", "0xff", "0o17", "1e3", "2.5E-3", "1e-7", "1e21", "123456789012345678", "0.1234567890123456789", "007"),
]
FUNCTIONS = {"contains": 2, "startsWith": 2, "ENDSWITH": 2, "format": 3, "join": 2, "toJSON": 1, "fromJson": 1}
NOISE = ["(", ")", "[", "]", ".", ",", "!", "=", "&", "|", "'", '"', "*", "-", "True", "nope", "nope()", " 1", "1x"]


def expression(draw, depth):
    kind = draw.choice("ltpp" if depth == 0 else "ltppbbbffffngc")
    inner = lambda: expression(draw, depth - 1)  # noqa: E731
    if kind == "l":
        return draw.choice(LITERALS)
    if kind == "t":
        return f"'{draw.choice(TEXTS)}'"
    if kind == "p":
        start = draw.choice(["github", "GitHub.labels", "github.labels.*", "github.event", "matrix", "matrix.os"])
        return start + accessors(draw, depth)
    if kind == "b":
        return inner() + draw.choice([" == ", "!=", " < ", "<=", ">", " >= ", " && ", "||"]) + inner()
    if kind == "n":
        return "!" + inner()
    if kind == "g":
        return f"({inner()}){accessors(draw, depth)}"
    if kind == "c":  # the library also evaluates the values that it does not choose
        return f"case({inner()}, {expression(draw, 0)}, {expression(draw, 0)})"
    name = draw.choice(list(FUNCTIONS))
    count = FUNCTIONS[name] + draw.choice([0] * 10 + [-1, 1])
    return f"{name}({', '.join(inner() for _ in range(count))})"


def accessors(draw, depth):
    kinds = (f".{draw.choice(NAMES)}",) * 4 + (".*", "[*]", f"[{expression(draw, 0) if depth else draw.randrange(5)}]")
    return "".join(draw.sample(kinds, draw.choice([0, 1, 1, 2])))


def damaged(draw, text):
    at = draw.randrange(len(text) + 1)
    return text[:at] + draw.choice(NOISE) + text[at:]


def ours(text):
    try:
        check("${{ " + text + " }}", CONTEXTS)
        value = Evaluator(CONTEXTS).evaluate(text)
    except ExpressionError:
        return "error"
    kinds = {bool: "Boolean", int: "Number", float: "Number", str: "String", dict: "Dictionary", type(None): "Null"}
    shown = to_json(value) if isinstance(value, dict | list) else to_text(value)
    return [kinds.get(type(value), "Array"), shown, is_truthy(value)]


@pytest.mark.skipif(LIBRARY is None, reason="Node is not installed")
def test_generated_expressions_give_what_githubs_evaluator_gives():
    draw = random.Random(14)
    texts = [expression(draw, draw.randrange(4)) for _ in range(15_000)]
    texts += [damaged(draw, text) for text in texts[:5_000] if "'" not in text]
    command = ["node", "--input-type=module", "--eval", SCRIPT, LIBRARY.as_uri()]
    answer = subprocess.run(command, input=json.dumps([CONTEXTS, texts]), capture_output=True, text=True, check=True)
    theirs = json.loads(answer.stdout)

    differences = [(text, ours(text), want) for text, want in zip(texts, theirs, strict=True) if ours(text) != want]
    assert differences[:10] == []
    for kind in ("Boolean", "Number", "String", "Array", "Dictionary", "Null", "e"):
        assert sum(each[0] == kind for each in theirs) > math.sqrt(len(texts)), f"too few give {kind}"
