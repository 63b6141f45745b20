"""Reading, as far as it shows only in the whole program."""

import json
import signal
import subprocess
import unittest
from pathlib import Path

from support import PROGRAM, ROOT, CliTest, study_rows

FIT = ("--outcome", "status", "--objective", "logistic")


class ReadingTest(CliTest):
    def setUp(self):
        super().setUp()
        self.rows = [["id" if i == 0 else f"S{i}", *row] for i, row in enumerate(study_rows())]
        self.clean = self.write("clean.csv", self.rows)

    def fitted(self, *arguments):
        self.run_program("fit", *arguments, *FIT, "--output", "model.json")
        return json.loads((self.folder / "model.json").read_text())

    def assert_like_clean(self, *arguments):
        self.assertEqual(self.fitted(*arguments)["markers"], self.fitted(self.clean)["markers"])

    def test_standard_input(self):
        text = (self.folder / self.clean).read_text()
        piped = self.run_program("fit", "-", *FIT, "--format", "csv", input=text).stdout
        self.assertEqual(piped, self.run_program("fit", self.clean, *FIT, "--format", "csv").stdout)

    def test_a_european_export_with_a_title(self):
        rows = [["Étude"], [], *([str(cell).replace(".", ",") for cell in row] for row in self.rows), ["* à jeun"]]
        path = self.folder / self.write("export.csv", rows, delimiter=";")
        path.write_bytes(path.read_text(encoding="utf-8").encode("cp1252"))
        self.assert_refused(["fit", path, *FIT], "line 1", "--encoding")
        self.assert_like_clean(path, "--encoding", "windows-1252")

    def test_outcomes_in_a_second_file(self):
        markers = [[row[0], *row[2:]] for row in self.rows]
        self.write("markers.csv", markers)
        self.write("turned.csv", zip(["analyte", "m1", "m2", "m3"], *markers[1:], strict=True))
        outcomes = [[row[0].lower(), row[1], i % 7] for i, row in enumerate(reversed(self.rows[1:]))]
        self.write("outcomes.csv", [["ID", "status", "ward"], *outcomes])
        self.write("renamed.csv", [["sample", "status", "ward"], *outcomes])
        self.assert_like_clean("markers.csv", "--join", "outcomes.csv", "--by", "id")
        self.assert_like_clean("markers.csv", "--join", "renamed.csv", "--by", "id,sample")
        self.assert_like_clean("turned.csv", "--transpose", "--join", "outcomes.csv", "--by", "id")

    def test_ids_that_do_not_join(self):
        self.write("markers.csv", [["id", "x"], ["007", 1], ["10", 2], ["11", 3], ["12", 4]])
        join = ["inspect", "markers.csv", "--outcome", "status", "--join", "outcomes.csv", "--by", "id"]
        for rows, message in [
            ([[10, 1], [10, 0]], "'10' is also in row 2"),
            ([[7, 1], [10, 0]], "'007' is not in outcomes.csv, but '7' is"),
            ([["a", 1], ["b", 0]], "Check --by"),
        ]:
            self.write("outcomes.csv", [["id", "status"], *rows])
            self.assert_refused(join, message)
        self.write("outcomes.csv", [["id", "status"], [10, 1], [11, 0], [13, 1]])
        result = self.json(*join)
        self.assertEqual(result["data"]["counts"]["without_outcome"], 2)
        self.assertIn("1 id of outcomes.csv: 13", " ".join(result["notes"]))
        self.assert_refused(["inspect", "markers.csv", "--join", "outcomes.csv"], "--by")
        self.assert_refused(["inspect", "markers.csv", "--by", "id"], "no effect")

    def test_a_model_reads_new_cells_as_it_read_its_own(self):
        cells = ["ND", 4, 9, "<LOQ", 20, 999, 7, ">30", 5, 12, "<LOD", 8]
        rows = [[i % 2, cell, "FMM"[i % 3]] for i, cell in enumerate(cells)]
        self.write("train.csv", [["status", "x", "sex"], *rows])
        model = self.fitted("train.csv", "--markers", "x,sex", "--na", "999", "--below-limit", "ND")
        self.assertEqual(model["markers"][0]["if_below_limit"], 2)
        self.assertEqual(model["censoring"]["below"], "half the limit")
        counts = {"name": "x", "cases_below": 1, "controls_below": 2, "cases_above": 1, "controls_above": 0}
        self.assertEqual(model["data"]["censored"], [counts])
        self.write("new.csv", [["SEX", "X"], *(["m", x] for x in ["ND", 2, "<4", 0.1, 999])])
        scores = [row["score"] for row in self.csv("predict", "model.json", "new.csv")]
        expected = model["intercept"] + 2 * model["markers"][0]["coefficient"] + model["markers"][1]["coefficient"]
        self.assertAlmostEqual(float(scores[0]), expected, places=12)
        self.assertEqual(scores[1:3], [scores[0]] * 2)
        self.assertEqual(scores[4], "")
        counts = self.json("evaluate", "model.json", "train.csv", "--outcome", "status")["data"]["counts"]
        self.assertEqual(counts, model["data"]["counts"])

    def test_every_command_fills_down_a_subject(self):
        rows = [[i // 3, i % 3, int(i % 6 == 2), i * 7 % 11, 9 + i // 3, i // 3 % 2] for i in range(60)]
        header = ["id", "visit", "status", "x", "time", "died"]
        self.write("full.csv", [header, *rows])
        self.write("sparse.csv", [header, *(row if row[1] == 0 else ["", *row[1:4], "", ""] for row in rows)])
        for command, key, *options in [
            ("roc", "markers", "--outcome", "died"),
            ("repeated", "schemes", "--outcome", "status", "--visit", "visit"),
            ("prognosis", "hazard_ratio", "--time", "time", "--event", "died", "--visit", "visit"),
        ]:
            options += ["--subject", "id", "--markers", "x"]
            self.assertEqual(*(self.json(command, file, *options)[key] for file in ("full.csv", "sparse.csv")))

    def test_inspect(self):
        rows = [
            ["Title"],
            ["id", "status", "x", "y"],
            ["a", "ill", "<1", 1],
            ["b", "well", "", "x"],
            ["c", "ill", 3, 2],
        ]
        result = self.json("inspect", self.write("odd.csv", rows), "--outcome", "status")
        self.assertEqual((result["header_rows"], result["rows"]), ([2], 3))
        self.assertEqual(
            [column["role"] for column in result["columns"]], ["identifier", "outcome", "marker", "marker"]
        )
        self.assertEqual(result["columns"][1]["labels"], [{"name": "ill", "rows": 2}, {"name": "well", "rows": 1}])
        self.assertEqual((result["columns"][2]["missing"], result["columns"][2]["below_limit"]), (1, 1))
        self.assertIn("--case", result["problems"][0])
        self.assertIn("row 4, column 'y'", result["problems"][1])
        self.assertIn("sheet 'Data'", self.run_program("inspect", ROOT / "tests/fixtures/study.xlsx").stdout)

    def test_threads_do_not_change_a_large_file(self):
        self.write("large.csv", study_rows(cases=60_000, controls=60_000))
        one, two = (self.json("inspect", "large.csv", "--outcome", "status", "--threads", n) for n in (1, 2))
        self.assertEqual(one, two)
        self.assertEqual(one["data"]["counts"]["cases"], 60_000)

    def test_the_fuzzer_starts_from_a_model_that_loads(self):
        seed = ROOT / "tests/fuzz/seeds/model/model.json"
        self.assertEqual(len(self.csv("predict", seed, ROOT / "tests/fixtures/study.sav")), 12)

    def test_damaged_and_newer_models(self):
        model = self.fitted(self.clean)
        for text, message in [
            (json.dumps(model)[:200], "not a rocsmith model"),
            (json.dumps(model | {"format_version": 99}), "newer rocsmith"),
            (json.dumps(model | {"intercept": None}), "damaged"),
            (json.dumps(model | {"seed": -1e30}), "whole number"),
            (json.dumps(model | {"censoring": model["censoring"] | {"below": "zero"}}), "censored"),
            (json.dumps({str(key): 0 for key in range(2000)}), "keys"),
            ("[" * 100_000, "nested"),
        ]:
            (self.folder / "bad.json").write_text(text)
            self.assert_refused(["predict", "bad.json", self.clean], "bad.json", message)

    @unittest.skipUnless(Path("/dev/full").exists(), "needs a device that is always full")
    def test_a_full_disk(self):
        self.assertIn(
            "No space left", self.run_program("fit", self.clean, *FIT, "--output", "/dev/full", status=1).stderr
        )
        with open("/dev/full", "w") as full:
            done = subprocess.run(
                [PROGRAM, "inspect", self.clean], cwd=self.folder, stdout=full, stderr=subprocess.PIPE
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"No space left", done.stderr)

    def test_a_closed_pipe_ends_it_quietly(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([PROGRAM, "inspect", "-"], **pipes) as program:
            program.stdout.close()
            program.stdin.write(b"x\n1\n")
            program.stdin.close()
            self.assertEqual(program.stderr.read(), b"")
            self.assertEqual(program.wait(), -signal.SIGPIPE)
