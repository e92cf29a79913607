"""How each step's cost grows with the number of capabilities."""

import json
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from . import bundles, corpus
from .hosts import MacroHost, ScriptHost
from .process import TARGET, Cost, aicf, benchmark, cost, run, write
from .report import Ratios, duration, print_table, read_figures

SIZES = [10, 100, 1000]
EXPORTS = [
    *(f"{name}-tools" for name in "openai openai-chat anthropic gemini ai-sdk mcp langchain bedrock".split()),
    "semantic-kernel-functions",
]


def shop(capabilities: int) -> list[bundles.Manifest]:
    return [*bundles.manifests(corpus.generate(capabilities - 1)), bundles.refund()]


def write_source(size: int, capabilities: int) -> None:
    bundles.write_code(f"wide_{size}", shop(capabilities))


def measure_calls() -> Ratios:
    for size in SIZES:
        write_source(size, size)
    program = benchmark("wide", "wide")
    figures = read_figures(run(program))
    for column in map(str, SIZES * 20):
        for step, first in read_figures(run(program, "first", column)).items():
            times = figures.setdefault(step, {})
            times[column] = min(first[column], times.get(column, first[column]))
    print_growth("Step", {step: [times[str(size)] for size in SIZES] for step, times in figures.items()})
    return {}


def measure_cli() -> Ratios:
    runs: dict[str, list[Cost]] = {}
    for size in SIZES:
        for name, (arguments, stdin) in commands(size).items():
            attempts = [cost(aicf(), *arguments, stdin=stdin) for _ in range(3 if size < SIZES[-1] else 1)]
            runs.setdefault(name, []).append(min(attempts, key=lambda attempt: attempt.cpu_seconds))
    print_costs("Command", runs)
    return {}


def commands(size: int) -> dict[str, tuple[list[str | Path], str]]:
    """The arguments and the input of each command, on a bundle with an eval for each capability."""
    capabilities = shop(size)
    bundle = bundles.write_bundle(TARGET / "bundles/cli", capabilities)
    results = []
    for capability in capabilities:
        selected, name = [capability["id"]], f"{capability['id']}.selected"
        case = {
            "schema_version": "1.0",
            "id": name,
            "input": {"user_message": "Find it."},
            "expected": {"selected_capabilities": {"includes": selected}},
            "scorers": [{"type": "tool_selection_includes"}],
        }
        write(bundle / f"evals/{name}.json", json.dumps(case))
        results.append({"eval_id": name, "selected_capabilities": selected})

    permissions = ["use", "order.read", "refund.create"]
    context = {"autonomyTier": "A2", "userId": "u1", "tenantId": "acme", "permissions": permissions}
    caller = TARGET / "bundles/caller.json"
    write(caller, json.dumps(context))
    arguments = {"order_id": "ORD-20417", "amount": 120}
    request = {"capabilityId": "shop.refund.prepare", "operation": "prepare", "context": context}
    call = json.dumps({"name": "aicf_shop_refund_prepare", "arguments": arguments})
    return {
        **{name: ([name, bundle], "") for name in ["validate", "inspect", "generate"]},
        "decide": (["decide", bundle, "--request=-"], json.dumps(request | {"args": arguments})),
        "parse": (["parse", bundle, "--provider=mcp", "--context", caller], call),
        "eval": (["eval", bundle, "--results=-"], json.dumps({"schema_version": "1.0", "results": results})),
        **{name: ([name, bundle, "--context", caller], "") for name in EXPORTS},
    }


def measure_builds() -> Ratios:
    runs: dict[str, list[Cost]] = {}
    for size in SIZES:
        host, macro_host = ScriptHost(shop(size)), MacroHost(shop(size))
        runs.setdefault("build script", []).append(host.generate())
        runs.setdefault("debug build of its output", []).append(host.compile(host.LIBRARY))
        edited = host.bundle / "capabilities/shop.refund.prepare.json"
        write(edited, json.dumps(bundles.refund() | {"model_description": "Prepares a refund."}))
        runs.setdefault("rebuild after one edit", []).append(host.cost_of("build"))
        runs.setdefault("`cargo check` with `aicf!`", []).append(
            macro_host.compile(macro_host.LIBRARY, "check")
        )
    print_costs("Build", runs)
    return {}


def print_costs(title: str, runs: dict[str, list[Cost]]) -> None:
    times = {name: [done.cpu_seconds * 1e9 for done in row] for name, row in runs.items()}
    print_growth(f"{title}, CPU time", times)
    peaks = {name: [float(done.peak_bytes) for done in row] for name, row in runs.items()}
    print_growth(f"{title}, peak memory", peaks, lambda peak: f"{peak / 1e6:.0f} MB")


def print_growth(title: str, rows: dict[str, list[float]], show: Callable[[float], str] = duration) -> None:
    def growth(costs: list[float]) -> str:
        return f"{max(larger / smaller for smaller, larger in pairwise(costs)):.1f}"

    print_table(
        [title, *map(str, SIZES), "Steepest growth"],
        ([name, *map(show, costs), growth(costs)] for name, costs in rows.items()),
    )
