"""The rows `parse` and `parse_floor`."""

import json
from statistics import geometric_mean
from typing import Any

from . import bundles, typify
from .cases import SHAPES, Case
from .corpus import Tool
from .process import TARGET, aicf, benchmark, run, write
from .report import Ratios, duration, print_table, read_figures
from .samples import sample

CORPUS_CASES = 24
# typify would check these, which the floor must not and the other peers need not.
CONSTRAINTS = set(
    "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern format "
    "minItems maxItems uniqueItems".split()
)


def measure(tools: list[Tool]) -> Ratios:
    cases = write_sources(tools)
    figures = read_figures(run(benchmark("parse", "parse")))
    times = [figures[str(number)] for number in range(len(cases))]
    gains = [min(time["macro"], time["text"]) / time["aicf"] for time in times]
    floors = [time["aicf"] / time["serde"] for time in times]
    print_table(
        ["Call", "Bytes", "aicf", "serde alone", "macro + serde", "text + serde", "parse", "parse_floor"],
        (
            [
                ascii(case.tool.name)[1:-1],
                str(len(compact(case.arguments).encode())),
                *(duration(time[contestant]) for contestant in ["aicf", "serde", "macro", "text"]),
                f"{gain:.2f}",
                f"{floor:.2f}",
            ]
            for case, time, gain, floor in zip(cases, times, gains, floors, strict=True)
        ),
    )
    print(f"The lowest `parse` of the {len(cases)} cases is {min(gains):.2f}.\n")
    return {"parse": geometric_mean(gains), "parse_floor": geometric_mean(floors)}


def write_sources(tools: list[Tool]) -> list[Case]:
    candidates = [*SHAPES, *valid_calls(tools)]
    codes = typify.types([unconstrained(case.tool.input) for case in candidates], "Input")
    typed = [(case, code) for case, code in zip(candidates, codes, strict=True) if code]
    shapes, others = typed[: len(SHAPES)], typed[len(SHAPES) :]
    chosen = shapes + others[:: max(1, len(others) // CORPUS_CASES)][:CORPUS_CASES]

    peers, entries = typify.CONVERSION_ERROR, ""
    for number, (case, code) in enumerate(chosen):
        # The peers read every schema as 2020-12, as aicf does.
        schema = {keyword: value for keyword, value in case.tool.input.items() if keyword != "$schema"}
        peers += f"pub mod t{number} {{\n{code}\npeer!({literal(schema)});\n}}\n"
        entries += (
            f"enter::<tools::bench::t{number}::call::Capability, parse_peers::cases::t{number}::Tool>("
            f'&mut race, Case {{ name: "{number}", valid: {literal(case.arguments)}, '
            f"invalid: {literal(spoilt(case))} }})?;\n"
        )
    write(bundles.GENERATED / "parse_peers.rs", peers)
    write(bundles.GENERATED / "parse_cases.rs", f"{{\n{entries}}}\n")
    bundles.write_code("parse_tools", bundles.manifests([case.tool for case, _ in chosen]))
    return [case for case, _ in chosen]


def valid_calls(tools: list[Tool]) -> list[Case]:
    """A call to each tool that takes arguments, where the sample is valid and the spoilt one is not."""
    cases = [Case(tool, sample(tool.input)) for tool in bundles.accepted(tools)]
    cases = [case for case in cases if case.arguments and isinstance(case.arguments, dict)]
    if not cases:
        return []
    bundle = bundles.write_bundle(TARGET / "bundles/calls", bundles.manifests([case.tool for case in cases]))
    context = TARGET / "bundles/context.json"
    write(context, json.dumps({"autonomyTier": "A1", "permissions": ["use"]}))
    calls = "".join(
        json.dumps({"name": f"aicf_bench_t{number}_call", "arguments": arguments}) + "\n"
        for number, case in enumerate(cases)
        for arguments in [case.arguments, spoilt(case)]
    )
    parsed = run(aicf(), "parse", bundle, "--provider=mcp", "--context", context, stdin=calls, may_fail=True)
    verdicts = [json.loads(line)["valid"] for line in parsed.split("\n")[:-1]]
    pairs = zip(cases, verdicts[::2], verdicts[1::2], strict=True)
    return [case for case, is_valid, is_spoilt_valid in pairs if is_valid and not is_spoilt_valid]


def spoilt(case: Case) -> dict[str, Any]:
    name, value = next(iter(case.arguments.items()))
    return case.arguments | {name: 7 if isinstance(value, str) else "seven"}


def unconstrained(schema: Any) -> Any:
    if isinstance(schema, list):
        return [unconstrained(branch) for branch in schema]
    if not isinstance(schema, dict):
        return schema
    # An object under such a name is a property that happens to be called so.
    kept = {key: value for key, value in schema.items() if key not in CONSTRAINTS or isinstance(value, dict)}
    return {key: unconstrained(value) for key, value in kept.items()}


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def literal(value: Any) -> str:
    """A Rust string that holds `value` as JSON."""
    return '"' + compact(value).replace("\\", "\\\\").replace('"', '\\"') + '"'
