"""Options do what was asked, for every method, and results say what they are."""

import json
import math
import re
import subprocess

from support import PROGRAM, FaultTest, study_rows

TRAIN = ["train.csv", "--outcome", "y"]
STATUS = ["--outcome", "status"]


class Options(FaultTest):
    def test_an_assured_sensitivity(self):
        fit = self.json("fit", *TRAIN, "--sensitivity", 0.95, "--assure", 0.95)
        self.assertEqual(fit["cutoff"]["rule"], "sensitivity at least 0.95, assured with 95% confidence")
        self.assertGreaterEqual(fit["cutoff"]["training_sensitivity"], 0.95)
        self.assertIn("set on 59 cases kept out", " ".join(fit["notes"]))
        cutoff = self.json("roc", *TRAIN, "--markers", "m1", "--sensitivity", 0.9, "--assure", 0.95)["markers"][0][
            "cutoff"
        ]

        def shortfall(missed):
            return sum(math.comb(105, k) * 0.1**k * 0.9 ** (105 - k) for k in range(missed + 1))

        self.assertTrue(shortfall(cutoff["false_negatives"]) <= 0.05 < shortfall(cutoff["false_negatives"] + 1))

    def test_assuring_with_pairs_says_what_the_fit_lost(self):
        header, *rows = study_rows(80, 80)
        self.write("study.csv", [["set", *header], *([i % 80, *row] for i, row in enumerate(rows))])
        said = self.said("fit", "study.csv", *STATUS, "--pair", "set", "--assure", 0.9)
        self.assertIn("set on 40 controls", said)
        self.assertIn("also lost 40 cases", said)

    def test_a_penalty_reaches_every_fit_that_could_have_one(self):
        for methods, option in [
            ("logistic,logistic:lbfgs", "--ridge"),
            ("smooth-auc,smooth-auc:sbplx", "--lasso"),
            ("logistic,ridge", "--ridge"),
        ]:
            self.assert_refused(["compare", *TRAIN, "--methods", methods, option, 5], f"{option} would not reach")
        said = self.said("compare", *TRAIN, "--methods", "logistic,lda", "--ridge", 5)
        self.assertIn("--ridge does not apply to lda", said)

    def test_a_page_keeps_its_cross_validation_under_a_cost(self):
        self.run_program("fit", *TRAIN, "--cutoff", "cost", "--prevalence", 0.1, "--report", "page.html")
        self.assertIn("Cross-validation puts its", (self.folder / "page.html").read_text(encoding="utf-8"))

    def test_shards_with_other_thresholds_do_not_merge(self):
        compare = ["compare", *TRAIN, "--methods", "lda", "--permutations", 20, "--fpf", 0.2]
        for shard, options in [(1, []), (2, ["--assure", 0.9])]:
            part = self.run_program(*compare, *options, "--shard", f"{shard}/2", "--format", "json").stdout
            (self.folder / f"{shard}.json").write_text(part)
        self.assert_refused([*compare, "--merge", "1.json", "2.json"], "other options")

    def test_specificity_is_one_less_the_fpf(self):
        for command in ["roc", "fit"]:
            self.assertEqual(
                self.json(command, *TRAIN, "--specificity", 0.95), self.json(command, *TRAIN, "--fpf", 0.05)
            )
        self.assert_refused(["roc", *TRAIN, "--specificity", 95], "write 95% as 0.95")
        self.assert_refused(["roc", *TRAIN, "--specificity", 0.95, "--fpf", 0.05], "only one")

    def test_logs_spare_a_column_of_two_values_and_name_their_floor(self):
        header, *rows = self.read("train.csv")
        self.write(
            "study.csv",
            [[*header, "smoker"], *([*row[:2], 0 if i < 2 else row[2], *row[3:], i % 2] for i, row in enumerate(rows))],
        )
        fit = self.json("fit", "study.csv", "--outcome", "y", "--objective", "logistic", "--transform", "log")
        self.assertEqual([marker["transform"] for marker in fit["model"]["markers"]], ["log"] * 4 + ["none"])
        self.assertIn("'m1' (2 zeros, as", " ".join(fit["notes"]))

    def test_an_optimizer_is_not_credited_with_newtons_fit(self):
        fit = self.json("fit", "noise60x40.csv", "--outcome", "y", "--objective", "logistic", "--optimizer", "lbfgs")
        self.assertEqual(fit["model"]["options"]["optimizer"], "newton")
        self.assertIn("by Newton's method", " ".join(fit["notes"]))

    def test_an_optimizer_that_could_not_be_interrupted_is_refused(self):
        data = self.write("wide.csv", study_rows(5, 5, 501))
        self.assert_refused(
            ["fit", data, *STATUS, "--objective", "smooth-auc", "--optimizer", "slsqp"], "at most 500", "lbfgs"
        )


class Outputs(FaultTest):
    def test_a_reason_is_in_every_format(self):
        study = ["roc", "constant_marker.csv", *STATUS]
        reason = self.json(*study)["markers"][0]["auc"]["reason"]
        self.assertIn(reason, self.csv(*study)[0]["reason"])
        self.assertIn(reason[1:], " ".join(self.run_program(*study, "--report", "page.html").stdout.split()))
        self.assertIn(reason[1:], (self.folder / "page.html").read_text(encoding="utf-8"))

    def test_counts_of_rows_are_told_from_rates_of_subjects(self):
        self.assertIn(
            "The counts are of rows",
            self.said("roc", "three_subjects_in_duplicate.csv", "--outcome", "y", "--subject", "id"),
        )

    def test_a_printed_cut_off_makes_the_same_calls(self):
        data = self.write(
            "study.csv", [["status", "x"], [0, 1000000.1], [0, 1000000.2], [1, 1000000.3], [1, 1000000.45]]
        )
        self.run_program("fit", data, *STATUS, "--objective", "auc", "--output", "m.json")
        for command, pattern in [
            (["roc"], r"> (\S+)"),
            (["fit", "--objective", "auc"], r"is above (\S+)"),
            (["evaluate", "m.json"], r"threshold, (\S+), the"),
        ]:
            self.assertTrue(1000000.2 < float(re.search(pattern, self.said(*command, data, *STATUS))[1]) < 1000000.3)

    def test_a_log_that_output_is_appended_to_is_kept(self):
        log = self.folder / "log"
        for path in ["/dev/stdout", "log"]:
            log.write_text("earlier\n")
            with log.open("a") as output:
                subprocess.run(
                    [PROGRAM, "fit", *TRAIN, "--output", path],
                    cwd=self.folder,
                    stdout=output,
                    stderr=subprocess.DEVNULL,
                    check=True,
                )
            earlier, rest = log.read_text().split("\n", 1)
            model, end = json.JSONDecoder().raw_decode(rest)
            self.assertEqual((earlier, model["format"]), ("earlier", "rocsmith-model"))
            self.assertIn("Training figures", rest[end:])

    def test_data_on_standard_input_are_not_overwritten(self):
        before = self.read("train.csv")
        with (self.folder / "train.csv").open() as data:
            done = self.run_program("fit", "-", "--outcome", "y", "--output", "train.csv", stdin=data, status=2)
        self.assertIn("would be overwritten", done.stderr)
        self.assertEqual(self.read("train.csv"), before)


class SmallSamples(FaultTest):
    def test_paired_calls_get_mcnemars_exact_test(self):
        options = ["--outcome", "y", "--against", "old", "--against-cutoff", 0.5]
        gain = self.json("evaluate", "discordant_model.json", "discordant.csv", *options)["difference"]["at_thresholds"]
        self.assertAlmostEqual(gain["specificity"]["p"], 0.0625)
        header, *rows = self.read("discordant.csv")
        self.write("copies.csv", [["id", *header], *([i, *row] for i, row in enumerate(rows) for _ in range(3))])
        copied = self.json("evaluate", "discordant_model.json", "copies.csv", *options, "--subject", "id")
        for key, value in gain["specificity"].items():
            self.assertAlmostEqual(copied["difference"]["at_thresholds"]["specificity"][key], value)

    def test_three_subjects_against_three_prove_nothing(self):
        marker = self.json("roc", "three_subjects_in_duplicate.csv", "--outcome", "y", "--subject", "id")["markers"][0]
        values = [
            p for key in ["auc", "pauc", "tpf", "logistic"] for name, p in marker[key].items() if name.startswith("p")
        ]
        self.assertGreaterEqual(min(values), 0.1)
        self.assertIn("Newcombe", marker["auc"]["reason"])

    def test_adjusted_p_values_hold_with_subjects(self):
        for size in (5, 25):
            header, *rows = study_rows(size, size, 1000, shift=0)
            self.write(
                "study.csv",
                [
                    ["id", *header],
                    *([i, row[0], *(x + k / 100 for x in row[1:])] for i, row in enumerate(rows) for k in range(2)),
                ],
            )
            markers = self.csv("roc", "study.csv", *STATUS, "--subject", "id")
            self.assertGreater(min(float(row["auc_p_bh"]) for row in markers), 0.05)
