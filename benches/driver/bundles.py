"""Tools as bundles of manifests, and aicf's code for them."""

import json
import shutil
from pathlib import Path
from typing import Any

from .corpus import Tool, closed
from .process import TARGET, aicf, run, write

Manifest = dict[str, Any]

GENERATED = TARGET / "generated"
EFFECTS = (
    "reads_data writes_data creates_records updates_records deletes_records sends_external_messages "
    "charges_money refunds_money changes_permissions triggers_external_workflow irreversible"
)
STEPS = "prepare preview approve commit verify audit"


def switches(names: str, *on: str) -> dict[str, bool]:
    return {name: name in on for name in names.split()}


def manifest(number: int, tool: Tool, permission: str = "use") -> Manifest:
    """A read capability, whose module is `bench::t<number>::call`."""
    return {
        "schema_version": "1.0",
        "id": f"bench.t{number}.call",
        "version": "1.0.0",
        "status": "active",
        "name": tool.name,
        "summary": tool.name,
        "model_description": tool.description,
        "capability_type": "read_data",
        "autonomy_tier": "A1",
        "risk_tier": "low",
        "input_schema": tool.input,
        "output_schema": tool.output,
        "side_effects": switches(EFFECTS, "reads_data"),
        "authorization": {
            "permissions": [permission],
            "tenant_scoped": False,
            "requires_user_context": False,
        },
        "policy": {"approval_required": False},
        "lifecycle": switches(STEPS, "audit"),
        "observability": {"log_inputs": "none", "log_outputs": "none"},
        # Published schemas are timed as they are, and conditions as the peers can write them.
        "allow": ["unchecked_keyword", "unsafe_prefix"],
    }


def manifests(tools: list[Tool]) -> list[Manifest]:
    return [manifest(number, tool) for number, tool in enumerate(tools)]


def refund() -> Manifest:
    """The capability whose policy `governance/src/refund.cedar` repeats."""
    arguments = closed({"order_id": {"type": "string"}, "amount": {"type": "integer", "minimum": 1}})
    receipt = closed({"state": {"type": "string", "default": "prepared"}}, "state")
    large = {"rule": "large", "when": "args.amount > 500", "reason": "It is over 500."}
    return manifest(0, Tool("Prepare a refund", "Prepares the refund of an order.", arguments, receipt)) | {
        "id": "shop.refund.prepare",
        "capability_type": "write_prepare_only",
        "autonomy_tier": "A2",
        "lifecycle": switches(STEPS, "prepare", "audit"),
        "authorization": {
            "permissions": ["order.read", "refund.create"],
            "tenant_scoped": True,
            "requires_user_context": True,
        },
        "policy": {
            "approval_required": False,
            "approval_required_if": [large],
            "deny_if": [{"rule": "disputed", "reason": "The order is in dispute."}],
        },
    }


def order_check(conditions: dict[str, str]) -> Manifest:
    """A rule for each condition, on the arguments of `governance/src/conditions.rs`."""
    integer, text = {"type": "integer"}, {"type": "string"}
    properties = {
        **dict.fromkeys(["order_id", "currency", "note", "domain"], text),
        **dict.fromkeys(["amount", "copies"], integer),
        "price": text | {"format": "decimal"},
        "link": text | {"format": "uri"},
        "due": text | {"format": "date-time"},
        "urgent": {"type": "boolean"},
        "discount": {"type": "number"},
        "to": {"type": "array", "items": text},
        "lines": {"type": "array", "items": closed({"quantity": integer, "cents": integer})},
    }
    tool = Tool("Check an order", "Checks an order.", closed(properties, "discount"), {"type": "object"})
    rules = [{"rule": name, "reason": "It holds.", "when": when} for name, when in conditions.items()]
    return manifest(0, tool, "check") | {"id": "shop.order.check", "policy": {"approval_required_if": rules}}


def write_bundle(folder: Path, capabilities: list[Manifest]) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    for capability in capabilities:
        write(folder / f"capabilities/{capability['id']}.json", json.dumps(capability, indent=2))
    return folder


def accepted(tools: list[Tool]) -> list[Tool]:
    """The tools whose schemas aicf finds no error in."""
    bundle = write_bundle(TARGET / "bundles/candidates", manifests(tools))
    report = json.loads(run(aicf(), "validate", bundle, "--format", "json", may_fail=True))
    refused = {Path(error["path"]).stem for error in report["errors"]}
    return [tool for number, tool in enumerate(tools) if f"bench.t{number}.call" not in refused]


def write_code(name: str, capabilities: list[Manifest], **options: Any) -> None:
    bundle = write_bundle(TARGET / "bundles" / name, capabilities)
    write(bundle / "aicf.yaml", json.dumps(options))
    write_code_of(name, bundle)


def write_code_of(name: str, bundle: Path) -> None:
    # `include_aicf!` would give the generated code this name for the runtime.
    alias = "use aicf_runtime::__private::generated as __aicf;\n"
    write(GENERATED / f"{name}.rs", alias + run(aicf(), "generate", bundle))
