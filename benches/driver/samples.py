"""Plausible arguments for a schema. They are a guess, which the caller has to validate."""

from typing import Any

from .corpus import Schema

MAX_DEPTH = 4
FORMATS = {
    "date": "2026-03-14",
    "date-time": "2026-03-14T09:26:53Z",
    "email": "kim@example.com",
    "uri": "https://example.com/reports/14",
    "uuid": "0b9f5c1e-7a42-4d6b-9c35-e1f08a2d47b3",
}


def sample(schema: Any, depth: int = 0) -> Any:
    """A value that has every declared property, down to a few levels."""
    if not isinstance(schema, dict):
        return "anything"
    if "const" in schema:
        return schema["const"]
    if schema.get("enum"):
        return schema["enum"][len(schema["enum"]) // 2]
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        return sample(branches[0], depth)
    kind = schema.get("type", "string")
    return sample_of_type(kind[0] if isinstance(kind, list) else kind, schema, depth)


def sample_of_type(kind: str, schema: Schema, depth: int) -> Any:
    match kind:
        case "object":
            properties = schema.get("properties", {})
            names = properties if depth < MAX_DEPTH else schema.get("required", [])
            return {name: sample(properties.get(name), depth + 1) for name in names}
        case "array":
            return [sample(schema.get("items"), depth + 1)] * max(2, schema.get("minItems", 0))
        case "integer" | "number":
            return min(max(25, schema.get("minimum", 0)), schema.get("maximum", 1000))
        case "boolean":
            return True
        case "string":
            return FORMATS.get(schema.get("format", ""), "quarterly-report")
    return None
