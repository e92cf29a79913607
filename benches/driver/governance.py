"""The rows `decide`, `rules` and `toolset`."""

import json
from statistics import geometric_mean

from . import bundles
from .corpus import Tool
from .process import BENCHES, benchmark, run
from .report import Ratios, duration, print_table, read_figures

# A case is one condition for both sides, or where CEL cannot say the same, one for each.
CASES = json.loads((BENCHES / "governance/src/conditions.json").read_text("utf-8"))


def write_sources(tools: list[Tool]) -> None:
    """120 tools, of which the caller may use 100."""
    capabilities = [
        bundles.manifest(number, tool, "administer" if number % 6 == 5 else "use")
        for number, tool in enumerate(bundles.accepted(tools[:200])[:120])
    ]
    conditions = {name: case if isinstance(case, str) else case["aicf"] for name, case in CASES.items()}
    bundles.write_code("governance_tools", [*capabilities, bundles.refund(), bundles.order_check(conditions)])


def figures_of(program: str, case: str) -> dict[str, float]:
    return read_figures(run(benchmark("governance", program)))[case]


def measure_decide(tools: list[Tool]) -> Ratios:
    write_sources(tools)
    times = figures_of("decide", "decide")
    allocations = figures_of("allocations", "decide")["allocations"]
    print_table(
        ["Decision", "aicf", "Cedar", "aicf's allocations"],
        [["allowed", duration(times["aicf"]), duration(times["cedar"]), f"{allocations:.0f}"]],
    )
    return {"decide": times["cedar"] / times["aicf"]}


def measure_rules(tools: list[Tool]) -> Ratios:
    write_sources(tools)
    times = read_figures(run(benchmark("governance", "rules")))
    allocations = read_figures(run(benchmark("governance", "allocations")))
    ratios = {name: found["cel"] / found["aicf"] for name, found in times.items()}
    print_table(
        ["Condition", "aicf", "cel", "rules", "aicf's allocations"],
        [
            [
                name,
                duration(found["aicf"]),
                duration(found["cel"]),
                f"{ratios[name]:.1f}",
                f"{allocations[name]['allocations']:.0f}",
            ]
            for name, found in times.items()
        ],
    )
    return {"rules": geometric_mean(ratio for name, ratio in ratios.items() if isinstance(CASES[name], str))}


def measure_toolset(tools: list[Tool]) -> Ratios:
    write_sources(tools)
    found = figures_of("toolset", "toolset")
    print_table(
        ["Tools offered", "Bytes", "aicf", "rmcp"],
        [
            [
                f"{found['tools']:.0f}",
                f"{found['bytes']:.0f}",
                duration(found["aicf"]),
                duration(found["rmcp"]),
            ]
        ],
    )
    return {"toolset": found["rmcp"] / found["aicf"]}
