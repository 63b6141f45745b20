import csv
import json

from support import DATASETS, ROOT, CliTest

PBC = ("prognosis", DATASETS / "pbcseq.csv", "--time", "futime", "--subject", "id", "--visit", "day")
SMALL = ("prognosis", "study.csv", "--time", "time", "--event", "event", "--markers", "x")


class Prognosis(CliTest):
    def study(self, *rows):
        self.write("study.csv", [("id", "time", "event", "x"), *rows])

    def test_first_visits_give_what_r_does(self):
        expected = json.loads((ROOT / "tests/reference/survival.json").read_text())["studies"][0]
        events = ("--event", "status", "--case", 2, "--control", "0,1")
        result = self.json(*PBC, *events, "--markers", "bili", "--cutoff", 2, "--times", "0,1826", "--curves", "km.csv")
        for key, value in zip(("estimate", "lower", "upper"), expected["hazard_ratio"], strict=True):
            self.assertAlmostEqual(result["hazard_ratio"][key], value, delta=1e-8)
        self.assertAlmostEqual(result["log_rank"]["p"] / expected["log_rank_p"], 1, delta=1e-8)
        above = [time for time, x in zip(expected["time"], expected["marker"], strict=True) if x > 2]
        at_risk = [row["at_risk"] for row in result["groups"]["above"]["at_times"]]
        self.assertEqual(at_risk, [len(above), sum(time >= 1826 for time in above)])
        with (self.folder / "km.csv").open() as file:
            curve = [float(row["survival"]) for row in csv.DictReader(file) if row["group"] == "above"]
        for ours, theirs in zip(curve, expected["curves"][1]["survival"], strict=True):
            self.assertAlmostEqual(ours, theirs, delta=1e-8)

    def test_a_chosen_cutoff_is_allowed_for(self):
        arguments = (*PBC, "--event", "died", "--markers", "platelet")
        chosen = self.json(*arguments)
        fixed = self.json(*arguments, "--cutoff", chosen["cutoff"])
        self.assertEqual(chosen["search"]["unadjusted_hazard_ratio"], fixed["hazard_ratio"])
        self.assertGreater(chosen["log_rank"]["p"], fixed["log_rank"]["p"])
        self.assertIn("chosen from these data", self.run_program(*arguments).stdout)
        self.assertEqual(float(self.csv(*arguments)[1]["p"]), chosen["log_rank"]["p"])

    def prognosis_of_model_fitted_to(self, training):
        layout = ("--outcome", "progression", *PBC[4:])
        self.run_program("fit", training, *layout, "--markers", "bili,albumin", "--output", "model.json")
        return self.json(*PBC, "--event", "died", "--model", "model.json")

    def test_a_model_splits_subjects_as_predict_calls_them(self):
        rows = list(csv.reader(PBC[1].read_text().splitlines()))
        others = [[f"{row[0]}000", *row[1:11], float(row[11]) * 1.013, *row[12:]] for row in rows[1:900]]
        result = self.prognosis_of_model_fitted_to(self.write("training.csv", [rows[0], *others]))
        calls = self.csv("predict", "model.json", PBC[1], "--id", "id")
        first_calls = {row["id"]: int(row["call"]) for row in reversed(calls)}
        self.assertEqual(result["groups"]["above"]["subjects"], sum(first_calls.values()))
        self.assertEqual(result["cutoff_from"], "model")

    def test_a_threshold_learned_from_the_same_file_is_not_taken_as_fixed(self):
        result = self.prognosis_of_model_fitted_to(PBC[1])
        self.assertEqual(result["cutoff_from"], "data")
        self.assertIn("optimistic", " ".join(result["notes"]))

    def test_no_censoring_and_missing_cells(self):
        self.study((1, 1, 1, 5), (2, 2, 1, 1), (3, 3, 1, 6), (4, 4, 1, 2), (5, "", 1, 2), (6, 5, 1, ""))
        result = self.json(*SMALL, "--cutoff", 2)
        counts = result["data"]["counts"]
        self.assertEqual([counts[key] for key in ("cases", "without_outcome", "cases_left_out")], [4, 1, 1])
        self.assertAlmostEqual(result["log_rank"]["chi_square"], 8 / 13)

    def test_several_rows_for_a_subject(self):
        self.study(("a", 1, 1, 5), ("b", 2, 0, 1), ("c", 3, 1, 6), ("b", 4, 0, 2))
        self.assert_refused(SMALL, "row 5", "'b' is in 2 rows", "--subject 'id' and --visit", "--independent")
        self.assertEqual(self.json(*SMALL, "--independent")["data"]["counts"]["rows_read"], 4)
        self.assert_refused([*SMALL, "--subject", "id"], "row 5", "'b'", "row 3")
        self.write(
            "study.csv", [("id", "day", "time", "event", "x"), ("b", 0, 2, 0, 1), ("a", 0, 1, 1, 5), ("b", 1, 4, 0, 2)]
        )
        self.assert_refused([*SMALL, "--subject", "id", "--visit", "day"], "row 4", "'time'", "'b'")

    def test_bad_input(self):
        self.study((1, 1, 1, 5), (2, -2, 0, 1))
        self.assert_refused(SMALL, "row 3", "negative")
        self.study((1, 1, 1, 5), (2, 2, 2, 1))
        self.assert_refused(SMALL, "--case")
        self.study((1, 1, 1, 5), (2, 2, 0, 5))
        self.assert_refused(SMALL, "--cutoff")
        self.assert_refused([*SMALL, "--cutoff", 7], "one side empty")
        self.assert_refused([*SMALL, "--visit", "id"], "without --subject")
        self.assert_refused([*SMALL, "--markers", "id"], "one marker")
