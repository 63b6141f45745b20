"""`repeated`, `plan`, and panels of repeated markers.

reference/repeated_*.csv are simulated. The values beside them are from sums over all pairs and a general
quadratic-programming solver (R's quadprog).
"""

import csv
import datetime
import json
import random
import re
import subprocess

from support import DATASETS, PROGRAM, ROOT, CliTest

SCHEMES = ("visit", "subject", "optimal")
LAYOUT = ("--outcome", "status", "--subject", "subject", "--visit", "visit")
PBC = (DATASETS / "pbcseq.csv", "--outcome", "progression", "--subject", "id", "--visit", "day")
MATCHED = ("--markers", "marker", "--group", "group", "--pair", "pair")


def read_rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def fixture(name):
    return read_rows(ROOT / f"tests/reference/repeated_{name}.csv")


def last_visits(rows):
    return list({row["subject"]: row for row in rows}.values())


class VisitsTest(CliTest):
    def study(self, rows):
        return self.write("study.csv", [list(rows[0]), *(row.values() for row in rows)])

    def repeated(self, rows, *options):
        return self.json("repeated", self.study(rows), *LAYOUT, *options)


class ReferenceValues(VisitsTest):
    def assert_matches(self, actual, expected, path):
        """Every number in `expected` must be in `actual`."""
        if isinstance(expected, dict):
            for key, value in expected.items():
                self.assert_matches(actual.get(key), value, f"{path}.{key}")
        elif isinstance(expected, list):
            self.assertEqual(len(actual), len(expected), path)
            for one, other in zip(actual, expected, strict=True):
                self.assert_matches(one, other, path)
        elif expected is None or isinstance(expected, str):
            self.assertEqual(actual, expected, path)
        else:
            self.assertAlmostEqual(actual, expected, delta=1e-8, msg=path)

    def check(self, name, key, rows, *options):
        result = self.repeated(rows, *options, "--fpf", 0.2, "--subject-weights", "weights.csv")
        # The reference has its own names for some things.
        result["specificity_range"] = [1 - result["fpf"], 1 - result["fpf_from"]]
        for theirs, ours in (
            ("progressors", "progressors"),
            ("subjects_with_x", "subjects_with_free_visits"),
            ("x_visits", "free_visits"),
        ):
            result[theirs] = [series[ours] for series in result["series"]]
        for scheme, figures in [*result["schemes"].items(), (None, result["drift"])]:
            for figure in (value for value in figures.values() if isinstance(value, dict)):
                figure["se_jackknife"] = figure["se"]
                figure["ci"] = [figure["lower"], figure["upper"]] if "lower" in figure else None
            if scheme:
                weights = read_rows(self.folder / "weights.csv")
                figures["weights"] = {row["subject"]: float(row[f"{scheme}_weight"]) for row in weights}
        expected = json.loads((ROOT / f"tests/reference/repeated_{name}.json").read_text())
        self.assert_matches(result, expected[key], key)

    def test_two_groups(self):
        rows = fixture("matched")
        self.check("matched", "matched", rows, *MATCHED)
        self.check("matched", "unmatched", [{**row, "pair": ""} for row in rows], *MATCHED)
        self.check("matched", "unmatched", rows, *MATCHED[:4])
        self.check("matched", "unmatched_last_visit", last_visits(rows), *MATCHED[:4])

    def test_one_group(self):
        rows = fixture("paired")
        self.check("paired", "paired", rows, "--markers", "marker,marker2")
        self.check("paired", "single", rows, "--markers", "marker")
        self.check("paired", "paired_last_visit", last_visits(rows), "--markers", "marker,marker2")

    def test_pbcseq(self):
        for options, key, expected in (
            (["bili"], "auc1", "0.844559 0.017970 0.816925 0.017572 0.756288 0.027218"),
            (
                ["bili,albumin", "--lower", "albumin"],
                "difference",
                "0.028318 0.019672 0.010168 0.019166 -0.018066 0.021917",
            ),
            (["bili", "--group", "trt"], "difference", "0.034593 0.036115 0.012043 0.035300 -0.021200 0.053707"),
        ):
            schemes = self.json("repeated", *PBC, "--markers", *options)["schemes"]
            figures = [f"{schemes[name][key][part]:.6f}" for name in SCHEMES for part in ("estimate", "se")]
            self.assertEqual(" ".join(figures), expected)


class Output(VisitsTest):
    def test_drift_is_explained(self):
        done = self.run_program("repeated", *PBC, "--markers", "bili")
        text = " ".join(done.stdout.split())
        for part in ("optimal (a different area)", "already raised", "32% 41% 83%", "-0.061"):
            self.assertIn(part, text)
        self.assertIn("drift check failed", done.stderr)

    def test_the_order_of_subtraction_is_stated_and_not_that_of_the_rows(self):
        rows = fixture("matched")
        result = self.repeated(rows, *MATCHED)
        self.assertEqual(result["difference_is"], "(marker where group = A) minus (marker where group = B)")
        random.Random(1).shuffle(rows)
        self.assertEqual(self.repeated(rows, *MATCHED), result)
        text = self.run_program("repeated", "study.csv", *LAYOUT, *MATCHED).stdout
        self.assertIn(result["difference_is"], " ".join(text.split()))

    def test_the_curves_enclose_the_areas(self):
        table = self.csv("repeated", *PBC, "--markers", "bili", "--curves", "curve.csv")
        for scheme in SCHEMES:
            points = [row for row in read_rows(self.folder / "curve.csv") if row["scheme"] == scheme]
            x, y = ([float(row[key]) for row in points] for key in ("specificity", "sensitivity"))
            area = sum((x[i] - x[i + 1]) * (y[i] + y[i + 1]) / 2 for i in range(len(x) - 1))
            (row,) = (row for row in table if (row["scheme"], row["measure"]) == (scheme, "auc1"))
            self.assertAlmostEqual(area, float(row["estimate"]), places=12)

    def test_rows_without_a_marker_go_before_any_check(self):
        rows = fixture("paired")
        extra = [{**rows[5], "marker": "", "status": status} for status in (0, 1, 2)]
        result = self.repeated(rows + extra, "--markers", "marker")
        self.assertEqual(result["schemes"], self.repeated(rows, "--markers", "marker")["schemes"])
        counts = result["data"]["counts"]
        self.assertEqual([counts[key] for key in ("cases_left_out", "controls_left_out", "without_outcome")], [1, 1, 1])

    def test_files_laid_out_by_hand(self):
        rows = fixture("matched")
        expected = self.repeated(rows, *MATCHED)["schemes"]
        blanks = {"subject": "", "group": "", "pair": ""}
        sparse = [row if row["visit"] == "1" else {**row, **blanks} for row in rows]
        self.assertEqual(self.repeated(sparse, *MATCHED)["schemes"], expected)
        rows[3]["visit"] = 1
        self.write("turned.csv", [[name, *(row[name] for row in rows)] for name in rows[0]])
        arguments = ["repeated", "turned.csv", "--transpose", *LAYOUT, *MATCHED]
        self.assert_refused(arguments, "column 5, row 'visit'", "also in column 4")

    def test_codes_in_place_of_values(self):
        def with_value(value):
            rows = fixture("paired")
            rows[5]["marker"] = value
            return rows

        for code, value in (("<LOD", 0.001), ("n/a", "")):
            results = [self.repeated(with_value(each), "--markers", "marker")["schemes"] for each in (code, value)]
            self.assertEqual(*results)
        self.assert_refused(["repeated", self.study(with_value(-999)), *LAYOUT, "--markers", "marker"], "--na=-999")

    def test_plan(self):
        options = ("plan", "--within", 0.9, "--between", 0.9, "--incidence", 0.3)
        small, large = (self.json(*options, "--subjects", n)["schemes"]["visit"] for n in (100, 400))
        self.assertAlmostEqual(small["efficiency_of_optimal"], 2.01, delta=0.05)
        self.assertAlmostEqual(small["se"], 2 * large["se"])
        self.assert_refused([*options, "--design", "single"], "--between has no effect")
        self.assert_refused(["plan", "--within", 0.5, "--incidence", 30], "write 30% as 0.3")


class Simulation(CliTest):
    def simulate(self, *arguments):
        return subprocess.check_output([f"{PROGRAM}-repeated-simulation", *map(str, arguments)], text=True)

    def test_intervals_cover_at_50_subjects(self):
        cells = re.findall(r"n=50 .*\| ([\d.]+), ([\d.]+), ([\d.]+)\n", self.simulate("coverage", 50))
        self.assertEqual(len(cells), 81)
        for scheme in zip(*cells, strict=True):
            self.assertAlmostEqual(sum(map(float, scheme)) / len(cells), 96, delta=2)

    def test_only_the_seed_changes_the_figures(self):
        figures = self.simulate("efficiency", 10, 1, 1)
        self.assertEqual(self.simulate("efficiency", 10, 1, 2), figures)
        self.assertNotEqual(self.simulate("efficiency", 10, 2, 1), figures)


class Dates(VisitsTest):
    def dated(self, form, days_apart=17):
        start = datetime.datetime(1999, 12, 1, 8)
        step = datetime.timedelta(days=days_apart)
        return [{**row, "visit": (start + int(row["visit"]) * step).strftime(form)} for row in fixture("paired")]

    def test_dates_give_what_numbers_do(self):
        expected = self.repeated(fixture("paired"), "--markers", "marker")["schemes"]
        forms = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%d%b%Y", "%Y/%m/%d %H:%M")
        for form in forms:
            self.assertEqual(self.repeated(self.dated(form), "--markers", "marker")["schemes"], expected, form)
        for form in ("%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %I:%M %p"):
            self.assertEqual(self.repeated(self.dated(form, 0.125), "--markers", "marker")["schemes"], expected, form)

    def test_doubtful_dates_are_refused(self):
        def refused(rows, *parts):
            self.assert_refused(["repeated", self.study(rows), *LAYOUT, "--markers", "marker"], *parts)

        refused(self.dated("%d/%m/%Y", 1), "row 2", "'02/12/1999' is ambiguous")
        for visit, message in (("30/02/2000", "not a date"), ("3", "not a date"), ("01/30/2000", "another order")):
            rows = self.dated("%d/%m/%Y")
            rows[4]["visit"] = visit
            refused(rows, "row 6", message)


class Layout(VisitsTest):
    def changed(self, row_number, **cells):
        rows = fixture("matched")
        rows[row_number - 2].update(cells)
        return self.study(rows)

    def test_visits_are_checked_by_every_command_that_takes_them(self):
        for row, cells, parts in (
            (5, {"visit": 1}, ("row 5", "this visit twice", "row 4")),
            (5, {"visit": ""}, ("row 5", "no number or date")),
            (7, {"status": 1}, ("row 8", "two progression visits", "row 7")),
            (5, {"visit": 9}, ("row 5", "after the progression in row 8")),
        ):
            for command in ("repeated", "fit", "compare"):
                arguments = [command, self.changed(row, **cells), *LAYOUT, "--markers", "marker"]
                self.assert_refused(arguments, "study.csv", "'B01'", *parts)

    def test_statuses_groups_and_pairs(self):
        for row, cells, parts in (
            (5, {"status": 2}, ("row 5", "'B01'", "neither progression")),
            (5, {"status": ""}, ("row 5", "'B01'", "neither progression")),
            (5, {"subject": ""}, ("row 5", "empty")),
            (5, {"group": "C"}, ("row 5", "'B01'", "two groups")),
            (5, {"group": ""}, ("row 5", "'B01'", "no group")),
            (5, {"group": "A"}, ("row 5", "'B01'", "row 4")),
            (5, {"pair": "P99"}, ("row 5", "'B01'", "row 4")),
            (3, {"subject": "A99"}, ("row 3", "'A99'", "'A01'", "one subject from each group")),
        ):
            self.assert_refused(["repeated", self.changed(row, **cells), *LAYOUT, *MATCHED], *parts)
        rows = [{**row, "status": ("no", "yes")[int(row["status"])]} for row in fixture("matched")]
        rows[3]["status"] = "maybe"
        self.assert_refused(["repeated", self.study(rows), *LAYOUT, *MATCHED], "'maybe'", "row 5", "'B01'")

    def test_options_that_cannot_be_honoured(self):
        for options, message in (
            ([], "one or two markers"),
            (["--markers", "bili,albumin,ast"], "one or two markers"),
            (["--markers", "bili,albumin", "--group", "trt"], "not both"),
            (["--markers", "bili", "--pair", "trt"], "without --group"),
            (["--markers", "bili", "--lower", "albumin"], "--lower has no effect"),
            (["--markers", "day"], "two roles"),
            (["--markers", "bili", "--level", 95], "--level"),
            (["--markers", "bili", "--curves", "a.csv", "--subject-weights", "a.csv"], "different files"),
        ):
            self.assert_refused(["repeated", *PBC, *options], message)


class Panels(VisitsTest):
    def test_fit_maximises_the_area_that_repeated_reports(self):
        areas = {}
        for scheme in ("visit", "subject"):
            options = ("--markers", "bili,albumin", "--objective", "auc", "--weights", scheme)
            fit = self.json("fit", *PBC, *options, "--output", "model.json")
            schemes = self.json("repeated", *PBC, "--model", "model.json")["schemes"]
            areas[scheme] = {name: schemes[name]["auc1"]["estimate"] for name in SCHEMES}
            self.assertAlmostEqual(fit["search"]["value"], areas[scheme][scheme], places=10)
            for theirs, ours in (("auc", "auc1"), ("pauc", "pauc1")):
                self.assertAlmostEqual(
                    fit["training"][theirs]["estimate"], schemes[scheme][ours]["estimate"], places=10
                )
        self.assertGreater(areas["visit"]["visit"], areas["subject"]["visit"])
        self.assertGreater(areas["subject"]["subject"], areas["visit"]["subject"])

    def test_compare_reports_the_area_that_repeated_does(self):
        for scheme in ("visit", "subject"):
            options = (*PBC, "--markers", "bili,albumin", "--weights", scheme)
            self.run_program("fit", *options, "--objective", "auc", "--output", "model.json")
            expected = self.json("repeated", *PBC, "--model", "model.json")["schemes"][scheme]
            methods = self.json("compare", *options, "--methods", "auc", "--folds", 3, "--repeats", 1)["methods"]
            (training,) = (method["training"] for method in methods if method["name"] == "auc")
            for theirs, ours in (("auc", "auc1"), ("pauc", "pauc1")):
                self.assertAlmostEqual(training[theirs]["estimate"], expected[ours]["estimate"], places=10)

    def test_folds_keep_subjects_and_pairs_whole(self):
        rows = fixture("matched")
        options = ("--markers", "marker", "--pair", "pair", "--methods", "auc", "--folds", 5, "--repeats", 3)
        self.run_program("compare", self.study(rows), *LAYOUT, *options, "--scores", "scores.csv")
        folds = {}
        for scored in read_rows(self.folder / "scores.csv"):
            row = rows[int(scored["row"]) - 2]
            folds.setdefault((scored["repeat"], row["pair"] or row["subject"]), set()).add(scored["fold"])
        self.assertEqual([len(each) for each in folds.values()], [1] * 3 * 27)
        self.assertEqual(len(set.union(*folds.values())), 5)

    def test_a_model_is_not_tested_against_a_marker_on_its_training_rows(self):
        rows = read_rows(PBC[0])
        training = self.study([row for row in rows if int(row["id"]) % 2])
        self.run_program("fit", training, *PBC[1:], "--markers", "bili,albumin", "--output", "model.json")
        arguments = ("repeated", training, *PBC[1:], "--model", "model.json", "--markers", "bili")
        difference = self.json(*arguments)["schemes"]["visit"]["difference"]
        self.assertNotIn("p", difference)
        self.assertIn("fitted to these rows", difference["reason"])
        self.study([row for row in rows if not int(row["id"]) % 2])
        self.assertIn("p", self.json(*arguments)["schemes"]["visit"]["difference"])
