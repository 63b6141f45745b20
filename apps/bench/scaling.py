"""rocsmith against itself: more rows, more threads, and a gradient against its products."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from jobs import STATUS, Job
from markdown import against, duration, megabytes, print_table
from measure import Timing, in_library, on_command_line
from tables import SHAPES, Shape, Tables


def rows_by_ten(jobs: Sequence[Job], tables: Tables, known: dict[str, Timing]) -> Iterator[list[str]]:
    for job in (job for job in jobs if job.command not in ("export", "plan")):
        large = job.shape_for(SHAPES["long"])
        assert large is not None
        small = replace(large, rows=large.rows // 10)
        model = tables.model(large) if job.command in ("predict", "evaluate") else None
        before = on_command_line(job, tables.path(small), model)
        after = known.get(job.title) or on_command_line(job, tables.path(large), model)
        time = against(after.seconds / before.seconds, 14, at_most=True)
        memory = against(after.peak_bytes / before.peak_bytes, 11, at_most=True)
        yield [job.title, str(large), duration(before), duration(after), time, megabytes(after), memory]


def fits_by_ten() -> Iterator[list[str]]:
    for method in ("logistic", "smooth-auc", "smooth-tpf", "auto"):
        before, after = (in_library(f"fit {method}", f"{rows}x15") for rows in (100_000, 1_000_000))
        time = against(after.seconds / before.seconds, 12, at_most=True)
        yield [method, duration(before), duration(after), time, against(after.peak_bytes / 120e6, 3, at_most=True)]


def gradients() -> Iterator[list[str]]:
    products = in_library("gradient", "1000000x15")
    for objective in ("smooth-auc", "smooth-pauc", "smooth-tpf", "logistic"):
        whole = in_library(f"gradient {objective}", "1000000x15")
        yield [
            objective,
            duration(whole),
            duration(products),
            against(whole.seconds / products.seconds, 2, at_most=True),
        ]


def two_threads(tables: Tables, to_screen: Path) -> Iterator[list[str]]:
    small, medium = SHAPES["small"], Shape(10_000, 15)
    for job, shape in (
        (Job("compare", "compare", STATUS), small),
        (Job("compare auto, 5 repeats", "compare", {**STATUS, "methods": "auto", "repeats": 5}), medium),
        (Job("roc, 2,000 bootstraps", "roc", {**STATUS, "bootstrap": 2000}), medium),
        (Job("fit, 500 bootstraps", "fit", {**STATUS, "bootstrap": 500}), small),
        (Job("screen", "screen", STATUS), None),
    ):
        data = tables.path(shape) if shape else to_screen
        # They take turns, so that a busy spell slows them alike.
        runs = [[on_command_line(job, data, threads=threads) for threads in (1, 2)] for _ in range(2)]
        one, two = (Timing(min(run[k].seconds for run in runs)) for k in (0, 1))
        yield [
            job.title,
            str(shape or "to screen"),
            duration(one),
            duration(two),
            against(one.seconds / two.seconds, 1.8),
        ]


def rows_scaling(jobs: Sequence[Job], tables: Tables, known: dict[str, Timing]) -> None:
    """`known` has the times already taken on the long table."""
    headings = ["Job", "Table", "A tenth of the rows", "All", "Ratio (goal 14)", "MB", "Ratio (goal 11)"]
    print_table("Ten times the rows, from a file", headings, rows_by_ten(jobs, tables, known))


def library_scaling() -> None:
    headings = ["Method", "100,000 x 15", "1,000,000 x 15", "Ratio (goal 12)", "Memory over the matrix's (goal 3)"]
    print_table("Ten times the rows, in the library", headings, fits_by_ten())
    headings = ["Objective", "Value and gradient", "The two products", "Ratio (goal 2)"]
    print_table("One evaluation at 1,000,000 x 15", headings, gradients())
    without, full = (in_library(f"compare {kind} tpf", "400x15").seconds for kind in ("estimates", "intervals"))
    print(f"\nAt 400 x 15, intervals make the default `compare` take {full / without:.2f} times as long.")


def thread_scaling(tables: Tables, to_screen: Path) -> None:
    print_table("Two threads", ["Job", "Table", "One", "Two", "Ratio (goal 1.8)"], two_threads(tables, to_screen))
