"""Calls of four shapes that stress different parts of a parser."""

from dataclasses import dataclass
from typing import Any

from .corpus import Schema, Tool, closed

TEXT: Schema = {"type": "string"}
NAME: Schema = {"type": "string", "minLength": 1, "maxLength": 200}
INDEX: Schema = {"type": "integer", "minimum": 0}


@dataclass(frozen=True)
class Case:
    tool: Tool
    arguments: dict[str, Any]


def small() -> Case:
    schema = closed(
        {
            "ticket_id": {"type": "string", "pattern": "^TCK-[0-9]+$"},
            "order_id": NAME,
            "reason": {"type": "string", "enum": ["damaged", "late", "wrong_item", "other"]},
            "amount": {"type": "number", "exclusiveMinimum": 0, "maximum": 10000},
            "notify": {"type": "boolean"},
        },
        "notify",
    )
    arguments = {
        "ticket_id": "TCK-100482",
        "order_id": "ORD-2041735",
        "reason": "wrong_item",
        "amount": 149.95,
        "notify": True,
    }
    return Case(Tool("small call", "Refunds an order.", schema), arguments)


def nested() -> Case:
    line = closed(
        {
            "sku": {"type": "string", "pattern": "^[A-Z]{3}-[0-9]{4}$"},
            "title": NAME,
            "quantity": {"type": "integer", "minimum": 1, "maximum": 999},
            "price": closed(
                {"amount": {"type": "number", "minimum": 0}, "currency": {"enum": ["EUR", "USD"]}}
            ),
            "tags": {"type": "array", "items": NAME, "maxItems": 8},
            "gift": {"type": "boolean"},
        },
        "gift",
    )
    schema = closed({"customer": NAME, "lines": {"type": "array", "items": line, "minItems": 1}})
    lines = [
        {
            "sku": f"KIT-{1000 + 37 * number}",
            "title": f"Stoneware bowl, size {number}",
            "quantity": 1 + number % 12,
            "price": {"amount": 4.25 + 1.5 * number, "currency": "EUR"},
            "tags": ["kitchen", "fragile"],
            **({"gift": True} if number % 3 == 0 else {}),
        }
        for number in range(64)
    ]
    return Case(Tool("nested objects", "Places an order.", schema), {"customer": "C-1093", "lines": lines})


def escaped() -> Case:
    function = 'fn greet_%d(name: &str) -> String {\n\tlet line = format!("Grüße, {name}\\n");\n\tline\n}\n\n'
    schema = closed({"path": NAME, "content": {"type": "string", "maxLength": 1_000_000}})
    arguments = {"path": "src/greetings.rs", "content": "".join(function % number for number in range(1020))}
    return Case(Tool("escaped text", "Writes a file.", schema), arguments)


def unions() -> Case:
    def edit(kind: str, **properties: Schema) -> Schema:
        return closed({"kind": {"type": "string", "enum": [kind]}, **properties})

    value = {"anyOf": [TEXT, {"type": "number"}, {"type": "boolean"}]}
    edits = [
        edit("insert", row=INDEX, label=NAME),
        edit("delete", row=INDEX, count=INDEX),
        edit("set", cell=NAME, value=value),
        edit("comment", cell=NAME, note={"anyOf": [NAME, {"type": "null"}]}),
    ]
    samples = [
        {"kind": "insert", "row": 14, "label": "Subtotal"},
        {"kind": "set", "cell": "B14", "value": 1280.5},
        {"kind": "set", "cell": "C14", "value": "pending"},
        {"kind": "comment", "cell": "C14", "note": "Ask finance"},
        {"kind": "delete", "row": 20, "count": 2},
        {"kind": "set", "cell": "D14", "value": False},
        {"kind": "comment", "cell": "A2", "note": None},
    ]
    schema = closed({"sheet": NAME, "edits": {"type": "array", "items": {"oneOf": edits}}})
    return Case(Tool("unions", "Edits a sheet.", schema), {"sheet": "Budget", "edits": samples * 6})


SHAPES = [small(), nested(), escaped(), unions()]
