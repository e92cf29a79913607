"""Writes arguments as a model in OpenAI's strict mode must: with null for all that it leaves out."""

from jsonschema import Draft202012Validator


def _spellings(value, node, root):
    if "$ref" in node:
        target = root
        for key in node["$ref"].split("/")[1:]:
            target = target[key]
        yield from _spellings(value, target, root)
    elif "anyOf" in node:
        for branch in node["anyOf"]:
            yield from _spellings(value, branch, root)
    elif isinstance(value, dict) and "properties" in node:
        members = node["properties"].items()
        yield value | {name: _spelling(value.get(name), member, root) for name, member in members}
    elif isinstance(value, list) and "items" in node:
        yield [_spelling(item, node["items"], root) for item in value]
    else:
        yield value


def _spelling(value, node, root):
    validator = Draft202012Validator(root).evolve(schema=node)
    return next(filter(validator.is_valid, _spellings(value, node, root)), value)


def strict_calls(calls, functions):
    """Rewrites each valid call to a strict function, and fails if its schema has no way to say it."""
    schemas = {function["name"]: function["parameters"] for function in functions if function["strict"]}
    for call in calls:
        schema = schemas.get(call["tool"])
        if schema is None or "error" in call:
            yield call
        else:
            arguments = _spelling(call["arguments"], schema, schema)
            Draft202012Validator(schema).validate(arguments)
            yield call | {"arguments": arguments}
