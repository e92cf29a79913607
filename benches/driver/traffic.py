"""The rows `parse_garde`, `turn`, `search` and `streams`."""

from statistics import geometric_mean

from . import bundles
from .corpus import Tool
from .process import BENCHES, benchmark, run
from .report import Figures, Ratios, duration, print_table, read_figures


def write_sources(tools: list[Tool]) -> None:
    bundles.write_code_of("traffic_tools", BENCHES / "traffic/aicf")
    pool = bundles.manifests(bundles.accepted(tools[:620])[:600])
    bundles.write_code("search_tools", pool, providers=["mcp"])


def figures_of(program: str, tools: list[Tool]) -> Figures:
    write_sources(tools)
    return read_figures(run(benchmark("traffic", program)))


def compare(heading: str, name: str, times: Figures, peers: dict[str, str]) -> list[float]:
    """Prints the times, and gives for each case the fastest peer's over aicf's."""
    ratios = [min(time[peer] for peer in peers) / time["aicf"] for time in times.values()]
    print_table(
        [heading, "aicf", *peers.values(), name],
        (
            [case, *(duration(time[contestant]) for contestant in ["aicf", *peers]), f"{ratio:.2f}"]
            for (case, time), ratio in zip(times.items(), ratios, strict=True)
        ),
    )
    return ratios


def measure_garde(tools: list[Tool]) -> Ratios:
    peers = {"serde": "serde + garde", "sonic": "sonic-rs + garde"}
    ratios = compare("Tool, items", "parse_garde", figures_of("garde", tools), peers)
    print(f"The lowest `parse_garde` of the {len(ratios)} cases is {min(ratios):.2f}.\n")
    return {"parse_garde": geometric_mean(ratios)}


def measure_turn(tools: list[Tool]) -> Ratios:
    return {
        "turn": geometric_mean(compare("Order lines", "turn", figures_of("turn", tools), {"rmcp": "rmcp"}))
    }


def measure_search(tools: list[Tool]) -> Ratios:
    times = figures_of("search", tools)
    index = times.pop("index")
    ratios = compare("Words in the query", "search", times, {"tantivy": "tantivy"})
    print(f"Indexing takes aicf {duration(index['aicf'])}, and tantivy {duration(index['tantivy'])}.\n")
    return {"search": geometric_mean(ratios)}


def measure_streams(tools: list[Tool]) -> Ratios:
    times = figures_of("streams", tools)
    growth = {provider: time["100000"] / time["10000"] for provider, time in times.items()}
    print_table(
        ["Stream", "10,000 fragments", "100,000 fragments", "Growth"],
        ([name, *map(duration, time.values()), f"{growth[name]:.1f}"] for name, time in times.items()),
    )
    return {"streams": max(growth.values())}
