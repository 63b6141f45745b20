"""Values beyond a limit, and codes among values."""

import json
import random

from support import FaultTest

STATUS = ["--outcome", "status"]


class Limits(FaultTest):
    def column(self, name, controls, cases):
        return self.write("study.csv", [["status", name], *([0, x] for x in controls), *([1, x] for x in cases)])

    def assert_perfect_everywhere(self, data, *options):
        """Every case ranks beyond every control, in each command."""
        self.assertEqual(self.auc(data, *STATUS, *options, "--direction", "learn"), 1)
        fit = self.json("fit", data, *STATUS, *options, "--objective", "auc", "--output", "model.json")
        self.assertEqual(fit["training"]["auc"]["estimate"], 1)
        self.assertEqual(self.json("evaluate", "model.json", data, *STATUS)["auc"]["estimate"], 1)
        calls = [row["call"] for row in self.csv("predict", "model.json", data)]
        self.assertEqual(calls, [row[0] for row in self.read(data)[1:]])

    def test_below_the_limit_on_a_log_scale(self):
        self.assert_perfect_everywhere("lod_on_log_scale.csv")
        self.assertEqual(self.auc("lod_on_log_scale.csv", *STATUS), 1)

    def test_a_censored_value_is_not_tied_with_a_measured_one_at_the_limit(self):
        for controls, cases in [
            (["<LOD"] * 3, [0, 0, 1.5]),
            (["<-1.2"] * 3, [-1.2, -1.2, 0.4]),
            (["<0"] * 3, [0, 2, 3]),
            ([50, 50, 20], [">50"] * 3),
            ([-3, -2, -1], [">ULOQ"] * 3),
        ]:
            with self.subTest(controls=controls, cases=cases):
                self.assert_perfect_everywhere(self.column("x", controls, cases))
                self.assertEqual(self.auc("study.csv", *STATUS), 1)

    def test_an_undetected_cycle_threshold_is_above_every_measured_one(self):
        self.assertEqual(self.auc("qpcr_undetermined_ct.csv", *STATUS, "--lower", "miR21_Ct"), 1)
        for name, word, *options in [
            ("miR21_Ct", "not detected"),
            ("Cq", "<LOD"),
            ("miR21", "Undetermined"),
            ("miR21 Ct", "ND", "--below-limit", "ND"),
            ("miR21", "not detected", "--above-limit", "not detected"),
            ("Ct", "0", "--above-limit", "0"),
        ]:
            with self.subTest(name=name, word=word):
                data = self.column(name, [word, word, 36.2], [24.3, 27.5, 31.9])
                self.assertEqual(self.auc(data, *STATUS, *options, "--lower", name), 1)
                self.assert_perfect_everywhere(data, *options)
                # One row alone shows nothing of the scale, so the model must know it.
                self.assertEqual(
                    self.csv("predict", "model.json", self.write("new.csv", [[name], [word]]))[0]["call"], "0"
                )

    def test_a_scale_in_doubt_is_asked_about(self):
        for name, controls, cases in [
            ("miR21", ["not detected", 36.2], [24.3, 27.5]),
            ("dCt", ["not detected", 6.2], [-1.3, 2.5]),
            ("Ct", [0, 36.2], [24.3, 27.5]),
        ]:
            self.assert_refused(["roc", self.column(name, controls, cases), *STATUS], "row 2", "--above-limit")
        data = self.column("albumin", ["not detected", 20.5], [24.3, 37.5])
        self.assertEqual(self.auc(data, *STATUS, "--below-limit", "not detected"), 1)

    def test_above_the_range(self):
        marker = self.json("roc", "above_range_code.csv", *STATUS)["markers"][0]
        self.assertEqual(marker["cases"], 6)
        self.assertAlmostEqual(marker["auc"]["estimate"], 32 / 36)
        self.assert_perfect_everywhere(self.column("x", [1, 2, 30], ["sat", "SAT", 40]), "--above-limit", "sat")

    def test_limits_that_differ_by_class_are_no_signal(self):
        result = self.json("roc", "two_lods.csv", "--outcome", "y")
        self.assertGreater(result["markers"][0]["auc"]["p"], 0.5)
        self.assertIn("one common limit, 1:", " ".join(result["notes"]))
        self.assertLess(self.held_out_auc("two_lods.csv", "--outcome", "y")["lower"], 0.5)

    def test_the_same_values_under_any_two_limits_give_one_half(self):
        rng = random.Random(2)
        values = [round(rng.gauss(5, 2), 2) for _ in range(40)]
        self.run_program("fit", self.column("x", values, [x + 1 for x in values]), *STATUS, "--output", "model.json")
        for censor_controls, censor_cases in [
            (lambda x: x, lambda x: "<4" if x < 4 else x),
            (lambda x: ">6" if x > 6 else x, lambda x: ">7" if x > 7 else x),
            (lambda x: "<LOD" if x < 4 else x, lambda x: "<4" if x < 4 else x),
        ]:
            data = self.column("x", map(censor_controls, values), map(censor_cases, values))
            self.assertEqual(self.auc(data, *STATUS, "--independent"), 0.5)
            self.assertEqual(
                self.json("evaluate", "model.json", data, *STATUS, "--independent")["auc"]["estimate"], 0.5
            )

    def test_a_model_holds_new_rows_to_its_common_limit(self):
        self.run_program("fit", "two_lods.csv", "--outcome", "y", "--objective", "auc", "--output", "model.json")
        marker = json.loads((self.folder / "model.json").read_text())["markers"][0]
        self.assertEqual((marker["lower_limit"], marker["if_below_limit"]), (1, 0.5))
        rows = self.csv("predict", "model.json", self.write("new.csv", [["il6"], ["<0.4"], [0.7], ["<LOD"], [1.5]]))
        self.assertEqual([abs(float(row["score"])) for row in rows], [0.5, 0.5, 0.5, 1.5])

    def test_one_diluted_sample_does_not_erase_a_marker(self):
        data = self.column("x", ["<500", *(1 + i / 7 for i in range(29))], [10 + i / 7 for i in range(30)])
        self.assertAlmostEqual(self.auc(data, *STATUS), 29 / 30)

    def test_a_code_for_a_missing_value(self):
        self.assert_refused(["roc", "missing_code_999.csv", *STATUS], "row 4", "--na=999", "--allow-extreme")
        self.assertEqual(self.auc("missing_code_999.csv", *STATUS, "--na", "999"), 1)
        self.assertAlmostEqual(self.auc("missing_code_999.csv", *STATUS, "--allow-extreme"), 41.5 / 64)
        for codes in [[9999], [99, 99], [998, 999], [-1, -1], [-9, -9], [-888], [999.9, 999.9]]:
            data = self.column("x", [*codes, 0.4, 1.1], [4.6, 5.8])
            self.assert_refused(["fit", data, *STATUS], "looks like a code")

    def test_values_that_only_resemble_codes(self):
        for controls in [[99, 99, 85], [999, 700, 2], [-1, -1, 0, 1], [-99, -80, -60], [-1, -0.3, 0.5]]:
            self.run_program("roc", self.column("x", controls, [3, 4]), *STATUS)
