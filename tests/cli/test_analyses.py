"""fit, predict, export, roc, compare, screen and evaluate, as a user runs them."""

import csv
import json
import math
import random
import signal
import subprocess
import time

from support import DATASETS, PROGRAM, CliTest, study_rows

STUDY = ["study.csv", "--outcome", "status"]


def auc(rows, scores):
    cases = [s for row, s in zip(rows, scores, strict=True) if row[0] == 1]
    controls = [s for row, s in zip(rows, scores, strict=True) if row[0] == 0]
    return sum((a > b) + (a == b) / 2 for a in cases for b in controls) / len(cases) / len(controls)


class Analyses(CliTest):
    def setUp(self):
        super().setUp()
        self.rows = study_rows()
        self.write("study.csv", self.rows)

    def test_predict_reproduces_the_reported_value_whatever_the_layout(self):
        fitted = self.json("fit", *STUDY, "--objective", "auc", "--output", "m.json")
        self.assertTrue(fitted["search"]["proven"])
        scores = [float(row["score"]) for row in self.csv("predict", "m.json", "study.csv")]
        self.assertAlmostEqual(auc(self.rows[1:], scores), fitted["search"]["value"], places=14)
        self.write("new.csv", [row[::-1] for row in [self.rows[0], self.rows[7], [1, 0.5, "", 1]]])
        alone, incomplete = self.csv("predict", "m.json", "new.csv")
        self.assertEqual(float(alone["score"]), scores[6])
        self.assertEqual((incomplete["score"], incomplete["call"]), ("", ""))

    def test_the_exported_formula_gives_the_score_by_hand(self):
        rows = [[*self.rows[0][:3], "=1+1"], *([s, 5000 * a, math.exp(2 * b), c] for s, a, b, c in self.rows[1:])]
        self.write("study.csv", rows)
        self.run_program("fit", *STUDY, "--objective", "logistic", "--transform", "auto", "--output", "m.json")
        exported = list(csv.DictReader(self.run_program("export", "m.json", "--to", "csv").stdout.splitlines()))
        self.assertEqual([row["transform"] for row in exported[:3]], ["none", "log", "none"])
        self.assertEqual(exported[2]["marker"], "'=1+1")
        a, b, c, intercept, threshold = (float(row["coefficient"]) for row in exported)
        self.assertLess(abs(a), 0.001)
        by_hand = intercept + a * rows[1][1] + b * math.log(rows[1][2]) + c * rows[1][3]
        predicted = self.csv("predict", "m.json", "study.csv")[0]
        self.assertAlmostEqual(float(predicted["score"]), by_hand, places=13)
        self.assertEqual(predicted["call"], str(int(by_hand > threshold)))

    def test_output_is_identical_on_one_and_two_threads(self):
        for command in (
            ["compare", "--fpf", 0.2, "--repeats", 2, "--permutations", 19, "--methods", "lasso,smooth-tpf"],
            ["compare", "--max-markers", 2, "--methods", "auto,forest,pauc"],
            ["fit", "--bootstrap", 20, "--prevalence", 0.1],
            ["roc", "--bootstrap", 200],
            ["screen", "--objective", "tpf,auc", "--cross-validate"],
        ):
            one, two = (
                self.run_program(command[0], *STUDY, *command[1:], "--format", "json", "--threads", n) for n in (1, 2)
            )
            self.assertEqual(one.stdout, two.stdout)

    def test_every_format_of_every_analysis_on_real_data(self):
        data = [DATASETS / "wdbc.csv", "--outcome", "diagnosis", "--case", "malignant"]
        data += ["--markers", "radius_mean,texture_mean,symmetry_se"]
        for command, heading in (("roc", "DeLong"), ("fit", "Training"), ("compare", "Held-out"), ("screen", "best 3")):
            self.assertIn(heading, self.run_program(command, *data).stdout)
            self.assertEqual(self.json(command, *data)["data"]["counts"]["cases"], 212)
            self.assertTrue(all(None not in row and None not in row.values() for row in self.csv(command, *data)))

    def test_compare_has_the_default_methods_and_takes_given_folds(self):
        methods = self.json("compare", *STUDY, "--fpf", 0.2)["methods"]
        self.assertEqual(
            [each["name"] for each in methods], ["best-marker", "logistic", "tpf", "smooth-tpf", "auto", "curves"]
        )
        self.write("study.csv", [[*row, "site" if i == 0 else "ABC"[i % 3]] for i, row in enumerate(self.rows)])
        options = ["--methods", "logistic", "--fold-column", "site", "--scores", "scores.csv"]
        pooled = self.json("compare", *STUDY, *options)["methods"][0]["pooled"]["auc"]["estimate"]
        held_out = list(csv.DictReader((self.folder / "scores.csv").read_text().splitlines()))
        self.assertAlmostEqual(auc(self.rows[1:], [float(row["pooled_score"]) for row in held_out]), pooled)
        self.assertEqual([row["fold"] for row in held_out[:3]], ["B", "C", "A"])

        self.write("rest.csv", [row for i, row in enumerate(self.rows) if i % 3 != 1])
        self.run_program("fit", "rest.csv", *STUDY[1:], "--objective", "logistic", "--output", "m.json")
        self.assertEqual(self.csv("predict", "m.json", "study.csv")[0]["score"], held_out[0]["score"])

    def test_rows_left_out_are_counted_by_class(self):
        self.rows[1][1] = self.rows[2][2] = self.rows[-1][3] = self.rows[-2][0] = ""
        self.write("study.csv", self.rows)
        for command in (["fit"], ["roc", "--missing", "drop"]):
            text = " ".join(self.run_program(*command, *STUDY).stdout.split())
            self.assertIn("2 cases and 1 control with a missing", text)
        self.assertEqual(self.json("fit", *STUDY, "--missing", "median")["data"]["counts"]["cases"], 40)

    def test_a_label_may_hold_a_comma(self):
        expected = self.json("fit", *STUDY)["training"]
        labels = {1: "AD, probable", 0: "AD"}
        self.write("study.csv", [self.rows[0], *([labels[row[0]], *row[1:]] for row in self.rows[1:])])
        fitted = self.json("fit", *STUDY, "--case", labels[1], "--output", "model.json")
        self.assertEqual(fitted["training"], expected)
        self.assertEqual(self.json("evaluate", "model.json", *STUDY)["data"]["counts"]["cases"], 40)

    def test_calling_a_marker_reversed_allows_for_their_number(self):
        draw = random.Random(1)
        header = [self.rows[0][0], *(f"N{j}" for j in range(400))]
        self.write("study.csv", [header, *([row[0], *(draw.gauss(0, 1) for _ in header[1:])] for row in self.rows[1:])])
        markers = self.json("roc", *STUDY)["markers"]
        self.assertGreater(sum(marker["auc"]["upper"] < 0.5 for marker in markers), 5)
        self.assertLessEqual(sum(marker["seems_reversed"] for marker in markers), 1)

    def test_direction_is_declared_and_a_reversed_marker_is_pointed_out(self):
        self.write("study.csv", [self.rows[0], *([s, -a, b, c] for s, a, b, c in self.rows[1:])])
        plain = self.json("roc", *STUDY, "--markers", "m1")
        self.assertIn("other way", plain["notes"][0])
        for options in (["--lower", "M1"], ["--direction", "learn"]):
            turned = self.json("roc", *STUDY, *options, "--curves", "curves.csv")["markers"][0]
            self.assertAlmostEqual(turned["auc"]["estimate"], 1 - plain["markers"][0]["auc"]["estimate"])
            called = sum(-row[1] < turned["cutoff"]["threshold"] for row in self.rows[1:41])
            self.assertEqual(called, turned["cutoff"]["true_positives"])
        self.assertTrue((self.folder / "curves.csv").read_text().endswith(",1,1\n"))

    def test_evaluate_uses_the_frozen_threshold_and_labels(self):
        label = {"status": "status", 1: "ill", 0: "well"}
        self.write("study.csv", [[label[row[0]], *row[1:]] for row in self.rows])
        self.write("new.csv", [[label[row[0]], *row[1:]] for row in study_rows(seed=2)])
        self.run_program("fit", *STUDY, "--case", "ill", "--markers", "m1,m2", "--fpf", 0.2, "--output", "m.json")
        against = ["--against", "m3", "--against-cutoff", 0.8, "--prevalence", 0.1]
        result = self.json("evaluate", "m.json", "new.csv", *STUDY[1:], *against)
        calls = [row["call"] for row in self.csv("predict", "m.json", "new.csv")]
        self.assertEqual(result["true_positives"], calls[:40].count("1"))
        self.assertEqual(result["target"]["fpf"], 0.2)
        self.assertAlmostEqual(
            result["difference"]["auc"]["estimate"], result["auc"]["estimate"] - result["against"]["auc"]["estimate"]
        )
        self.assertIn("Training figures", self.run_program("evaluate", "m.json", *STUDY).stdout)

    def test_merged_shards_equal_one_run(self):
        self.write("study.csv", study_rows(markers=9))
        for options in (["--top", 5], ["--objective", "tpf,auc", "--cross-validate", "--folds", 3]):
            command = ["screen", *STUDY, *options]
            for shard in (1, 2, 3):
                (self.folder / f"{shard}.json").write_text(json.dumps(self.json(*command, "--shard", f"{shard}/3")))
            self.assertEqual(self.json(*command, "--merge", "3.json", "1.json", "2.json"), self.json(*command))
        self.assert_refused([*command, "--merge", "1.json", "3.json"], "2/3 is missing")
        self.assert_refused([*command, "--seed", 2, "--merge", "1.json", "2.json", "3.json"], "other options")

    def test_merged_permutations_equal_one_run(self):
        data = self.write("study.csv", study_rows(shift=0.3))
        study = ["compare", data, "--outcome", "status", "--methods", "logistic,lda", "--permutations", "50"]
        parts = [f"part{k}.json" for k in (1, 2, 3)]
        for k, part in enumerate(parts, 1):
            text = self.run_program(*study, "--shard", f"{k}/3", "--format", "json").stdout
            self.assertNotIn("permutation_p", text)
            (self.folder / part).write_text(text)
        whole = self.json(*study)
        self.assertGreater(whole["permutation"]["p"], 2 / 51)
        self.assertEqual(self.json(*study, "--merge", *parts), whole)
        self.assert_refused([*study, "--merge", *parts[:2]], "shard 3/3 is missing")
        self.assert_refused([*study, "--seed", "2", "--merge", *parts], "other options")
        self.assert_refused([*study[:-2], "--shard", "1/2"], "without --permutations")

    def test_a_hopeless_screen_is_refused_with_its_count(self):
        self.write("study.csv", study_rows(markers=300))
        self.assert_refused(["screen", *STUDY, "--size", 5], str(math.comb(300, 5)))

    def test_options_without_effect_and_slips_are_refused(self):
        for options, part in (
            (["fit", "--objective", "logistic", "--bandwidth", 0.1], "--bandwidth has no effect"),
            (["fit", "--objective", "auc", "--sensitivity", 0.8], "--sensitivity has no effect"),
            (["fit", "--objective", "smooth-acu"], "Did you mean 'smooth-auc'"),
            (["fit", "--objective", "forest"], "no formula"),
            (["fit", "--fpf", 10], "write 10% as 0.1"),
            (["fit", "--fold", 3], "unknown option"),
            (["fit", "--output", "study.csv"], "would be overwritten"),
            (["compare", "--folds", 41], "--folds 40"),
            (["roc", "--cutoff", "cost"], "--prevalence"),
        ):
            self.assert_refused([options[0], *STUDY, *options[1:]], part)

    def test_bad_input_leaves_an_existing_model_alone(self):
        (self.folder / "m.json").write_text("precious")
        self.rows[4][2] = "Inf"
        self.write("study.csv", self.rows)
        self.assert_refused(["fit", *STUDY, "--output", "m.json"], "study.csv", "row 5", "m2")
        self.assertEqual((self.folder / "m.json").read_text(), "precious")

    def test_an_interrupt_ends_long_work_cleanly(self):
        command = [PROGRAM, "compare", *STUDY, "--repeats", "10000", "--scores", "scores.csv"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.communicate(), (b"", b"rocsmith: interrupted\n"))
        self.assertEqual(process.returncode, 130)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["study.csv"])
