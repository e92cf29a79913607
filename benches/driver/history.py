"""The rows of history, of load and of the journal."""

from . import bundles
from .corpus import Tool, closed
from .process import PROJECT, benchmark, run
from .report import Figures, Ratios, duration, print_table, read_figures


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

    def write(name: str, by_verb: dict[str, bundles.Manifest], **options: bool) -> None:
        bundles.write_code(
            name, [base | keys | {"id": f"bench.call.{verb}"} for verb, keys in by_verb.items()], **options
        )

    write("history_tools", capabilities)

    day = "tenant.orders.within('24h')"
    once = (
        f"{day}.map(o, o.cents).sum() + args.cents > 1000000000 || {day}.exists(o, o.order == args.order_id)"
    )
    spending = "tenant.spent.within('24h').sum() + args.cents > 1000000000"
    order = {"order": "args.order_id", "cents": "args.cents"}
    write(
        "load_tools",
        {
            "budget": denying(spending) | {"records": {"before": {"spent": "args.cents"}}},
            "once": denying(once) | {"records": {"before": {"orders": order}}},
        },
    )

    large = {"rule": "large", "reason": "It is large.", "when": "args.cents > 100"}
    pay = {
        "capability_type": "human_handoff",
        "side_effects": dict.fromkeys(base["side_effects"], False) | {"writes_data": True},
        "idempotency": {"required": True, "key_fields": ["order_id"]},
        "policy": {"approval_required_if": [large]},
    }
    write("journal_tools", {"pay": pay}, journal=True)
    write("unjournaled_tools", {"pay": pay})


def times_of(binary: str, heading: str) -> Figures:
    write_sources()
    times = read_figures(run(PROJECT / "tests/postgres/run", benchmark("history", binary)))
    stores = ["memory", "SQLite", "PostgreSQL"]
    print_table(
        [heading, *stores],
        [
            [case, *(duration(own[store]) if store in own else "" for store in stores)]
            for case, own in times.items()
        ],
    )
    return times


def ratios(times: Figures, case: str, base: str) -> list[float]:
    return [time / times[base][store] for store, time in times[case].items()]


def measure() -> Ratios:
    times = times_of("history", "A call that")
    return {"history": times["reads 10"]["memory"] / times["no history"]["memory"]}


def measure_load() -> Ratios:
    times = times_of("load", "The time for a call")
    return {
        "history_growth": max(ratios(times, "at 1,000,000 entries", "at 10 entries")),
        "hot_tenant": min(ratios(times, "of 64 clients of a SQL counter", "of one tenant's 64 clients")),
        "quiet_tenant": max(ratios(times, "of a quiet tenant, beside those 64", "of a quiet tenant, alone")),
    }


def measure_journal() -> Ratios:
    times = times_of("journal", "The journal")
    return {
        f"inbox_{name}": max(ratios(times, f"{case}, beside 1,000,000", f"{case}, beside no ended call"))
        for name, case in [("listing", "listing 20 waiting calls"), ("taking", "taking a call")]
    }
