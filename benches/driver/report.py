"""Reading a benchmark's figures, and printing tables."""

from collections.abc import Iterable

Ratios = dict[str, float]
Figures = dict[str, dict[str, float]]


def read_figures(output: str) -> Figures:
    """The lines that `stopwatch` prints, by case and then by contestant."""
    figures: Figures = {}
    for line in output.splitlines():
        case, contestant, figure = line.split("\t")
        figures.setdefault(case, {})[contestant] = float(figure)
    return figures


def duration(nanoseconds: float) -> str:
    for unit, scale in [("s", 1e9), ("ms", 1e6), ("µs", 1e3)]:
        if nanoseconds >= 0.9995 * scale:
            return f"{nanoseconds / scale:.3g} {unit}"
    return f"{nanoseconds:.0f} ns"


def print_table(header: list[str], rows: Iterable[list[str]]) -> None:
    """Prints Markdown that also lines up in a terminal."""
    body = list(rows)
    widths = [max(map(len, column)) for column in zip(header, *body, strict=True)]
    for row in [header, ["-" * width for width in widths], *body]:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)), "|")
    print(flush=True)
