"""Figures and tables as docs/benchmark.md shows them."""

from collections.abc import Iterable, Sequence

from measure import Timing


def three_digits(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


def duration(timing: Timing | None) -> str:
    if timing is None:
        return ""
    text = f"{three_digits(1000 * timing.seconds)} ms" if timing.seconds < 1 else f"{three_digits(timing.seconds)} s"
    return text + ("†" if timing.sampled else "")


def megabytes(timing: Timing | None) -> str:
    return f"{timing.peak_bytes / 1e6:,.0f}" if timing else "-"


def value(timing: Timing | None) -> str:
    return "" if timing is None or timing.value is None else f"{timing.value:.5f}"


def against(figure: float, goal: float, at_most: bool = False) -> str:
    """In bold if it misses the goal."""
    met = figure <= goal if at_most else figure >= goal
    return three_digits(figure) if met else f"**{three_digits(figure)}**"


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
