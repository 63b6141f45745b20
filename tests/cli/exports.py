"""What every exported formula must do. A subclass says how its language is run."""

import csv
import itertools
import json
import math
import random

from awkward import AWKWARD_CELLS, CODES, NAMES, TEXT_MARKER, awkward_rows, marker_list
from support import DATASETS, study_rows

MARKERS = ["--markers", marker_list([*NAMES, TEXT_MARKER])]


class ExportChecks:
    """Mixed into a CliTest. `run_export(code, data, numeric)` returns a dict of columns for each row of the file."""

    form = ""
    tolerance = 1e-12

    def rows_of(self, data):
        with (self.folder / data).open(newline="", encoding="utf-8") as file:
            return list(csv.reader(file))

    def export(self, *options):
        return self.run_program("export", "model.json", "--to", self.form, *options)

    def assert_as_predict(self, data, *options, numeric=False):
        self.run_program("fit", data, *options, "--output", "model.json")
        expected = self.csv("predict", "model.json", data)
        found = self.run_export(self.export().stdout, data, numeric)
        self.assertEqual({row["call"] for row in expected} - {""}, {"0", "1"})
        self.assert_same_rows(expected, found)
        return expected

    def assert_same_rows(self, expected, found):
        for ours, theirs in zip(expected, found, strict=True):
            self.assertEqual(theirs["flag"], ours["flag"], ours)
            self.assertEqual(theirs["call"], int(ours["call"]) if ours["call"] else None, ours)
            self.assertEqual(theirs.get("zone") or "", ours.get("zone", ""), ours)
            for key in ours.keys() & {"score", "risk"}:
                if ours[key]:
                    delta = self.tolerance * max(1, abs(float(ours[key])))
                    self.assertAlmostEqual(theirs[key], float(ours[key]), delta=delta, msg=ours)
                else:
                    self.assertIsNone(theirs[key], ours)

    def test_real_data_in_columns_of_numbers(self):
        options = ["--outcome", "diagnosis", "--case", "malignant", "--prevalence", "0.1"]
        self.assert_as_predict(DATASETS / "wdbc.csv", *options, numeric=True)

    def test_limits_and_curves_at_their_knots_between_them_and_beyond(self):
        rng = random.Random(2)
        header = ["status", "bent", "skewed", "line", "amount"]
        rows = [
            [y, rng.gauss(-3, 1 + 2 * y), math.exp(rng.gauss(y, 0.6 + y)), rng.gauss(y, 1), math.exp(rng.gauss(y, 1))]
            for y in [0, 1] * 150
        ]
        self.write("study.csv", [header, *rows])
        kinds = set()
        for options in [[], ["--transform", "curve"], ["--transform", "curve", "--objective", "logistic"]]:
            self.run_program("fit", "study.csv", "--outcome", "status", *options, "--output", "model.json")
            new = [header]
            for term in json.loads((self.folder / "model.json").read_text())["markers"]:
                knots = term.get("clip") or term["curve"]["knots"]
                kinds.add((term["transform"], term.get("curve", {}).get("scale")))
                between = [(a + b) / 2 for a, b in itertools.pairwise(knots)]
                for value in [*knots, *between, knots[0] - abs(knots[0]) / 2, knots[-1] + 5]:
                    new.append(
                        [value if name == term["name"] else x for name, x in zip(header, rng.choice(rows), strict=True)]
                    )
            expected = self.csv("predict", "model.json", self.write("new.csv", new), "--allow-extreme")
            self.assertTrue(all(row["score"] for row in expected))
            self.assert_same_rows(expected, self.run_export(self.export().stdout, "new.csv", True))
        self.assertEqual(kinds, {("none", None), ("log", None), ("curve", "linear"), ("curve", "log")})

    def test_computed_terms(self):
        rng = random.Random(3)

        def row(y):
            amounts = [round(math.exp(rng.gauss(y / 2, 1)), 2) + 0.01 for _ in "ab"]
            return [y, *amounts, rng.randint(30, 80), rng.choice(["A", "B b", "C"]), rng.randint(1, 3)]

        header, rows = ["status", "a", "b (x)", "age", "site", "grade"], [row(i % 2) for i in range(150)]
        rows[0][1], rows[1][2], rows[2][4], rows[3][1] = "", "", "", "<LOD"
        self.write("study.csv", [header, *rows])
        odd = [[1, 1, 0, 50, "a", 1], [1, -9, "", 50, "C", 2], [1, 0, 1, 40, "C", 3], [1, "", "", "", "", ""]]
        new = self.write("new.csv", [header, *rows[:30], *odd])
        terms = "log(a), a/`b (x)`, site:age, factor(grade), age > 50 & a < 2, min(sqrt(a), 2)^-1.5"
        fit = ["fit", "study.csv", "--outcome", "status", "--terms", terms]
        score = 'if(site != "A" | age == 50, log2(a) - exp(-a), abs(log10(`b (x)`) - 1/2)) + max(a, 1) / 3'
        define = ["define", "--score", score, "--threshold", "age / 60", "--levels", "site=B b,C", "--log-odds"]
        for command in [[*fit, "--objective", "logistic"], [*fit, "--missing", "median"], define]:
            with self.subTest(command[-1]):
                self.run_program(*command, "--output", "model.json")
                if command is define:
                    new = self.write("new.csv", [header, *rows[4:30], odd[0], *odd[2:]])
                expected = self.csv("predict", "model.json", new)
                self.assertTrue(any("undefined" in each["flag"] for each in expected))
                self.assert_same_rows(expected, self.run_export(self.export().stdout, new, False))

    def test_logs_censoring_codes_and_medians(self):
        data = self.write("study.csv", awkward_rows())
        options = ["--outcome", "status", *MARKERS, *CODES, "--transform", "log", "--missing", "median"]
        expected = self.assert_as_predict(data, *options, "--objective", "ridge")
        self.assertTrue(all(row["score"] for row in expected))

    def test_a_gap_without_a_rule_gets_no_score(self):
        data = self.write("study.csv", awkward_rows())
        options = ["--outcome", "status", *MARKERS, *CODES, "--missing", "drop"]
        expected = self.assert_as_predict(data, *options, "--objective", "smooth-auc")
        self.assertTrue(any(not row["score"] for row in expected))

    def test_zones(self):
        options = ["--outcome", "status", *MARKERS, *CODES, "--missing", "drop", "--rule-out", 0.99, "--rule-in", 0.99]
        expected = self.assert_as_predict(self.write("study.csv", awkward_rows()), *options, "--prevalence", 0.1)
        self.assertEqual({row["zone"] for row in expected}, {"low", "intermediate", "high", ""})

    def test_markers_named_as_the_results(self):
        rows = study_rows()
        rows[0][1:] = ["score", "call", "x"]
        self.assert_as_predict(
            self.write("study.csv", rows), "--outcome", "status", "--prevalence", "0.2", numeric=True
        )

    def assert_awkward_cells_as_predict(self, name, draw, *options):
        """Each cell is the marker's value in a row of its own, beside an ordinary second marker."""
        rng = random.Random(1)
        training = [[i % 2, draw(rng, i % 2), round(rng.gauss(i % 2, 1), 3)] for i in range(120)]
        self.write("study.csv", [["status", name, "other"], *training])
        self.run_program("fit", "study.csv", "--outcome", "status", *options, "--output", "model.json")
        code = self.export().stdout
        rows, expected, refused = [[name, "other"]], [], []
        for cell, other in [*((cell, 0.25) for cell in AWKWARD_CELLS), ("", "NA")]:
            self.write("new.csv", [[name, "other"], [cell, other], [training[1][1], 0.5]])
            done = self.run_program("predict", "model.json", "new.csv", "--format", "csv", status=(0, 2))
            if done.returncode == 0:
                rows.append([cell, other])
                expected.append(next(csv.DictReader(done.stdout.splitlines())))
            else:
                refused.append(cell)
        self.assert_same_rows(expected, self.run_export(code, self.write("new.csv", rows), False))
        self.assertEqual(expected[-1]["flag"], "no values")
        self.assertLessEqual({"-999", "--5", "1e", "1e999"}, set(refused))
        self.assert_no_scores(code, [[name, "other"], *([cell, 0.25] for cell in refused)])

    def assert_no_scores(self, code, rows):
        """An export may stop at a cell, and is then given each row alone."""
        try:
            # The last row keeps the column text, or R's read.csv would make 1 of "1e".
            *found, _ = self.run_export(code, self.write("new.csv", [*rows, ["<0.6", 0.25]]), False)
        except ValueError as error:
            self.assertIn("cannot read", str(error))
            for row in rows[1:] if len(rows) > 2 else []:
                self.assert_no_scores(code, [rows[0], row])
        else:
            for row, result in zip(rows[1:], found, strict=True):
                self.assertEqual((result["score"], result["call"]), (None, None), row)
                self.assertTrue(result["flag"], row)

    def test_awkward_cells_in_a_logged_amount_with_medians(self):
        def draw(rng, case):
            return round(math.exp(rng.gauss(case, 1)), 3)

        options = ["--objective", "logistic", "--transform", "auto", "--missing", "median"]
        self.assert_awkward_cells_as_predict("CRP\n(mg/L)", draw, *options)

    def test_awkward_cells_on_a_log_scale_with_limits_that_differ(self):
        def draw(rng, case):
            x, limit = round(rng.gauss(case, 2), 3), rng.choice([-1.5, -1])
            return f"<{limit}" if x < limit else f">{4 + limit}" if x > 4 + limit else x

        self.assert_awkward_cells_as_predict("NPX", draw, "--objective", "logistic")

    def test_awkward_cells_in_a_cycle_threshold(self):
        def draw(rng, case):
            x = round(rng.gauss(33 - 3 * case, 3), 2)
            return x if x < 37 else "Undetermined"

        self.assert_awkward_cells_as_predict("miR21 Ct", draw, "--objective", "logistic")

    def test_a_batch_of_one_sex_and_a_marker_of_true_and_false(self):
        rows = [[*row, "FM"[i % 3 == 0], int(i % 4 == 0)] for i, row in enumerate(study_rows(markers=1))]
        rows[0][2:] = ["sex", "smoker"]
        options = ["--outcome", "status", "--markers", "m1,sex,smoker", "--objective", "logistic"]
        self.assert_as_predict(self.write("study.csv", rows), *options)
        self.write("new.csv", [rows[0][1:], [0.5, "F", "TRUE"], [0.5, "F", "FALSE"]])
        expected = self.csv("predict", "model.json", "new.csv")
        self.assertNotEqual(expected[0]["score"], expected[1]["score"])
        self.assert_same_rows(expected, self.run_export(self.export().stdout, "new.csv", False))
