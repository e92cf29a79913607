"""The row `history`."""

from . import bundles
from .corpus import Tool, closed
from .process import PROJECT, benchmark, run
from .report import Ratios, duration, print_table, read_figures


def write_sources() -> None:
    arguments = closed({"order_id": {"type": "string"}, "cents": {"type": "integer", "minimum": 1}})
    base = bundles.manifest(0, Tool("Pay", "Pays for an order.", arguments, {"type": "object"}))

    def denying(when: str) -> bundles.Manifest:
        return {"policy": {"deny_if": [{"rule": "limit", "reason": "It is too much.", "when": when}]}}

    budget = denying("tenant.paid.within('24h').sum() + args.cents > 1000000")
    capabilities = {
        "plain": denying("args.cents > 1000000"),
        "read": budget,
        "write": budget | {"records": {"before": {"calls": "args.cents"}}},
        "other": denying("size(tenant.calls.within('1h')) > 1000000") | {"records": {"before": {"paid": 25}}},
    }
    bundles.write_code(
        "history_tools", [base | keys | {"id": f"bench.call.{name}"} for name, keys in capabilities.items()]
    )


def measure() -> Ratios:
    write_sources()
    times = read_figures(run(PROJECT / "tests/postgres/run", benchmark("history", "history")))
    stores = list(times["no history"])
    print_table(
        ["A call that", *stores],
        [[case, *(duration(by_store[store]) for store in stores)] for case, by_store in times.items()],
    )
    return {"history": times["reads 10"]["memory"] / times["no history"]["memory"]}
