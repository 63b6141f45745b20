"""Data for the tests of the installed package, and the command line to hold it against."""

import json
import os
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import rocsmith

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("ROCSMITH", str(ROOT / "build/bin/rocsmith"))
DATASETS = ROOT / "datasets"


def study(rows=120, markers=3, seed=1):
    """Status, and markers m1, m2, ... of falling strength. m2 is skewed."""
    rng = np.random.default_rng(seed)
    status = rng.permutation(np.arange(rows) % 2)
    frame = pd.DataFrame({f"m{j}": rng.normal(1.2 * status / j) for j in range(1, markers + 1)})
    return frame.assign(m2=np.exp(frame["m2"]), status=status)


def read_csv(source):
    return pd.read_csv(source, float_precision="round_trip")


def without_source(report):
    """A report's JSON, less the name of where its data came from."""
    if isinstance(report, dict):
        return {key: without_source(value) for key, value in report.items() if key != "source"}
    return report


def flags(options):
    """Keyword arguments as the command line takes them."""
    words = []
    for name, value in options.items():
        words.append("--" + name.replace("_", "-"))
        if value is not True:
            words.append(",".join(map(str, value)) if isinstance(value, list) else str(value))
    return words


class PackageTest(unittest.TestCase):
    """Each test has a folder of its own, and hears of notes only if it listens for them."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        catcher = warnings.catch_warnings()
        catcher.__enter__()
        self.addCleanup(catcher.__exit__, None, None, None)
        warnings.simplefilter("ignore", rocsmith.Note)

    def write(self, frame, name="study.csv"):
        frame.to_csv(self.folder / name, index=False)
        return self.folder / name

    def program(self, *arguments, status=0):
        done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def program_json(self, *arguments):
        return json.loads(self.program(*arguments, "--format", "json").stdout)
