"""The command line."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from . import builds, corpus, governance, history, parse, traffic, wide
from .process import BenchError, cargo
from .report import Ratios

GROUPS: dict[str, Callable[[list[corpus.Tool]], Ratios]] = {
    "parse": parse.measure,
    "parse_garde": traffic.measure_garde,
    "turn": traffic.measure_turn,
    "search": traffic.measure_search,
    "streams": traffic.measure_streams,
    "decide": governance.measure_decide,
    "rules": governance.measure_rules,
    "history": lambda _: history.measure(),
    "load": lambda _: history.measure_load(),
    "journal": lambda _: history.measure_journal(),
    "toolset": governance.measure_toolset,
    "compile_100": lambda tools: builds.measure_compile(tools[:100]),
    "compile_800": lambda tools: builds.measure_compile(tools[:800]),
    "runtime_build": lambda _: builds.measure_runtime_build(),
    "cold_build": lambda tools: builds.measure_cold_build(tools[:10]),
    "wide_calls": lambda _: wide.measure_calls(),
    "wide_cli": lambda _: wide.measure_cli(),
    "wide_builds": lambda _: wide.measure_builds(),
}
ALIASES = {
    "peers": [name for name in GROUPS if not name.startswith("wide")],
    "wide": [name for name in GROUPS if name.startswith("wide")],
    "parse_floor": ["parse"],
    "history_growth": ["load"],
    "hot_tenant": ["load"],
    "quiet_tenant": ["load"],
    "compile": ["compile_100", "compile_800"],
    "generate": ["compile_100", "compile_800"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures aicf beside its peers.")
    parser.add_argument(
        "tools", nargs="?", type=Path, help="MCP tools, one on each line (default: 800 generated ones)"
    )
    parser.add_argument(
        "--only", action="append", choices=[*GROUPS, *ALIASES], help="what to measure (default: peers)"
    )
    parser.add_argument("--check", action="store_true", help="lint the benchmarks and measure nothing")
    options = parser.parse_args()
    try:
        if options.check:
            check()
        else:
            measure(options.tools, options.only or ["peers"])
    except BenchError as error:
        sys.exit(f"error: {error}")


def measure(path: Path | None, wanted: list[str]) -> None:
    tools = corpus.read(path) if path else corpus.generate(800)
    ratios: Ratios = {}
    for group in dict.fromkeys(group for name in wanted for group in ALIASES.get(name, [name])):
        for name, ratio in GROUPS[group](tools).items():
            # Only the rows of build times come twice, and there the higher ratio is the worse.
            ratios[name] = max(ratio, ratios.get(name, 0))
    for name, ratio in ratios.items():
        print(f"ratio {name} {ratio:.2f}")


def check() -> None:
    tools = corpus.generate(3)
    parse.write_sources(tools)
    governance.write_sources(tools)
    history.write_sources()
    traffic.write_sources(tools)
    for size in wide.SIZES:
        wide.write_source(size, capabilities=3)
    cargo("fmt", "--check")
    cargo("clippy", "--locked", "--workspace", "--", "--deny", "warnings")
