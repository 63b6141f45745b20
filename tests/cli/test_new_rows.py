"""A stored model on new rows: what it will score, and which rows it knows again."""

import csv
import json
import random

from support import FIXTURES, FaultTest, study_rows

Y = ["--outcome", "y"]
STATUS = ["--outcome", "status"]


class Scoring(FaultTest):
    def fit(self, *options):
        self.run_program("fit", "train.csv", *Y, "--prevalence", 0.1, *options, "--output", "m.json")

    def test_a_batch_in_other_units(self):
        self.fit()
        self.assert_refused(["predict", "m.json", "new_units.csv"], "'m1'", "from 2.34e+03", "from 1.9 to 67")
        self.assert_refused(["evaluate", "m.json", "new_units.csv", *Y], "'m1'", "--allow-extreme")
        allowed = self.csv("predict", "m.json", "new_units.csv", "--allow-extreme")
        self.assertTrue(all(row["score"] for row in allowed))
        header, *rows = self.read("new.csv")
        for options in [[], ["--objective", "logistic"]]:
            self.fit(*options)
            for factor in [0.001, 0.055, 18, 88.4]:
                self.write("scaled.csv", [header, *([*row[:3], float(row[3]) * factor, *row[4:]] for row in rows)])
                self.assert_refused(["predict", "m.json", "scaled.csv"], "'m2'", "units")

    def test_ordinary_batches_are_scored_without_a_flag(self):
        self.fit()
        header, *rows = self.read("new.csv")
        whole = self.csv("predict", "m.json", "new.csv")
        self.assertEqual({row["flag"] for row in whole}, {""})
        self.assertEqual(sum(row["call"] == "1" for row in whole), 89)
        scores = {row[0]: found["score"] for row, found in zip(rows, whole, strict=True)}
        for batch in [rows[:1], rows[:6], *([row for row in rows if row[1] == y] for y in "01")]:
            found = self.csv("predict", "m.json", self.write("part.csv", [header, *batch]))
            self.assertEqual([row["score"] for row in found], [scores[row[0]] for row in batch])

    def test_impossible_and_far_values(self):
        for options in [[], ["--objective", "logistic"], ["--missing", "median"]]:
            self.fit(*options)
            rows = self.csv("predict", "m.json", "pred_odd.csv")
            flags = ["", "impossible: m1", "far: m1", "impossible: m3", "impossible: m3", "far: m3", "far: m1"]
            self.assertEqual([row["flag"] for row in rows], flags)
            for key in ["score", "call", "risk"]:
                self.assertEqual([row[key] == "" for row in rows], [flag.startswith("impossible") for flag in flags])
            self.assertEqual(
                [row["flag"] for row in self.json("predict", "m.json", "pred_odd.csv")["predictions"]], flags
            )

    def test_a_negative_value_is_possible_after_subtraction_or_among_log_ratios(self):
        rows = self.read("train.csv")[1:]
        ratios = study_rows(150, 150, 6)
        subtracted = [[row[1], max(0, round(float(row[2]) - 2, 3))] for row in rows]
        among_ratios = [[*row[1:3], *others[1:]] for row, others in zip(rows, ratios[1:], strict=True)]
        for table in [subtracted, among_ratios]:
            names = ["y", "x", *ratios[0][1:]][: len(table[0])]
            self.run_program(
                "fit", self.write("study.csv", [names, *table]), *Y, "--objective", "lda", "--output", "m.json"
            )
            new = self.write("new.csv", [names, *([0, x, *table[0][2:]] for x in [-0.05, -1, -5000])])
            self.assertEqual(
                [row["flag"] for row in self.csv("predict", "m.json", new)], ["far: x", *["impossible: x"] * 2]
            )

    def test_a_row_with_no_values_gets_no_score_and_filled_ones_are_counted(self):
        self.fit("--missing", "median")
        rows = self.csv("predict", "m.json", "pred_blank.csv")
        self.assertEqual(
            [row["flag"] for row in rows], ["", "no values", "no values", "filled: m1; filled: m3; filled: m4"]
        )
        self.assertEqual([row["score"] == "" for row in rows], [False, True, True, False])
        header, *rows = self.read("new.csv")
        rows[0][2:], rows[1][2:4], rows[2][4] = [""] * 4, [""] * 2, -1
        study = [self.write("gaps.csv", [header, *rows]), *Y]
        data = self.json("evaluate", "m.json", *study)["data"]
        self.assertEqual(data["filled"], {"values": 2, "cases": 0, "controls": 1})
        self.assertEqual((data["counts"]["cases_left_out"], data["counts"]["controls_left_out"]), (1, 1))
        self.assertIn("2 missing values, in 0 cases and 1 control", self.said("fit", *study, "--missing", "median"))

    def test_classes_are_not_swapped_under_another_name(self):
        self.run_program("fit", "flip_train.csv", *STATUS, "--case", 0, "--output", "m.json")
        evaluate = ["evaluate", "m.json", "flip_new.csv", "--outcome", "Status2"]
        self.assert_refused(evaluate, "--case")
        self.assertAlmostEqual(self.json(*evaluate, "--case", 0)["auc"]["estimate"], 1 - 0.184, delta=0.001)

    def test_evaluate_advises_only_its_own_options(self):
        self.fit()
        header, *rows = self.read("new.csv")
        self.write("gaps.csv", [header, *([*row[:2], "" if row[1] == "1" else row[2], *row[3:]] for row in rows)])
        self.assertNotIn("--", self.run_program("evaluate", "m.json", "gaps.csv", *Y, status=2).stderr)


class TrainingRows(FaultTest):
    def is_known(self, rows):
        return self.json("evaluate", "m.json", self.write("rows.csv", rows), *STATUS)["on_training_rows"]

    def test_most_of_them_or_more_than_them(self):
        self.run_program("fit", "noise60x40.csv", *Y, "--objective", "logistic", "--output", "m.json")
        for data in ["noise60x40.csv", "noise59.csv", "noise_all90.csv"]:
            result = self.json("evaluate", "m.json", data, *Y)
            self.assertTrue(result["on_training_rows"], data)
            self.assertEqual(result["auc"].keys(), {"estimate", "reason"})
        self.run_program("fit", "gap.csv", *STATUS, "--max-markers", 2, "--output", "m.json")
        self.assertTrue(self.json("evaluate", "m.json", "gap.csv", *STATUS)["on_training_rows"])

    def test_any_fair_share_is_found_and_new_subjects_never_are(self):
        for seed, (size, markers) in enumerate([(40, 3), (150, 1), (150, 8), (1500, 2)]):
            rng = random.Random(seed)
            header, *rows = study_rows(size, size, markers, seed=seed)
            others = study_rows(size, size, markers, seed=seed + 100)[1:]
            self.run_program(
                "fit", self.write("study.csv", [header, *rows]), *STATUS, "--objective", "lda", "--output", "m.json"
            )
            self.assertTrue(self.is_known([header, *rng.sample(rows, size)]))
            self.assertTrue(self.is_known([header, *rng.sample(rows, size + size // 2), *others]))
            self.assertFalse(self.is_known([header, *others]))

    def test_coarse_values_that_recur_by_chance(self):
        for seed in range(12):
            cohorts = [
                [[y, *(round(x, seed % 3) for x in xs)] for y, *xs in study_rows(100, 100, 1 + seed % 2, seed=s)[1:]]
                for s in (seed, seed + 50)
            ]
            header = ["status", "a", "b"][: 2 + seed % 2]
            self.run_program(
                "fit",
                self.write("study.csv", [header, *cohorts[0]]),
                *STATUS,
                "--objective",
                "lda",
                "--output",
                "m.json",
            )
            self.assertTrue(self.is_known([header, *reversed(cohorts[0])]), seed)
            self.assertFalse(self.is_known([header, *cohorts[1]]), seed)

    def test_a_new_cohort_keeps_the_stored_cut_off(self):
        self.run_program("fit", "ordA.csv", "--outcome", "died", "--markers", "grade", "--output", "m.json")
        options = ["--time", "months", "--event", "died", "--model", "m.json"]
        self.assertEqual(self.json("prognosis", "ordB.csv", *options)["cutoff_from"], "model")
        self.assertEqual(self.json("prognosis", "ordA.csv", *options)["cutoff_from"], "data")

    def test_the_file_does_not_show_whether_one_person_took_part(self):
        rng = random.Random(1)
        header = ["status", "a", "b", "c"]
        sizes = set()
        for subjects in (40, 400):
            rows = [[i % 2, *(round(rng.lognormvariate(i % 2, 1), 6) for _ in range(3))] for i in range(subjects)]
            self.run_program(
                "fit",
                self.write("study.csv", [header, *rows]),
                *STATUS,
                "--objective",
                "logistic",
                "--transform",
                "log",
                "--output",
                "m.json",
            )
            numbers = set()
            model = json.loads(
                (self.folder / "m.json").read_text(), parse_float=lambda x, numbers=numbers: numbers.add(float(x))
            )
            sizes.add(len(model["training_pairs"]["digests"]))
            self.assertFalse({factor * x for row in rows for x in row[1:] for factor in (0.1, 0.5, 1)} & numbers)
            others = [[i % 2, *(rng.lognormvariate(i % 2, 1) for _ in range(3))] for i in range(20)]
            self.assertFalse(any(self.is_known([header, row, *others]) for row in rows[:10]))
        self.assertEqual(len(sizes), 1)


class VersionOne(FaultTest):
    def test_its_models_give_the_same_scores(self):
        folder = FIXTURES / "models_v1"
        models = sorted(folder.glob("*.json"))
        self.assertEqual(len(models), 4)
        for model in models:
            self.assertEqual(json.loads(model.read_text())["format_version"], 1)
            expected = list(csv.DictReader(model.with_suffix(".csv").read_text().splitlines()))
            found = self.csv("predict", model, folder / "study.csv")
            for old, new in zip(expected, found, strict=True):
                self.assertEqual(old["call"], new["call"])
                for key in old.keys() & {"score", "risk"}:
                    self.assertAlmostEqual(float(old[key] or -99), float(new[key] or -99), places=13)
            self.assertTrue(self.json("evaluate", model, folder / "study.csv", *STATUS)["on_training_rows"])
            exported = {}
            exec(self.run_program("export", model, "--to", "python").stdout, exported)
            calls = [
                row["call"]
                for row in exported["predict"](csv.DictReader((folder / "study.csv").read_text().splitlines()))
            ]
            self.assertEqual(calls, [int(row["call"]) if row["call"] else None for row in expected])
