"""The tools to measure with: read from a file, or generated."""

import json
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .process import BenchError

Schema = dict[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    input: Schema
    output: Schema = field(default_factory=lambda: {"type": "object"})


def read(path: Path) -> list[Tool]:
    try:
        lines = path.read_text("utf-8").split("\n")
    except (OSError, UnicodeError) as error:
        raise BenchError(f"cannot read {path}: {error}") from error
    tools = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            tool = json.loads(line)
            description = tool.get("description", "").strip() or tool["name"]
            output = {"type": "object", **tool.get("outputSchema", {})}
            tools.append(Tool(tool["name"], description, {**tool["inputSchema"]}, output))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            expected = "expected a JSON object with `name` and `inputSchema`"
            raise BenchError(f"{path}:{number}: {expected} ({error!r})") from error
    if not tools:
        raise BenchError(f"{path} is empty; give it one tool on each line")
    return tools


def closed(properties: Schema, *optional: str) -> Schema:
    """An object with just these properties."""
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


NOUNS = ["account", "branch", "comment", "device", "event", "folder", "invoice", "label", "project", "team"]
PROPERTIES: list[tuple[str, Schema]] = [
    ("id", {"type": "string"}),
    ("name", {"type": "string", "minLength": 1, "maxLength": 200}),
    ("query", {"type": "string"}),
    ("limit", {"type": "integer", "minimum": 1, "maximum": 100}),
    ("weight", {"type": "number"}),
    ("archived", {"type": "boolean"}),
    ("state", {"type": "string", "enum": ["open", "closed", "draft"]}),
    ("tags", {"type": "array", "items": {"type": "string"}}),
    ("range", closed({"from": {"type": "integer"}, "to": {"type": "integer"}})),
]


def generate(count: int) -> list[Tool]:
    """Tools with two to eight properties each, the same on every run."""
    chance = random.Random(1)
    tools = []
    for number in range(count):
        properties = {}
        for suffix, schema in chance.sample(PROPERTIES, chance.randint(2, 8)):
            noun = chance.choice(NOUNS)
            properties[f"{noun}_{suffix}"] = {**schema, "description": f"The {suffix} of the {noun} to find."}
        noun = chance.choice(NOUNS)
        description = f"Finds each {noun} that matches all of the given filters, and lists the newest first."
        tools.append(Tool(f"find_{noun}_{number}", description, closed(properties, *list(properties)[2:])))
    return tools
