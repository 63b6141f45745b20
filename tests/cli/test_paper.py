"""Subgroups, sites, adjustment, added value and coefficient tables, against R's values in tests/reference."""

import csv
import json
import math
import re
import shutil

from support import ROOT, CliTest

EXPECTED = json.loads((ROOT / "tests/reference/paper.json").read_text())
STUDY = ["paper.csv", "--outcome", "status"]
TERMS = "log(known), new/known, age, site, age:coarse"


def limits(figure):
    return [figure[key] for key in ("estimate", "lower", "upper")]


class PaperTest(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/reference/paper.csv", self.folder)
        self.rows = list(csv.DictReader((self.folder / "paper.csv").read_text().splitlines()))
        self.run_program("define", "--score", "known", "--threshold", 37, "--output", "known.json")

    def assert_near(self, found, expected, tolerance=1e-9):
        for ours, theirs in zip(found, expected, strict=True):
            self.assertAlmostEqual(ours, theirs, delta=tolerance * max(abs(theirs), 1e-3))


class Subgroups(PaperTest):
    def test_levels_match_proc_in_roc_and_evaluate(self):
        options = ["--subgroup", "site,stage"]
        marker = self.json("roc", *STUDY, "--markers", "known", "--cutoff", 37, *options)["markers"][0]
        for result in (marker, self.json("evaluate", "known.json", *STUDY, *options)):
            self.assertEqual(len(result["subgroups"]), 8)
            for level in result["subgroups"]:
                expected = EXPECTED[level["column"] + "s"][level["level"]]
                for key in ["auc", "sensitivity"] + ["specificity"] * (level["column"] == "site"):
                    self.assert_near(limits(level[key]), expected[key])
                self.assertEqual(level["controls"] == 0, level["specificity"]["estimate"] is None)
            test = result["subgroup_tests"][0]
            self.assert_near(
                [test["specificity"]["p"], test["auc"]["p"]], [EXPECTED["p_specificity"], EXPECTED["p_auc"]]
            )

    def test_held_out_levels_are_those_of_the_scores(self):
        options = ["--markers", "known,new", "--methods", "logistic", "--repeats", 2, "--subgroup", "age>=60"]
        result = self.json("compare", *STUDY, *options, "--carry", "age,site", "--scores", "scores.csv")
        scores = list(csv.DictReader((self.folder / "scores.csv").read_text().splitlines()))
        self.assertEqual([row["site"] for row in scores], [row["site"] for row in self.rows] * 2)
        calls = [int(row["call"]) for row in scores if row["case"] == "1" and float(row["age"]) >= 60]
        older = result["methods"][0]["subgroups"][1]
        self.assertEqual((older["level"], 2 * older["cases"]), ("yes", len(calls)))
        self.assertAlmostEqual(older["sensitivity"]["estimate"], sum(calls) / len(calls))

    def test_a_marker_is_broken_down_on_the_rows_that_have_it(self):
        rows = [["status", "x", "y", "arm"]]
        rows += [[i % 2, "" if i < 8 else i % 2 + i / 100, i * 0.37 % 1, "ab"[i // 2 % 2]] for i in range(40)]
        result = self.json("roc", self.write("gaps.csv", rows), "--outcome", "status", "--subgroup", "arm")
        self.assertEqual([[level["cases"] for level in x["subgroups"]] for x in result["markers"]], [[8, 8], [10, 10]])

    def test_mistakes_are_named(self):
        roc = ["roc", *STUDY, "--markers", "known"]
        self.assert_refused([*roc, "--subgroup", "stag"], "no column 'stag'", "'stage'")
        self.assert_refused([*roc, "--subgroup", "new"], "levels, and the most is 100", "new>=")
        self.assert_refused(["roc", *STUDY, "--markers", "known,new", "--cutoff", 37], "one for each marker")
        self.assert_refused(["evaluate", "known.json", *STUDY, "--site", "stage"], "row ", "the site is empty")


class Sites(PaperTest):
    def test_pooling_matches_metafor(self):
        result = self.json("evaluate", "known.json", *STUDY, "--site", "site")
        for key in ("auc", "specificity"):
            new_site = result["sites"]["new_site"][key]
            found = [*limits(result["sites"]["pooled"][key]), new_site["plug_in_lower"], new_site["plug_in_upper"]]
            self.assertLess(new_site["lower"], found[1])
            self.assert_near(found, EXPECTED[f"pooled_{key}"], 1e-6)
        self.assert_near([result["site_effects"][0]["auc"]["p_holm"]], [EXPECTED["p_site_effect"]])

    def test_each_site_is_scored_by_a_fit_to_the_others(self):
        options = [*STUDY, "--markers", "known,new,age"]
        result = self.json("compare", *options, "--methods", "logistic", "--site", "site")
        self.run_program("fit", *options, "--objective", "logistic", "--where", "site!=Cork", "--output", "m.json")
        alone = self.json("evaluate", "m.json", *STUDY, "--where", "site=cork")
        cork = result["methods"][0]["sites"]["each"][2]
        for key in ("auc", "sensitivity", "specificity"):
            self.assertAlmostEqual(cork[key]["estimate"], alone[key]["estimate"])
        self.assertNotIn("new", [effect["marker"] for effect in result["site_effects"]])

    def test_adjusted_areas(self):
        for name, marker, by in [("age", "known", "age"), ("both", "known", "age,site"), ("strata", "coarse", "site")]:
            adjusted = self.json("roc", *STUDY, "--markers", marker, "--adjust", by)["markers"][0]["adjusted"]
            self.assertAlmostEqual(adjusted["auc"]["estimate"], EXPECTED["adjusted"][name], 10)
            self.assertLess(adjusted["auc"]["lower"], adjusted["auc"]["estimate"] - 0.02)


class Inference(PaperTest):
    def test_the_coefficient_table_is_glms(self):
        result = self.json("fit", *STUDY, "--objective", "logistic", "--terms", TERMS)
        figures = [result["intercept"], *(term["coefficient"] for term in result["terms"])]
        for figure, (estimate, se, _, p) in zip(figures, EXPECTED["coefficients"], strict=True):
            self.assert_near([figure["estimate"], figure["se"], figure["p"]], [estimate, se, p], 1e-6)
        self.assert_near(result["covariance"][1], EXPECTED["covariance"][1], 1e-6)
        logged, slope = result["terms"][0], EXPECTED["coefficients"][1][0]
        self.assert_near(
            [logged[key]["estimate"] for key in ("odds_ratio", "odds_ratio_per_doubling")], [math.e**slope, 2**slope]
        )

    def test_clusters_get_the_sandwich(self):
        result = self.json("fit", *STUDY, "--objective", "logistic", "--terms", TERMS, "--pair", "family")
        self.assert_near([term["coefficient"]["se"] for term in result["terms"]], EXPECTED["clustered_se"][1:], 1e-6)

    def test_chosen_terms_get_only_bootstrap_intervals(self):
        fit = ["fit", *STUDY, "--objective", "logistic", "--markers", "known,new,age", "--max-markers", 2]
        self.assertNotIn("se", self.json(*fit)["terms"][0]["coefficient"])
        figure = self.json(*fit, "--bootstrap", 200)["terms"][0]["coefficient"]
        self.assertLess(figure["lower"], figure["estimate"])
        self.assertLess(figure["estimate"], figure["upper"])

    def test_added_value(self):
        logistic = [*STUDY, "--methods", "logistic", "--repeats", 2]
        ways = [["--markers", "new", "--base", "known,age", "--transform", "log"]]
        ways.append(["--terms", "log(new)", "--base", "log(known), log(age)"])
        alone = self.json("compare", *logistic, "--markers", "known,age", "--transform", "log")["methods"][0]
        for way in ways:
            result = self.json("compare", *logistic, *way)
            self.assert_near(
                [result["likelihood_ratio"][key] for key in ("chi_squared", "p")], EXPECTED["likelihood_ratio"], 1e-6
            )
            method = result["methods"][0]
            gain = method["pooled"]["auc"]["estimate"] - alone["pooled"]["auc"]["estimate"]
            self.assertAlmostEqual(method["added"]["auc"]["estimate"], gain)

    def test_sets_share_their_folds(self):
        options = [*STUDY, "--methods", "logistic", "--repeats", 2]
        result = self.json("compare", *options, "--set", "Old=known,age", "--set", "Fresh=new,coarse")
        self.assertEqual((result["reference"], [x["name"] for x in result["methods"]]), ("Old", ["Old", "Fresh"]))
        alone = self.json("compare", *options, "--markers", "new,coarse")["methods"][0]
        self.assertEqual(result["methods"][1]["pooled"], alone["pooled"])
        self.assertEqual(result["methods"][1]["coefficients"], alone["coefficients"])

    def test_evaluate_says_when_the_threshold_misses(self):
        options = ["--markers", "known", "--specificity", 0.9, "--where", "site=Cork", "--output", "m.json"]
        self.run_program("fit", *STUDY, *options)
        evaluate = ["evaluate", "m.json", *STUDY, "--where", "site=Bath,Ely", "--min-sensitivity", 0.4]
        self.assertIn("misses the specificity of 0.9", " ".join(self.run_program(*evaluate).stdout.split()))
        result = self.json(*evaluate)
        found, cases = result["true_positives"], result["data"]["counts"]["cases"]
        exact = sum(math.comb(cases, k) * 0.4**k * 0.6 ** (cases - k) for k in range(found, cases + 1))
        self.assert_near([result["minimums"][0]["p"]], [exact], 1e-6)


class Where(PaperTest):
    def test_it_equals_a_file_of_those_rows(self):
        kept = [row for row in self.rows if row["stage"] != "III" and float(row["age"]) >= 55 and row["site"] != "Dax"]
        self.write("kept.csv", [list(kept[0]), *(row.values() for row in kept)])
        where = ["--where", "stage!=iii", "--where", "age >= 55", "--where", "site=Ames,Bath,Cork,Ely"]
        found = self.json("roc", *STUDY, "--markers", "known,new", *where)
        self.assertEqual(
            found["markers"], self.json("roc", "kept.csv", *STUDY[1:], "--markers", "known,new")["markers"]
        )
        counts = found["data"]["counts"]
        self.assertEqual((counts["rows_read"], counts["not_selected"]), (900, 900 - len(kept)))
        calls = self.csv("predict", "known.json", "paper.csv", *where, "--carry", "site,stage")
        self.assertEqual([(x["site"], x["stage"]) for x in calls], [(x["site"], x["stage"]) for x in kept])

    def test_dates_and_words_in_other_rows(self):
        rows = [["status", "x", "drawn"]]
        rows += [[i % 2, "spoilt" if i == 0 else i, f"{i + 1}/03/2021"] for i in range(28)]
        found = self.json("roc", self.write("d.csv", rows), "--outcome", "status", "--where", "drawn>2021-03-08")
        self.assertEqual(found["data"]["counts"]["not_selected"], 8)

    def test_mistakes_are_named(self):
        for condition, part in [
            ("age>200", "leaves none of the 900 rows"),
            ("site=Bth", "has no 'Bth'"),
            ("sight=Bath", "no column 'sight'"),
            ("site>3", "not a finite number"),
            ("site", "is not a condition"),
        ]:
            self.assert_refused(["roc", *STUDY, "--where", condition], part)


class Terms(PaperTest):
    def test_a_stored_model_computes_its_terms(self):
        result = self.json("fit", *STUDY, "--objective", "logistic", "--terms", TERMS, "--output", "m.json")
        slopes = [row[0] for row in EXPECTED["coefficients"]]
        for row, found in zip(self.rows[:50], self.csv("predict", "m.json", "paper.csv"), strict=False):
            known, new, age, coarse = (float(row[key]) for key in ("known", "new", "age", "coarse"))
            sites = [row["site"] == name for name in ("Bath", "Cork", "Dax", "Ely")]
            terms = [1, math.log(known), new / known, age, *sites, age * coarse]
            self.assertAlmostEqual(float(found["score"]), sum(a * b for a, b in zip(slopes, terms, strict=True)), 6)
        again = self.json("evaluate", "m.json", *STUDY, "--against", "known")
        self.assertTrue(again["on_training_rows"])
        self.assertAlmostEqual(again["auc"]["estimate"], result["training"]["auc"]["estimate"])
        new = self.write("new.csv", [["known", "new", "age", "coarse", "site"], [30, 1, 60, 1, "Fez"]])
        self.assert_refused(["predict", "m.json", new], "row 2", "'Fez' is none of")

    def test_precedence_is_that_of_arithmetic(self):
        new = self.write("new.csv", [["a", "b c"], [3, 2], [1, 1]])
        for text, value in {
            "-a^2 + 2^-1": -8.5,
            "a - `b c` - 1 - (a - 1)": -2,
            "a / `b c` / 2 * (a + 1)": 3,
            "(a > 2 & `b c` > 2 | a = 3) + (a != 3) + max(a, 1e1)": 11,
            "if(a <= 2, log(0 * a), LOG10(a * 100 / 3))": 2,
            "a / (`b c` * 3) - -a": 3.5,
        }.items():
            self.run_program("define", "--score", text, "--threshold", 0, "--output", "m.json")
            self.assertAlmostEqual(float(self.csv("predict", "m.json", new)[0]["score"]), value, msg=text)

    def test_mistakes_have_their_place(self):
        for terms, parts in {
            "log(known, new": ["character 15", "expected ')'"],
            "known, new */ age": ["character 13", "a number, a column"],
            "lg(known)": ["character 1 ", "'log'"],
            "β2 M": ["character 4", "backticks"],
            "known + 'a'": ["character 9", "a label in quotes"],
            "known/coarse": ["row ", "'coarse'", "has no value"],
            "site == 'Fez'": ["has no 'Fez'"],
            "(" * 500 + "age" + ")" * 500: ["nested too deeply"],
        }.items():
            self.assert_refused(["fit", *STUDY, "--terms", terms], *parts)

    def test_an_equation_and_a_cut_off_for_each_state(self):
        before, after = "-12 + 2.38*log(HE4) + 0.0626*log(CA125)", "-8.09 + 1.04*log(HE4) + 0.732*log(CA125)"
        roma = ["define", "--score", f"if(state == 'post', {after}, {before})", "--log-odds"]
        roma += ["--threshold", "if(state == 'post', -0.852, -2.05)"]
        self.assert_refused(roma, "--levels")
        self.run_program(*roma, "--levels", "state=pre,post", "--output", "roma.json")
        rows = [["HE4", "CA125", "state"], [70, 20, "Pre"], [70, 20, "post"], [130, 30, "post"], [0, 20, "pre"]]
        found = self.csv("predict", "roma.json", self.write("new.csv", rows))
        self.assertEqual([(x["call"], x["flag"]) for x in found], [("1", ""), ("0", ""), ("1", ""), ("", "undefined")])
        self.assertAlmostEqual(float(found[1]["risk"]), 1 / (1 + math.exp(8.09) / 70**1.04 / 20**0.732))

    def test_a_model_as_the_rival_is_like_its_column(self):
        self.run_program("define", "--score", "log(new) + coarse", "--threshold", 1, "--output", "m.json")
        evaluate = ["evaluate", "m.json", *STUDY, "--against"]
        by_column = self.json(*evaluate, "known", "--against-cutoff", 37)
        self.assertEqual(self.json(*evaluate, "known.json")["difference"], by_column["difference"])


class Figures(PaperTest):
    def test_the_legend_has_the_auc_and_the_users_words(self):
        roc = ["roc", *STUDY, "--markers", "known", "--subgroup", "site", "--title", "Cohort <B>, n = 900"]
        self.run_program(*roc, "--label", "known=CA 19-9", "--x-label", "subgroups-auc=Area", "--figures", ".")
        words = " ".join(re.sub(r"<[^>]*>", " ", (self.folder / "roc.svg").read_text()).split())
        self.assertRegex(words, r"Cohort &lt;B&gt;, n = 900.*CA 19-9, AUC 0\.\d\d \(0")
        self.assertIn(">Area<", (self.folder / "subgroups-auc.svg").read_text())
        self.assert_refused(roc, "no effect without --report")
        self.assert_refused([*roc, "--y-label", "rock=x", "--figures", "."], "'roc'")
