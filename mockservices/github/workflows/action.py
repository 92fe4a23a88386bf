"""An action's `action.yml`, parsed and checked."""

from collections.abc import Mapping
from typing import Any

from mockservices.github.workflows import documents, schema
from mockservices.github.workflows.documents import Invalid
from mockservices.github.workflows.shapes import At, anything, condition, or_empty, record, table, text, using, word

_BEFORE_STEPS = "github strategy matrix job runner hashfiles"
_IN_STEPS = f"{_BEFORE_STEPS} inputs steps env"

_COMPOSITE = record({"using": word, "steps": schema.steps(_IN_STEPS, _IN_STEPS, in_action=True)}, "steps")
_NODE = record(
    dict.fromkeys(("using", "main", "pre", "post"), word) | dict.fromkeys(("pre-if", "post-if"), condition(_IN_STEPS)),
    "main",
)


def _runs(value: Any, at: At) -> Any:
    runs = record({"using": word}, "using", anything)(value, at)
    kind = runs["using"] = runs["using"].lower()
    if kind not in ("composite", "docker", "node12", "node16", "node20", "node24"):
        raise Invalid(f"'using: {kind}' is not supported. Use composite, docker, node20 or node24", at.place)
    return runs if kind == "docker" else (_COMPOSITE if kind == "composite" else _NODE)(runs, at)


_ACTION = record(
    {
        "name": text,
        "inputs": or_empty(table(or_empty(record({"default": using(_BEFORE_STEPS, text)}, others=anything)))),
        "outputs": or_empty(table(or_empty(record({"value": using(_IN_STEPS, text)}, others=anything)))),
        "runs": _runs,
    },
    "runs",
    anything,
)


def parse_action(content: bytes) -> Mapping[str, Any]:
    """Plain JSON with the keys of the file. `inputs` and `outputs` are always there. Raises Invalid."""
    document = documents.load(content)
    try:
        return {"inputs": {}, "outputs": {}, **_ACTION(document.value, At())}
    except Invalid as error:
        raise document.located(error) from None
