#!/usr/bin/env python3
"""Times rocsmith beside its peers on freshly drawn data, and prints the table of docs/benchmark.md."""

import argparse
import math
import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from jobs import JOBS, Job
from measure import Timing, in_worker, on_command_line, start_and_read
from tables import PROGRAMS, Tables

HEADINGS = ["Job", "Table", "Command line", "R", "Python", "Peer", "Its time", "Ratios", "Values", "MB", "Growth"]


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def duration(timing: Timing | None) -> str:
    if timing is None:
        return "-"
    text = f"{rounded(1000 * timing.seconds)} ms" if timing.seconds < 1 else f"{rounded(timing.seconds)} s"
    return text + ("†" if timing.sampled else "")


def race(job: Job, tables: Tables, own_table: Path | None) -> list[str]:
    data = own_table or tables.path(job.shape)
    model = tables.model(job.shape) if job.command in ("predict", "evaluate") else None
    ours = on_command_line(job, data, model)
    hosts = [in_worker(language, job, data, model) for language in ("r", "python")]
    # The readers of R and pandas can differ in a last bit, which can lead a search elsewhere.
    if any(host and not math.isclose(host.value or 0, ours.value or 0, abs_tol=0.02) for host in hosts):
        raise SystemExit(f"{job.title}: R, Python and the command line disagree")
    peer = in_worker(job.peer.language, job, data, model, peer=True) if job.peer else None
    ratios = [(peer.seconds + start_and_read(data)) / ours.seconds] if peer else []
    ratios += [peer.seconds / host.seconds if host else math.nan for host in hosts if peer]
    growth = ""
    if job.shape.rows >= 100_000 and own_table is None:
        tenth = on_command_line(job, tables.path(replace(job.shape, rows=job.shape.rows // 10)), model)
        growth = rounded(ours.seconds / tenth.seconds)
    return [
        job.title,
        own_table.name if own_table else str(job.shape),
        *map(duration, (ours, *hosts)),
        job.peer.name if job.peer else "none",
        duration(peer),
        ", ".join(map(rounded, ratios)),
        ", ".join(f"{each.value:.3f}" for each in (ours, peer) if each and each.value),
        f"{ours.peak_bytes / 1e6:,.0f}",
        growth,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the jobs whose title has this text")
    parser.add_argument("--table", type=Path, help="your own CSV file, with a 0/1 `status` column first")
    parser.add_argument("--seed", type=int, default=1, help="for the drawn data")
    options = parser.parse_args()
    if not (PROGRAMS / "rocsmith-draw").exists() or shutil.which("time") is None:
        raise SystemExit("This needs the programs that tests/run builds, and GNU time (Debian's package `time`).")
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    jobs = [job for job in JOBS if options.only in job.title]
    if options.table:
        jobs = list(
            {(job.title, job.peer): job for job in jobs if job.command in ("fit", "compare", "screen")}.values()
        )
    print(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}")
    with tempfile.TemporaryDirectory() as folder:
        for job in jobs:
            print(f"| {' | '.join(race(job, Tables(Path(folder), options.seed), options.table))} |", flush=True)


if __name__ == "__main__":
    main()
