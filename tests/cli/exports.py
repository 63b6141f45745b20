"""What every exported formula must do. A subclass says how its language is run."""

import csv

from awkward import CODES, NAMES, TEXT_MARKER, awkward_rows, marker_list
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
        self.assertEqual(len(found), len(expected))
        self.assertEqual({row["call"] for row in expected} - {""}, {"0", "1"})
        for ours, theirs in zip(expected, found, strict=True):
            self.assertEqual(theirs["call"], int(ours["call"]) if ours["call"] else None, ours)
            for key in ours.keys() & {"score", "risk"}:
                if ours[key]:
                    self.assertAlmostEqual(theirs[key], float(ours[key]), delta=self.tolerance, msg=ours)
                else:
                    self.assertIsNone(theirs[key], ours)
        return expected

    def test_real_data_in_columns_of_numbers(self):
        options = ["--outcome", "diagnosis", "--case", "malignant", "--prevalence", "0.1"]
        self.assert_as_predict(DATASETS / "wdbc.csv", *options, numeric=True)

    def test_logs_censoring_codes_and_medians(self):
        data = self.write("study.csv", awkward_rows())
        options = ["--outcome", "status", *MARKERS, *CODES, "--transform", "log", "--missing", "median"]
        expected = self.assert_as_predict(data, *options, "--objective", "ridge")
        self.assertTrue(all(row["score"] for row in expected))

    def test_a_gap_without_a_rule_gets_no_score(self):
        data = self.write("study.csv", awkward_rows())
        expected = self.assert_as_predict(data, "--outcome", "status", *MARKERS, *CODES, "--objective", "smooth-auc")
        self.assertTrue(any(not row["score"] for row in expected))

    def test_markers_named_as_the_results(self):
        rows = study_rows()
        rows[0][1:] = ["score", "call", "x"]
        self.assert_as_predict(
            self.write("study.csv", rows), "--outcome", "status", "--prevalence", "0.2", numeric=True
        )

    def test_a_word_among_numbers_never_gives_a_score(self):
        rows = awkward_rows(gaps=False)
        options = ["--outcome", "status", *MARKERS, "--objective", "logistic", "--missing", "median"]
        self.run_program("fit", self.write("study.csv", rows), *options, "--output", "model.json")
        code = self.export().stdout
        for word in ["haemolysed", "10-20", "1.2.3", "<high"]:
            rows[1][2] = word
            try:
                found = self.run_export(code, self.write("new.csv", rows[:3]), False)
            except ValueError as error:
                self.assertIn(word, str(error))
            else:
                self.assertEqual((found[0]["score"], found[0]["call"]), (None, None), word)
                self.assertIsNotNone(found[1]["score"])
