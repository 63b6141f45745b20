"""Runs the built program as a user would."""

import csv
import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("ROCSMITH", str(ROOT / "build/bin/rocsmith"))
DATASETS = ROOT / "datasets"
FIXTURES = ROOT / "tests/fixtures"


def study_rows(cases=40, controls=60, markers=3, shift=1.0, seed=1):
    """A header, then rows of status and normal markers m1, m2, ... of falling strength."""
    rng = random.Random(seed)
    rows = [["status", *(f"m{j + 1}" for j in range(markers))]]
    for status in [1] * cases + [0] * controls:
        rows.append([status, *(round(rng.gauss(status * shift / (j + 1), 1), 4) for j in range(markers))])
    return rows


class CliTest(unittest.TestCase):
    """Each test runs in a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, rows, **dialect):
        with (self.folder / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, **dialect).writerows(rows)
        return name

    def run_program(self, *arguments, status=0, **options):
        command = [PROGRAM, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False, **options)
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,), done.stderr)
        return done

    def json(self, *arguments):
        return json.loads(self.run_program(*arguments, "--format", "json").stdout)

    def csv(self, *arguments):
        return list(csv.DictReader(self.run_program(*arguments, "--format", "csv").stdout.splitlines()))

    def assert_refused(self, arguments, *parts):
        done = self.run_program(*arguments, status=2)
        self.assertEqual(done.stdout, "")
        for part in parts:
            self.assertIn(part, done.stderr)


class FaultTest(CliTest):
    """Its folder starts with the inputs in tests/fixtures/faults, each of which is easy to get wrong."""

    def setUp(self):
        super().setUp()
        for file in (FIXTURES / "faults").iterdir():
            shutil.copy(file, self.folder)

    def read(self, name):
        return list(csv.reader((self.folder / name).read_text(encoding="utf-8").splitlines()))

    def auc(self, *arguments):
        """Of the first marker, by `roc`."""
        return self.json("roc", *arguments)["markers"][0]["auc"]["estimate"]

    def held_out_auc(self, *arguments):
        return self.json("compare", *arguments, "--methods", "auto")["methods"][0]["pooled"]["auc"]

    def said(self, *arguments):
        """All that a run prints, on one line."""
        done = self.run_program(*arguments)
        return " ".join((done.stdout + done.stderr).split())
