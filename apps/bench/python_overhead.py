"""Times a fit through the Python package beside the C++ call, on one thread. Usage: python_overhead.py [BIN_FOLDER]"""

import io
import statistics
import subprocess
import sys
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

import rocsmith

ROUNDS = 5


def time_job(*arguments: str) -> str:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2] / "build/bin"
    return subprocess.run([folder / "rocsmith-time-job", *arguments], capture_output=True, text=True, check=True).stdout


def seconds(call: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(call, number=1, repeat=101))


def print_row(size: str, objective: str) -> None:
    frame = pd.read_csv(io.StringIO(time_job("draw", size)), float_precision="round_trip")
    X, y = frame.drop(columns="status"), frame["status"]
    estimator = rocsmith.PanelClassifier(objective, threads=1)
    calls: list[Callable[[], object]] = [
        partial(estimator.fit, X.to_numpy().copy(order="C"), y.to_numpy()),
        partial(estimator.fit, X, y),
        partial(rocsmith.fit_panel, frame, outcome="status", objective=objective, threads=1),
    ]
    # The rounds take turns, so that other work on the machine slows each alike.
    rounds = [[float(time_job("fit", size, objective).split()[0]), *map(seconds, calls)] for _ in range(ROUNDS)]
    native, *others = (min(column) for column in zip(*rounds, strict=True))
    cells = " | ".join(f"{1000 * each:.2f} ms ({each / native:.2f})" for each in others)
    print(f"| {size} | `{objective}` | {1000 * native:.2f} ms | {cells} |")


def main() -> None:
    warnings.simplefilter("ignore", rocsmith.Note)
    print("| Rows x markers | Method | C++ | Estimator, array | Estimator, frame | `fit_panel` |")
    print("|---|---|---:|---:|---:|---:|")
    for objective in ("smooth-auc", "auto", "logistic"):
        for size in ("500x2", "500x5", "500x15"):
            print_row(size, objective)


if __name__ == "__main__":
    main()
