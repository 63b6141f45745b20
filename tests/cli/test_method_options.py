"""A method's own options, a cross-validated fit, and the long table of estimates."""

import csv

from support import CliTest, study_rows


def estimates_in(node):
    """Every estimate in some JSON."""
    if isinstance(node, dict) and node.get("estimate") is not None:
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from estimates_in(child)


class Study(CliTest):
    def setUp(self):
        super().setUp()
        self.study = [self.write("study.csv", study_rows()), "--outcome", "status"]


class OwnOptions(Study):
    def test_they_equal_the_shared_ones_and_reach_one_method(self):
        def alone(*options):
            return self.json("compare", *self.study, "--repeats", 2, "--methods", *options)["methods"][0]

        methods = "logistic(ridge=1), smooth-auc:slsqp(Bandwidth = 0.2, starts=2),logistic"
        together = self.json("compare", *self.study, "--repeats", 2, "--methods", methods)["methods"]
        apart = [alone("logistic", "--ridge", 1), alone("smooth-auc:slsqp", "--bandwidth", 0.2, "--starts", 2)]
        for ours, expected in zip(together, [*apart, alone("logistic")], strict=True):
            self.assertEqual(ours["coefficients"], expected["coefficients"])
            self.assertEqual(ours["averaged"], expected["averaged"])
        self.assertNotEqual(together[0]["coefficients"], together[2]["coefficients"])

    def test_a_model_records_them(self):
        fit = self.json("fit", *self.study, "--objective", "logistic(ridge=0.5)", "--report", "page.html")
        self.assertEqual(fit["model"]["options"]["ridge"], 0.5)
        self.assertIn("ridge 0.5", (self.folder / "page.html").read_text())

    def test_mistakes_are_named(self):
        for method, words in {
            "logistic(rigde=1)": "Did you mean",
            "logistic(ridge=1": "closing bracket",
            "logistic(ridge)": "as in bandwidth=0.1",
            "logistic(ridge=-1)": "from 0 to",
            "logistic(ridge=1,ridge=2)": "twice",
            "smooth-auc(starts=1.5)": "whole number",
            "logistic(bandwidth=0.1),smooth-auc": "no effect on logistic",
            "logistic(transform=root)": "unknown transform",
        }.items():
            self.assert_refused(["compare", *self.study, "--methods", method], words)


class CrossValidatedFit(Study):
    def test_it_has_the_figures_of_compare_in_every_format(self):
        expected = self.json("compare", *self.study, "--methods", "auto")["methods"][0]
        fit = ["fit", *self.study, "--cross-validate"]
        held_out = self.json(*fit)["held_out"]
        self.assertEqual(held_out["pooled"], expected["pooled"])
        self.assertEqual(held_out["at_threshold"], expected["at_threshold"])
        auc = expected["pooled"]["auc"]
        row = next(row for row in self.csv(*fit) if (row["kind"], row["measure"]) == ("pooled", "auc"))
        self.assertEqual(float(row["lower"]), auc["lower"])
        self.assertIn(f"{auc['estimate']:.3f} ({auc['lower']:.3f} to", self.run_program(*fit).stdout)
        self.assertEqual(self.json("fit", *self.study, "--report", "page.html")["held_out"], held_out)
        self.assertNotIn("held_out", self.json("fit", *self.study))

    def test_too_few_subjects(self):
        fit = ["fit", self.write("few.csv", study_rows(2, 20)), "--outcome", "status"]
        self.assert_refused([*fit, "--cross-validate"], "fewer than 3")
        self.assertIn("fewer than 3", self.json(*fit, "--report", "page.html")["held_out"]["reason"])


class LongTables(Study):
    def test_every_estimate_in_the_json_is_a_row(self):
        for command in (["roc"], ["screen"], ["fit", "--cross-validate", "--bootstrap", 20], ["compare"]):
            arguments = [*command, *self.study]
            if command == ["compare"]:
                rows = self.csv(*arguments)
            else:
                self.run_program(*arguments, "--estimates", "long.csv")
                rows = list(csv.DictReader((self.folder / "long.csv").read_text().splitlines()))
            estimates = list(estimates_in(self.json(*arguments)))
            self.assertGreater(len(estimates), 10)
            for estimate in estimates:
                numbers = {key: value for key, value in estimate.items() if key != "reason"}
                found = any(all(row[key] and float(row[key]) == x for key, x in numbers.items()) for row in rows)
                self.assertTrue(found, (command, estimate))
