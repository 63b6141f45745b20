#!/usr/bin/env python3
"""Times the loading of a tall and a wide CSV file beside data.table's fread, on the same thread counts.

rocsmith's time runs to the finished sample, with its outcome read and its checks made; fread's to its table.
Each run is a new process, as it is for a user, and the start of R is not counted.
"""

import json
import math
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

LOAD = Path(__file__).resolve().parents[2] / "build/bin/rocsmith-load"
SHAPES = [(1_000_000, 15), (500, 20_000)]
RUNS = 5
FREAD = """
arguments <- commandArgs(TRUE)
library(data.table)
time <- system.time(table <- fread(arguments[1], nThread = as.integer(arguments[2]), showProgress = FALSE))
cat(sprintf('{"seconds": %f, "cpu_seconds": %f, "sum": %.17g}',
            time[[3]], time[[1]] + time[[2]], sum(vapply(table, sum, 0)[-1])))
"""

Result = dict[str, float]


def write_table(path: Path, rows: int, markers: int, digits: int) -> None:
    """Cells are drawn from a pool, which is quick, and too large for a branch predictor to learn."""
    rng = random.Random(1)
    pool = [f"{rng.gauss(0, 1):.{digits}g}" for _ in range(100_000)]
    with path.open("w") as file:
        file.write(",".join(["status", *(f"m{j}" for j in range(markers))]) + "\n")
        for i in range(rows):
            file.write(",".join([str(i % 2), *rng.choices(pool, k=markers)]) + "\n")


def has_fread() -> bool:
    check = ["Rscript", "-e", "library(data.table)"]
    return shutil.which("Rscript") is not None and subprocess.run(check, capture_output=True).returncode == 0


def medians(commands: list[list[str]]) -> list[Result]:
    """The commands take turns, so that a busy spell slows them alike."""
    rounds = [[json.loads(subprocess.check_output(command)) for command in commands] for _ in range(RUNS)]
    return [{key: sorted(run[key] for run in runs)[RUNS // 2] for key in runs[0]} for runs in zip(*rounds, strict=True)]


def compare(path: Path, threads: int, with_fread: bool) -> str:
    programs = [[str(LOAD)], *([["Rscript", "-e", FREAD]] if with_fread else [])]
    ours, *peers = medians([[*program, str(path), str(threads)] for program in programs])
    memory = ours["peak_bytes"] / (8 * ours["values"])
    text = f"rocsmith {ours['seconds']:.2f} s (CPU {ours['cpu_seconds']:.2f}), {memory:.1f} x the matrix's memory"
    for peer in peers:
        if not math.isclose(ours["sum"], peer["sum"], abs_tol=1e-6):
            raise SystemExit(f"The two read different numbers: their sums are {ours['sum']} and {peer['sum']}.")
        text += f"; fread {peer['seconds']:.2f} s (CPU {peer['cpu_seconds']:.2f})"
    return text


def main() -> None:
    with_fread = has_fread()
    if not with_fread:
        print("data.table is not installed (r-cran-data.table), so fread is not timed.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, markers in SHAPES:
            for digits in (6, 15):
                write_table(path, rows, markers, digits)
                for threads in (1, 2):
                    case = f"{rows:,} x {markers:,}, {digits} digits, threads {threads}"
                    print(f"{case}: {compare(path, threads, with_fread)}", flush=True)


if __name__ == "__main__":
    main()
