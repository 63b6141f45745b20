"""Times one job: through the command line, inside the library, or in an R or Python worker."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from jobs import Job, Peer
from tables import PROGRAMS

HERE = Path(__file__).resolve().parent
Answer = TypeVar("Answer")
Task = dict[str, object]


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


def output_of(command: Sequence[str | Path], text: str | None = None) -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    print(done.stderr, end="", file=sys.stderr)
    return done.stdout


def on_command_line(job: Job, data: Path, model: Path | None = None, threads: int = 1) -> Timing:
    """The whole process, from its start to its output in a file."""
    arguments = [job.command, *([str(model)] if model else [])]
    arguments += [str(data)] if job.command not in ("export", "plan") else []
    arguments += [f"--{name}" + ("" if value is True else f"={value}") for name, value in job.options.items()]
    arguments += [f"--threads={threads}"] if job.command not in ("export", "plan") else []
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


def in_library(job: str, data: str | Path) -> Timing:
    name, *arguments = job.split()
    seconds, value, peak = map(float, output_of([PROGRAMS / "rocsmith-time-job", name, data, *arguments]).split())
    return Timing(seconds, value, peak)


def our_task(job: Job, model: Path | None) -> Task:
    return {"command": job.command, "options": job.options, "figure": job.figure, "model": model and str(model)}


def peer_task(peer: Peer, measure: str = "auc", model: Path | None = None) -> Task:
    limits = {"rows": peer.most_rows, "markers": peer.most_markers}
    return {"peer": peer.name, **limits, "measure": measure, "model": model and str(model)}


def in_worker(language: str, data: Path, tasks: Sequence[Task]) -> list[Timing | None]:
    """The worker reads the table once, and forks for each task. None is for what is missing, or a failed peer."""
    command = ["Rscript", str(HERE / "worker.R")] if language == "r" else [sys.executable, str(HERE / "worker.py")]
    if not tasks or shutil.which(command[0]) is None:
        return [None] * len(tasks)
    # Not every function takes a number of threads.
    one_core = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]
    answers = json.loads(output_of([*one_core, *command, data], json.dumps(tasks))) or [None] * len(tasks)
    return [answer and Timing(**answer) for answer in answers]


def of_peer(peer: Peer, data: Path, measure: str = "auc") -> Timing | None:
    return in_worker(peer.language, data, [peer_task(peer, measure)])[0]


def start_and_read(data: Path) -> float:
    """What a script pays before a peer can begin. R with fread is quicker at it than Python with pandas."""
    script = "invisible(data.table::fread(commandArgs(TRUE), nThread = 1))"
    return least_time(lambda: output_of(["Rscript", "-e", script, data]))[0]
