"""Times one job: through the command line, or in an R or Python worker."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from jobs import Job
from tables import PROGRAMS

HERE = Path(__file__).resolve().parent
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Timing:
    seconds: float
    value: float | None = None
    peak_bytes: float = 0
    # It did a part of the work, and its time is scaled up.
    sampled: bool = False


def least_time(work: Callable[[], Answer]) -> tuple[float, Answer]:
    """Of three runs, or more if they are quick and fewer if slow. Other programs only ever add to a time."""
    seconds: list[float] = []
    while sum(seconds) < (1 if len(seconds) < 3 else 0.1):
        start = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), answer


def figure_in(result: Any, path: Sequence[str | int]) -> float | None:  # noqa: ANN401
    for step in path:
        result = result[step]
    return float(result) if path else None


def output_of(command: Sequence[str | Path]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    print(done.stderr, end="", file=sys.stderr)
    return done.stdout


def on_command_line(job: Job, data: Path, model: Path | None, threads: int = 1) -> Timing:
    """The whole process, from its start to its output in a file."""
    arguments = [job.command, *([str(model)] if model else []), str(data), f"--threads={threads}"]
    arguments += [f"--{name}" + ("" if value is True else f"={value}") for name, value in job.options.items()]
    arguments += ["--format=json"] if job.figure else ["--format=csv"] if job.command == "predict" else []
    with tempfile.TemporaryDirectory() as folder:
        result, peak = Path(folder, "result"), Path(folder, "peak")
        # A child of this process would report this one's peak memory if that were the larger.
        command = ["time", "--format=%M", f"--output={peak}", str(PROGRAMS / "rocsmith"), *arguments]

        def run() -> None:
            with result.open("wb") as file:
                done = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True, check=False)
            if done.returncode != 0:
                raise SystemExit(f"rocsmith {' '.join(arguments)} failed:\n{done.stderr}")

        seconds, _ = least_time(run)
        value = figure_in(json.loads(result.read_bytes()), job.figure) if job.figure else None
        return Timing(seconds, value, 1024 * int(peak.read_text()))


def in_worker(language: str, job: Job, data: Path, model: Path | None, peer: bool = False) -> Timing | None:
    """On a frame that is already in memory. None if the package or the peer is not installed."""
    command = ["Rscript", str(HERE / "worker.R")] if language == "r" else [sys.executable, str(HERE / "worker.py")]
    if shutil.which(command[0]) is None:
        return None
    task = {**asdict(job), "peer": asdict(job)["peer"] if peer else None, "model": model and str(model)}
    # Not every function takes a number of threads.
    one_core = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]
    answer = json.loads(output_of([*one_core, *command, data, json.dumps(task)]))
    return Timing(**answer) if answer else None


def start_and_read(data: Path) -> float:
    """What a script pays before a peer can begin. R with fread is quicker at it than Python with pandas."""
    script = "invisible(data.table::fread(commandArgs(TRUE), nThread = 1))"
    return least_time(lambda: output_of(["Rscript", "-e", script, data]))[0]
