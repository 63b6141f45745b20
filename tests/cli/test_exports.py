"""Exports that need nothing but Python to check. check_exports.py has the others."""

import csv
import json
import math
import re
import sqlite3

from awkward import NAMES, awkward_rows, marker_list
from exports import ExportChecks
from support import DATASETS, CliTest, study_rows


def run_python(code, rows):
    module = {}
    exec(code, module)
    return module["predict"](dict(zip(rows[0], row, strict=True)) for row in rows[1:])


def run_sqlite(code, rows, numeric, table="data"):
    def quoted(name):
        return '"' + name.replace('"', '""') + '"'

    database = sqlite3.connect(":memory:")
    columns = ", ".join(quoted(name) + (" REAL" if numeric else " TEXT") for name in rows[0])
    database.execute(f"CREATE TABLE {quoted(table)} ({columns})")
    database.executemany(f"INSERT INTO {quoted(table)} VALUES ({', '.join('?' * len(rows[0]))})", rows[1:])
    cursor = database.execute(code)
    names = [column[0] for column in cursor.description]
    return [dict(reversed(list(zip(names, row, strict=True)))) for row in cursor]


class PythonExport(ExportChecks, CliTest):
    form = "python"

    def run_export(self, code, data, numeric):
        rows = self.rows_of(data)
        if numeric:
            rows[1:] = [[cell if cell.isalpha() else float(cell) for cell in row] for row in rows[1:]]
        results = run_python(code, rows)
        return [
            {key: None if isinstance(value, float) and math.isnan(value) else value for key, value in row.items()}
            for row in results
        ]

    def test_rounding_says_how_many_training_calls_change(self):
        data = DATASETS / "wdbc.csv"
        self.run_program("fit", data, "--outcome", "diagnosis", "--case", "malignant", "--output", "model.json")
        exact = [int(row["call"]) for row in self.csv("predict", "model.json", data)]
        counts = []
        for digits in [1, 2, 3, 4, 15]:
            done = self.export("--digits", digits)
            calls = [row["call"] for row in run_python(done.stdout, self.rows_of(data))]
            counts.append(sum(a != b for a, b in zip(exact, calls, strict=True)))
            self.assertIn(f"changes {counts[-1]} of the 569 training calls", done.stderr)
            for number in re.findall(r"total \+= (\S+)", done.stdout):
                self.assertEqual(float(number), float(f"{float(number):.{digits}g}"))
        self.assertGreater(counts[0], 0)
        self.assertEqual(counts[-1], 0)


class SqliteExport(ExportChecks, CliTest):
    form = "sql"

    def run_export(self, code, data, numeric):
        return run_sqlite(code, self.rows_of(data), numeric)

    def test_another_table_with_a_score_of_its_own(self):
        rows = study_rows()
        data = self.write("study.csv", rows)
        self.run_program("fit", data, "--outcome", "status", "--output", "model.json")
        table = 'x"; DROP TABLE y; --'
        rows = [[*row, "score" if row is rows[0] else 1000] for row in rows]
        found = run_sqlite(self.export("--table", table).stdout, rows, True, table)
        self.assertEqual(
            [row["call"] for row in found], [int(row["call"]) for row in self.csv("predict", "model.json", data)]
        )

    def test_more_terms_than_an_expression_can_nest(self):
        data = self.write("wide.csv", study_rows(10, 10, 1100))
        self.assert_as_predict(data, "--outcome", "status", "--objective", "ridge", numeric=True)


class Tables(CliTest):
    def setUp(self):
        super().setUp()
        data = self.write("study.csv", awkward_rows(gaps=False))
        options = ["--outcome", "status", "--markers", marker_list(NAMES), "--objective", "logistic"]
        self.run_program("fit", data, *options, "--output", "model.json")

    def test_csv_has_every_digit_and_no_formula(self):
        rows = list(csv.DictReader(self.run_program("export", "model.json", "--to", "csv").stdout.splitlines()))
        model = json.loads((self.folder / "model.json").read_text(encoding="utf-8"))
        self.assertEqual([row["marker"] for row in rows[:-2]], [name.replace("=", "'=") for name in NAMES])
        numbers = [*(marker["coefficient"] for marker in model["markers"]), model["intercept"], model["threshold"]]
        self.assertEqual([float(row["coefficient"]) for row in rows], numbers)

    def test_a_spreadsheet_has_names_as_text_and_formulas_within_excels_limits(self):
        text = self.run_program("export", "model.json", "--to", "excel").stdout
        headings, formulas = csv.reader(text.removeprefix("\ufeff").splitlines())
        self.assertEqual(headings[: len(NAMES) + 2], [*(name.replace("=", "'=") for name in NAMES), "score", "call"])
        for formula in formulas[len(NAMES) :]:
            self.assertRegex(formula, "^=.{1,8191}$")
            self.assertLessEqual(max(map(len, formula.split('"')[1::2]), default=0), 255)

    def test_options_without_effect_are_refused(self):
        self.assert_refused(["export", "model.json", "--to", "r", "--table", "x"], "--table has no effect")
        self.assert_refused(["export", "model.json", "--to", "r", "--digits", "0"], "from 1 to 15")
        self.assert_refused(["export", "model.json", "--to", "pyton"], "'python'")
