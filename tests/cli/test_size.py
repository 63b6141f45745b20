"""The size of a study, against published figures and studies that are simulated here."""

import math
import random
from statistics import NormalDist

from support import CliTest, study_rows

NORMAL = NormalDist()


class Size(CliTest):
    def test_rileys_worked_example(self):
        size = self.json("size", "--target", "model", "--r-squared", 0.288, "--parameters", 24, "--prevalence", 0.174)
        self.assertEqual((size["subjects"], size["cases"]), (662, 116))
        self.assertEqual(list(size["criteria"].values()), [623, 662, 221])

    def test_the_power_of_calls_by_counting(self):
        def power(n, expected, null):
            wins = [k for k in range(n + 1) if (k - n * null) / math.sqrt(n * null * (1 - null)) > 1.959964]
            return sum(math.comb(n, k) * expected**k * (1 - expected) ** (n - k) for k in wins)

        size = self.json(
            "size", "--target", "calls", "--expect", "0.9,0.8", "--null", "0.8,0.7", "--controls-per-case", 2
        )
        powers = [power(n, 0.9, 0.8) * power(2 * n, 0.8, 0.7) for n in range(5, size["cases"] + 1)]
        self.assertEqual(size["controls"], 2 * size["cases"])
        self.assertAlmostEqual(size["power"], powers[-1])
        self.assertTrue(max(powers[:-1]) < 0.9 <= powers[-1])

    def test_studies_of_that_size_have_that_power(self):
        shifts = {"auc": math.sqrt(2) * NORMAL.inv_cdf(0.8), "tpf": NORMAL.inv_cdf(0.8) + NORMAL.inv_cdf(0.9)}
        for key, shift in shifts.items():
            size = self.json("size", "--target", key, "--expect", 0.8, "--null", 0.6, "--power", 0.7)
            # Each column is a study of its own.
            rng, studies = random.Random(1), 1500
            rows = [["status", *(f"m{j}" for j in range(studies))]]
            for y in [1] * size["cases"] + [0] * size["controls"]:
                rows.append([y, *(round(math.exp(rng.gauss(y * shift, 1)), 5) for _ in range(studies))])
            markers = self.json("roc", self.write("studies.csv", rows), "--outcome", "status")["markers"]
            self.assertGreaterEqual(size["power"], 0.7)
            self.assertAlmostEqual(sum(x[key]["lower"] > 0.6 for x in markers) / studies, size["power"], delta=0.035)

    def test_the_width_of_an_auc_by_hanley_and_mcneil(self):
        variance = 0.8 / 1.2 + 2 * 0.64 / 1.8 - 2 * 0.64
        size = self.json("size", "--expect", 0.8, "--width", 0.05)
        self.assertAlmostEqual(size["cases"] / (variance * (2 * 1.96 / 0.05) ** 2), 1, delta=0.08)

    def test_impossible_requests(self):
        self.assert_refused(["size", "--expect", 0.7, "--null", 0.8], "not above the null")
        self.assert_refused(["size", "--expect", 0.500001], "subjects")
        self.assert_refused(["size", "--target", "calls", "--expect", 0.9, "--null", 0.8], "--expect")
        self.assert_refused(["size", "--expect", 0.8, "--width", 0.1, "--power", 0.9], "--width")

    def test_plan_points_here(self):
        self.assertIn("`size`", self.run_program("plan", "--help").stdout)


class Pilot(CliTest):
    def forecast(self, rows):
        return self.json("pilot", self.write("pilot.csv", rows), "--outcome", "status", "--objective", "lda")[
            "forecast"
        ]

    def test_many_markers_have_more_to_gain_than_few(self):
        few, many = self.forecast(study_rows(100, 100, 2)), self.forecast(study_rows(100, 100, 25))
        self.assertEqual([each["subjects"] for each in few], [200, 400, 800])
        self.assertLess(few[2]["gain"]["estimate"], 0.01)
        self.assertGreater(many[2]["gain"]["estimate"], 0.01)
        self.assertLess(many[1]["gain"]["estimate"], many[2]["gain"]["estimate"])

    def test_too_few_subjects(self):
        self.assert_refused(["pilot", self.write("pilot.csv", study_rows(10, 30)), "--outcome", "status"], "15 cases")
