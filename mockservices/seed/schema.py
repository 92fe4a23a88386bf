"""The seed format as JSON Schema, for editors. It allows the loose spellings that the loader reads."""

import re
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from mockservices.seed.models import SeedSpec
from mockservices.seed.responder_models import AssignStepSpec, ItemStepSpec, LabelStepSpec, StepSpec, ThreadStepSpec


class _Tolerant(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return {"type": ["string", "number", "boolean"]}  # an editor takes `title: 1.10` for a number

    def datetime_schema(self, schema: core_schema.DatetimeSchema) -> JsonSchemaValue:
        return {"type": "string", "examples": ["2026-04-01", "2026-04-01T09:30:00Z", "3 days ago"]}

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        choices = schema["expected"]
        any_case = re.sub(
            "[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", "|".join(choices).replace("+", "[+]")
        )
        return {"anyOf": [{"enum": choices}, {"type": "string", "pattern": f"^({any_case.replace('_', '[-_ ]')})$"}]}

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        many = super().tuple_schema(schema)
        return {"anyOf": [many, many["items"]]}

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        values = self.generate_inner(schema["values_schema"])
        return {"type": "object", "additionalProperties": {"anyOf": [values, {"type": "null"}]}}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        inner = self.generate_inner(schema["schema"])
        default = {"default": schema["default"]} if schema.get("default") not in (None, ()) else {}
        may_be_empty = schema["schema"]["type"] == "nullable"
        return (inner if may_be_empty else {"anyOf": [inner, {"type": "null"}]}) | default

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        if getattr(schema["cls"], "shorthand", None):
            described["type"] = ["object", "string", "number", "boolean"]
        if schema["cls"] in (StepSpec, ItemStepSpec, ThreadStepSpec):  # `close`, and `reopen: true`
            described["type"] = ["object", "string", "boolean"]
        if schema["cls"] in (LabelStepSpec, AssignStepSpec):
            described["type"].append("array")
        return described


def json_schema() -> dict[str, Any]:
    schema = SeedSpec.model_json_schema(schema_generator=_Tolerant)
    ignored: dict[str, Any] = {"^(x-|\\$schema)": {}}
    return {"$schema": _Tolerant.schema_dialect, **schema, "title": "mockservices seed", "patternProperties": ignored}
