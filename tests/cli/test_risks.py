"""Calibration, net benefit, recalibration and zones, against R's values in tests/reference and by brute force."""

import csv
import json
import math
import random
import shutil

from support import ROOT, CliTest, study_rows

EXPECTED = json.loads((ROOT / "tests/reference/risks.json").read_text())
STUDY = ["paper.csv", "--outcome", "status"]
FIT = ["fit", *STUDY, "--markers", "known,new", "--objective", "logistic", "--transform", "log"]
ZONES = ["--rule-out", 0.95, "--rule-in", 0.9]


def share(values):
    values = list(values)
    return sum(values) / len(values)


class RiskTest(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/reference/paper.csv", self.folder)
        self.rows = self.read("paper.csv")
        self.define("-4.5 + 1.1*log(known) + 0.4*coarse")

    def read(self, name):
        return list(csv.DictReader((self.folder / name).read_text().splitlines()))

    def define(self, score):
        self.run_program("define", "--score", score, "--threshold", 0, "--log-odds", "--output", "model.json")

    def evaluate(self, *options):
        return self.json("evaluate", "model.json", *STUDY, *options)

    def by_class(self, values):
        """The controls' values, and the cases'."""
        return [[x for x, row in zip(values, self.rows, strict=True) if row["status"] == y] for y in "01"]


class Calibration(RiskTest):
    def test_a_cohort_and_a_weighted_sample_match_glm(self):
        for prevalence, design in [("sample", "cohort"), ("0.1", "case-control")]:
            found, expected = self.evaluate("--prevalence", prevalence)["calibration"], EXPECTED[prevalence]
            self.assertEqual(found["design"], design)
            for key in ["intercept", "slope", "observed_over_expected", "brier"]:
                self.assertAlmostEqual(found[key]["estimate"], expected[key], delta=1e-8)
            # The weighted errors have a factor n / (n - 1) that the sandwich lacks.
            for key, se in zip(["intercept", "slope"], expected["se"], strict=True):
                self.assertAlmostEqual(found[key]["se"] / se, 1, delta=1e-6 if design == "cohort" else 2e-3)

    def test_the_verdict_names_the_fault(self):
        rng = random.Random(1)
        scores = [rng.gauss(0, 1.5) for _ in range(3000)]
        rows = [["status", "x"], *([int(rng.random() < 1 / (1 + math.exp(-x))), x] for x in scores)]
        self.write("paper.csv", rows)
        faults = {"x": "usable", "x + 1": "too_high", "x - 1": "too_low", "2*x": "too_extreme", "x/2": "too_modest"}
        for score, verdict in faults.items():
            self.define(score)
            self.assertEqual(self.evaluate("--prevalence", "sample")["calibration"]["verdict"], verdict)
        self.write("paper.csv", rows[:40])
        self.define("x")
        self.assertEqual(self.evaluate("--prevalence", "sample")["calibration"]["verdict"], "unsure")

    def test_training_rows_cannot_vouch_for_the_risks(self):
        self.run_program(*FIT, "--prevalence", "sample", "--output", "model.json")
        result = self.evaluate("--prevalence", "sample")
        self.assertEqual(result["calibration"]["verdict"], "not_checked")
        self.assertNotIn("lower", result["net_benefit"][20]["model"])

    def test_held_out_risks_of_noise_promise_nothing(self):
        data = self.write("noise.csv", study_rows(40, 40, 30, shift=0))
        options = ["--methods", "ridge", "--prevalence", "sample", "--repeats", 1, "--scores", "scores.csv"]
        method = self.json("compare", data, "--outcome", "status", *options)["methods"][0]
        brier = share((int(row["case"]) - float(row["risk"])) ** 2 for row in self.read("scores.csv"))
        self.assertAlmostEqual(method["calibration"]["brier"]["estimate"], brier)
        self.assertGreater(brier, 0.23)
        self.assertNotEqual(method["calibration"]["verdict"], "usable")


class NetBenefit(RiskTest):
    def test_every_threshold_by_brute_force(self):
        risks = self.by_class([float(row["risk"]) for row in self.csv("predict", "model.json", "paper.csv")])
        calls = self.by_class([float(row["new"]) > 1 for row in self.rows])
        for given, prevalence in [("sample", len(risks[1]) / len(self.rows)), (0.1, 0.1)]:
            curve = self.evaluate("--prevalence", given, "--against", "new", "--against-cutoff", 1)["net_benefit"]
            self.assertEqual(len(curve), 99)
            for point in curve:
                odds = point["threshold"] / (1 - point["threshold"])
                treated = {"model": [[x >= point["threshold"] for x in own] for own in risks], "against": calls}
                expected = {
                    key: prevalence * share(cases) - (1 - prevalence) * odds * share(controls)
                    for key, (controls, cases) in (treated | {"treat_all": [[1], [1]]}).items()
                }
                expected["avoided_per_100"] = 100 * (expected["model"] - expected["treat_all"]) / odds
                for key, value in expected.items():
                    self.assertAlmostEqual(point[key]["estimate"], value, delta=1e-9)

    def test_missing_no_case_of_a_few_is_no_proof_of_a_gain(self):
        self.write("paper.csv", [["status", "x"], *([int(i >= 80), i / 10 - 8] for i in range(100))])
        self.define("x")
        avoided = self.evaluate("--prevalence", "sample")["net_benefit"][0]["avoided_per_100"]
        self.assertGreater(avoided["estimate"], 30)
        self.assertLess(avoided["lower"], 0)


class Recalibration(RiskTest):
    def test_the_new_risks_are_glms_and_the_score_stays(self):
        before = self.csv("predict", "model.json", "paper.csv")
        for prevalence, expected in EXPECTED.items():
            for extra, line in [([], expected["line"]), (["--intercept-only"], [expected["intercept"], 1])]:
                options = ["--prevalence", prevalence, *extra, "--output", "new.json"]
                self.run_program("recalibrate", "model.json", *STUDY, *options)
                for old, new in zip(before, self.csv("predict", "new.json", "paper.csv"), strict=True):
                    self.assertEqual((old["score"], old["call"]), (new["score"], new["call"]))
                    risk = 1 / (1 + math.exp(-line[0] - line[1] * float(old["score"])))
                    self.assertAlmostEqual(float(new["risk"]), risk, delta=1e-8)
        [update] = json.loads((self.folder / "new.json").read_text())["risk"]["updates"]
        self.assertEqual((update["source"], update["cases"], update["before"]), ("paper.csv", 358, [0, 1]))
        self.assertEqual(self.json("evaluate", "new.json", *STUDY)["calibration"]["verdict"], "not_checked")

    def test_refusals(self):
        command = ["recalibrate", "model.json", *STUDY, "--prevalence", "sample"]
        self.define("-log(known)")
        self.assert_refused(command, "does not rise with the outcome")
        self.run_program(*FIT, "--output", "model.json")
        self.assert_refused(command, "Recalibrate on new subjects")


class Zones(RiskTest):
    def test_zones_are_those_of_the_calls(self):
        self.run_program(*FIT, *ZONES, "--output", "model.json")
        calls = self.csv("predict", "model.json", "paper.csv")
        self.assertTrue(all((row["zone"] == "high") == (row["call"] == "1") for row in calls))
        controls, cases = self.by_class([row["zone"] for row in calls])
        self.assertEqual((cases.count("low"), controls.count("high")), (358 // 20, 542 // 10))
        for zone in self.evaluate("--prevalence", 0.2)["zones"]:
            ill, well = (share(x == zone["zone"] for x in own) for own in (cases, controls))
            chance = 0.2 * ill / (0.2 * ill + 0.8 * well)
            self.assertAlmostEqual(zone["share"]["estimate"], 0.2 * ill + 0.8 * well)
            self.assertAlmostEqual(zone["likelihood_ratio"]["estimate"], ill / well)
            self.assertAlmostEqual(
                zone["predictive_value"]["estimate"], 1 - chance if zone["zone"] == "low" else chance
            )

    def test_held_out_zones_are_those_of_the_scores(self):
        options = ["--markers", "known,new", "--methods", "logistic", "--repeats", 2, "--scores", "scores.csv"]
        zones = self.json("compare", *STUDY, *options, *ZONES)["methods"][0]["zones"]
        cases = [row["zone"] for row in self.read("scores.csv") if row["case"] == "1"]
        self.assertEqual([zone["zone"] for zone in zones], ["low", "intermediate", "high"])
        for zone in zones:
            self.assertAlmostEqual(zone["of_cases"]["estimate"], cases.count(zone["zone"]) / len(cases))

    def test_assurance_moves_a_threshold_outwards(self):
        def zones(*options):
            return self.json(*FIT, *ZONES, *options)["training"]["zones"]

        plain, out, into = zones(), zones("--assure-rule-out", 0.95), zones("--assure-rule-in", 0.95)
        self.assertLess(out[0]["of_controls"]["estimate"], plain[0]["of_controls"]["estimate"])
        self.assertLess(into[2]["of_cases"]["estimate"], plain[2]["of_cases"]["estimate"])

    def test_one_threshold_is_not_two(self):
        self.assert_refused([*FIT, "--rule-out", 0.95], "--rule-in")
