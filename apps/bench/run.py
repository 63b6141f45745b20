#!/usr/bin/env python3
"""Times rocsmith beside its peers on freshly drawn data, and prints the tables of docs/benchmark.md."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from goals import goals
from jobs import JOBS
from scaling import library_scaling, rows_scaling, thread_scaling
from survey import survey
from tables import PROGRAMS, SHAPES, Shape, Tables

PARTS = ("goals", "survey", "rows", "library", "threads")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument("--data", nargs="+", choices=SHAPES, default=list(SHAPES), help="the survey's tables")
    parser.add_argument("--only", default="", help="run the jobs whose title has this text")
    parser.add_argument("--table", type=Path, help="a CSV file to screen, with a 0/1 `status` column first")
    parser.add_argument("--seed", type=int, default=1, help="for the drawn data")
    parser.add_argument("--full", action="store_true", help="run the slow jobs through R and Python too")
    options = parser.parse_args()
    if not (PROGRAMS / "rocsmith-draw").exists() or shutil.which("time") is None:
        raise SystemExit("This needs the programs that tests/run builds, and GNU time (Debian's package `time`).")
    os.environ.update(SEED=str(options.seed), OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    jobs = [job for job in JOBS if options.only in job.title]
    with tempfile.TemporaryDirectory() as folder:
        tables = Tables(Path(folder), options.seed)
        to_screen = options.table or tables.path(Shape(250, 400))
        if "goals" in options.parts:
            goals(tables, to_screen, options.only)
        if "library" in options.parts:
            library_scaling()
        if "threads" in options.parts:
            thread_scaling(tables, to_screen)
        known = survey(jobs, options.data, tables, options.full) if "survey" in options.parts else {}
        if "rows" in options.parts:
            rows_scaling(jobs, tables, known)


if __name__ == "__main__":
    main()
