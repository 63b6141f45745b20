#!/usr/bin/env python3
"""Times rocsmith beside its peers, on one thread, on freshly drawn data. Prints the tables of docs/benchmark.md."""

import argparse
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TIME_JOB = HERE.parents[1] / "build/bin/rocsmith-time-job"
NOT_INSTALLED = 3


@dataclass(frozen=True)
class Timing:
    seconds: float
    quality: float
    peak_bytes: float = 0


@dataclass(frozen=True)
class Race:
    title: str
    shape: str
    job: str
    peer: str
    goal: float


RACES = [
    Race("smooth AUC", "500x7", "fit smooth-auc auc", "sauc.phi", 100),
    Race("smooth AUC", "4000x5", "fit smooth-auc auc", "sauc.phi", 1000),
    Race("smooth TPF", "16000x15", "fit smooth-tpf tpf", "maxTPR", 50),
    Race("exact AUC", "4000x2", "fit auc auc", "AUC-opt", 15),
    Race("exact AUC", "16000x2", "fit auc auc", "AUC-opt", 50),
    Race("global AUC", "500x7", "fit auc auc", "Nelder-Mead, AUC", 10),
    Race("global TPF", "500x7", "fit tpf tpf", "Nelder-Mead, TPF", 10),
    Race("screen of all pairs", "table", "screen 1", "grid.auc", 500),
    Race("screen, with its selection check", "table", "screen-checked 1", "grid.auc", 500),
    Race("AUC of given scores", "10000000x1", "auc", "scikit-learn", 15),
    Race("2,000 bootstraps of pAUC", "100000x1", "bootstrap", "fbroc", 4),
    Race("2,000 bootstraps of pAUC", "1000x1", "bootstrap", "pROC", 100),
    Race("tuned ridge", "400x15", "fit ridge auc", "cv.glmnet, ridge", 2),
    Race("tuned ridge", "200x2000", "fit ridge auc", "cv.glmnet, ridge", 2),
    Race("tuned lasso", "400x15", "fit lasso auc", "cv.glmnet, lasso", 2),
    Race("tuned lasso", "200x2000", "fit lasso auc", "cv.glmnet, lasso", 2),
    Race("auto, for TPF", "400x15", "fit auto tpf", "maxTPR", 20),
    Race("default compare, no intervals", "400x15", "compare estimates tpf", "maxTPR, 10 folds", 2),
]


def timing_of(command: list[str]) -> Timing | None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == NOT_INSTALLED:
        return None
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    return Timing(*map(float, done.stdout.splitlines()[-1].split()))


def ours(job: str, data: str) -> Timing:
    name, *arguments = job.split()
    timing = timing_of([str(TIME_JOB), name, data, *arguments])
    assert timing is not None
    return timing


def theirs(peer: str, data: str) -> Timing | None:
    if peer in ("AUC-opt", "scikit-learn"):
        # Debian's scikit-learn belongs to Debian's Python.
        return timing_of([shutil.which("/usr/bin/python3") or "python3", str(HERE / "peers.py"), peer, data])
    return timing_of(["Rscript", str(HERE / "peers.R"), peer, data]) if shutil.which("Rscript") else None


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 1 else f"{seconds:,.1f} s"


def run_race(race: Race, data: str) -> str:
    our, their = ours(race.job, data), theirs(race.peer, data)
    cells = [race.title, race.shape, duration(our.seconds), f"{our.peak_bytes / 1e6:.0f}", race.peer]
    if their is None:
        cells += ["not installed", "", f"{race.goal:,}", f"{our.quality:.6f}", ""]
    else:
        ratio = their.seconds / our.seconds
        cells += [duration(their.seconds), f"{ratio:,.1f}" + ("" if ratio >= race.goal else " (short)")]
        cells += [f"{race.goal:,}", f"{our.quality:.6f}", f"{their.quality:.6f}".replace("nan", "")]
    return f"| {' | '.join(cells)} |"


def print_scaling(table: str, with_exact: bool) -> None:
    print(
        "\n| Job | 100,000 rows | 1,000,000 rows | Ratio | Peak memory over the matrix's |\n|---|---:|---:|---:|---:|"
    )
    jobs = [("smooth-auc auc", 15), ("smooth-tpf tpf", 15), ("auto auc", 15), ("logistic auc", 15)] + [
        ("auc auc", 2)
    ] * with_exact
    for job, markers in jobs:
        small, large = (ours(f"fit {job}", f"{rows}x{markers}") for rows in (100_000, 1_000_000))
        print(
            f"| {job.split()[0]}, {markers} markers | {duration(small.seconds)} | {duration(large.seconds)} "
            f"| {large.seconds / small.seconds:.1f} | {large.peak_bytes / (8e6 * markers):.1f} |",
            flush=True,
        )
    one, two = (ours(f"screen-checked {threads}", table).seconds for threads in (1, 2))
    print(f"\nTwo threads screen {one / two:.2f} times as fast as one.")
    without, full = (ours(f"compare {kind} tpf", "400x15").seconds for kind in ("estimates", "intervals"))
    print(f"With intervals, the default compare takes {full / without:.2f} times as long as without.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", default="250x400", help="a CSV file with a 0/1 `status` column first, to screen")
    parser.add_argument("--only", default="", help="run the rows whose title has this text; or `scaling`")
    parser.add_argument("--seed", default="1", help="for the drawn data")
    parser.add_argument("--long", action="store_true", help="also time `exact` on 1,000,000 rows")
    options = parser.parse_args()
    os.environ.update(SEED=options.seed, OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    print("| Job | Rows x markers | rocsmith | MB | Peer | Its time | Ratio | Goal | Our value | Its value |")
    print("|---|---|---:|---:|---|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        for race in (race for race in RACES if options.only in race.title):
            data = options.table if race.shape == "table" else race.shape
            if not data.endswith(".csv") and race.peer != "scikit-learn":
                drawn = Path(folder, f"{data}.csv")
                drawn.write_bytes(subprocess.check_output([TIME_JOB, "draw", data]))
                data = str(drawn)
            print(run_race(race, data), flush=True)
    if options.only in ("", "scaling"):
        print_scaling(options.table, options.long)


if __name__ == "__main__":
    main()
