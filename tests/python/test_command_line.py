"""The package and the command line give the same numbers, files and errors."""

import io
import json
import re

import numpy as np
import pandas as pd
from support import DATASETS, PackageTest, flags, read_csv, study, without_source

import rocsmith

CSF = {"outcome": "Class", "case": "Impaired", "markers": ["tau", "p_tau", "Ab_42"], "seed": 7}
VISITS = {"subject": "id", "visit": "day"}
ANALYSES = [
    (rocsmith.marker_table, "roc", "alzheimer_csf", {**CSF, "lower": "Ab_42", "bootstrap": 200}),
    (rocsmith.fit_panel, "fit", "alzheimer_csf", {**CSF, "objective": "smooth-auc", "bootstrap": 100}),
    (rocsmith.fit_panel, "fit", "alzheimer_csf", {**CSF, "fpf": 0.2, "prevalence": 0.1}),
    (rocsmith.compare_panels, "compare", "alzheimer_csf", {**CSF, "methods": ["lda", "smooth-auc"], "repeats": 1}),
    (rocsmith.screen_panels, "screen", "alzheimer_csf", {**CSF, "cross_validate": True, "repeats": 1}),
    (rocsmith.fit_panel, "fit", "alzheimer_csf", {**CSF, "rule_out": 0.95, "rule_in": 0.95, "prevalence": "sample"}),
    (rocsmith.compare_panels, "compare", "alzheimer_csf", {**CSF, "base": "age", "subgroup": "male", "repeats": 1}),
    (rocsmith.learning_curve, "pilot", "alzheimer_csf", {**CSF, "objective": "logistic"}),
    (rocsmith.repeated_auc, "repeated", "pbcseq", {**VISITS, "outcome": "progression", "markers": ["bili", "ast"]}),
    (rocsmith.prognosis, "prognosis", "pbcseq", {**VISITS, "time": "futime", "event": "died", "markers": "bili"}),
]


class SameAsTheCommandLine(PackageTest):
    def test_every_number_and_interval(self):
        for function, command, name, options in ANALYSES:
            with self.subTest(command):
                path = DATASETS / f"{name}.csv"
                expected = self.program_json(command, path, *flags(options))
                self.assertEqual(function(path, **options).to_dict(), expected)
                from_frame = function(read_csv(path), **options, threads=1).to_dict()
                self.assertEqual(without_source(from_frame), without_source(expected))

    def test_the_seed_is_used_in_full(self):
        def bootstrap(seed):
            return rocsmith.fit_panel(study(), outcome="status", objective="lda", bootstrap=100, seed=seed)

        self.assertNotEqual(bootstrap(1).text, bootstrap(2).text)
        self.assertEqual(bootstrap(2**53 + 1).model.to_dict()["seed"], 2**53 + 1)

    def test_text_frame_and_long_table(self):
        path = self.write(study())
        options = {"outcome": "status", "methods": ["logistic", "lda"], "repeats": 2}
        result = rocsmith.compare_panels(path, **options)
        command = ["compare", path, *flags(options)]
        self.assertEqual(result.text, self.program(*command, "--scores", self.folder / "scores.csv").stdout)
        as_csv = read_csv(io.StringIO(self.program(*command, "--format", "csv").stdout))
        pd.testing.assert_frame_equal(result.frame, as_csv, check_dtype=False, check_exact=True)
        scores = read_csv(self.folder / "scores.csv")
        pd.testing.assert_frame_equal(result.table("scores"), scores, check_dtype=False, check_exact=True)

    def test_plan_and_inspect(self):
        options = {"within": 0.5, "between": 0.5, "incidence": 0.3, "subjects": 100}
        self.assertEqual(rocsmith.plan_repeated(**options).to_dict(), self.program_json("plan", *flags(options)))
        path = DATASETS / "pbcseq.csv"
        self.assertEqual(rocsmith.inspect_data(path).to_dict(), self.program_json("inspect", path))

    def test_a_long_frame_and_counts(self):
        wide = study().rename_axis("id").reset_index()
        long = wide.melt(["id", "status"], var_name="assay")
        layout = {"long": ["assay", "value"], "sample": "id"}
        model = rocsmith.fit_panel(long, outcome="status", **layout).model
        expected = rocsmith.fit_panel(wide, outcome="status").model.predict(wide)
        self.assertEqual(model.predict(long, **layout)["score"].tolist(), expected["score"].tolist())
        counted = rocsmith.marker_table(wide.assign(n=3), outcome="status", count="n").to_dict()
        self.assertEqual(counted["data"]["counts"]["cases"], 180)

    def test_size(self):
        options = {"target": "difference", "expect": [0.85, 0.7], "power": 0.8}
        self.assertEqual(rocsmith.study_size(**options).to_dict(), self.program_json("size", *flags(options)))

    def test_a_defined_model_is_evaluated_and_recalibrated(self):
        data, path = study(), self.folder / "model.json"
        model = rocsmith.define_panel(score="m1 + log(m2)", threshold=1, log_odds=True).model
        np.testing.assert_allclose(model.predict(data)["score"], data["m1"] + np.log(data["m2"]))
        rival = rocsmith.define_panel(score="m3", threshold=0).model
        result = rocsmith.evaluate_panel(model, data, outcome="status", against=rival).to_dict()
        self.assertEqual(result["against"]["true_positives"], ((data["m3"] > 0) & (data["status"] == 1)).sum())

        options = {"outcome": "status", "prevalence": "sample"}
        model.save(path)
        expected = self.program_json("recalibrate", path, self.write(data), *flags(options))
        updated = rocsmith.recalibrate_panel(model, data, **options)
        self.assertEqual(updated.to_dict()["calibration"], expected["calibration"])
        self.assertAlmostEqual(updated.model.predict(data)["risk"].mean(), 0.5)

    def test_named_sets_and_zones(self):
        data = study()
        sets = rocsmith.compare_panels(data, outcome="status", set={"old": "m3", "new": ["m1", "m2"]}, repeats=1)
        as_text = rocsmith.compare_panels(data, outcome="status", set=["old=m3", "new=m1,m2"], repeats=1)
        self.assertEqual(sets.text, as_text.text)
        fitted = rocsmith.PanelClassifier(rule_out=0.95, rule_in=0.95).fit(data[["m1", "m2"]], data["status"])
        self.assertEqual(set(fitted.model_.predict(data)["zone"]), {"low", "intermediate", "high"})

    def test_estimator_scores(self):
        train, new = study(), study(seed=2)
        model = self.folder / "model.json"
        for options in ({}, {"objective": "smooth-auc"}, {"objective": "tpf", "fpf": 0.2, "seed": 5}):
            with self.subTest(options):
                self.program("fit", self.write(train), "--outcome", "status", "--output", model, *flags(options))
                rows = self.program_json("predict", model, self.write(new, "new.csv"))["predictions"]
                for form in (lambda x: x, np.asarray):
                    fitted = rocsmith.PanelClassifier(**options).fit(form(train.iloc[:, :3]), train["status"])
                    X = form(new.iloc[:, :3])
                    self.assertEqual(fitted.score_samples(X).tolist(), [row["score"] for row in rows])
                    self.assertEqual(fitted.predict(X).tolist(), [row["call"] for row in rows])
                    self.assertEqual(fitted.threshold_, json.loads(model.read_text())["threshold"])

    def test_model_files_go_both_ways(self):
        train, new = self.write(study()), self.write(study(seed=2), "new.csv")
        theirs, ours = self.folder / "theirs.json", self.folder / "ours.json"
        self.program("fit", train, "--outcome", "status", "--prevalence", 0.2, "--output", theirs)
        rocsmith.fit_panel(train, outcome="status", prevalence=0.2).model.save(ours)
        self.assertEqual(ours.read_text(), theirs.read_text())

        model = rocsmith.load_model(theirs)
        self.assertEqual(model.predict(new).to_dict("records"), self.program_json("predict", ours, new)["predictions"])
        expected = self.program_json("evaluate", ours, new, "--outcome", "status")
        self.assertEqual(rocsmith.evaluate_panel(theirs, new, outcome="status").to_dict(), expected)

    def test_an_estimator_s_model_is_evaluated_by_its_labels(self):
        train, new = (each.replace({"status": {0: "benign", 1: "malignant"}}) for each in (study(), study(seed=2)))
        fitted = rocsmith.PanelClassifier().fit(train.iloc[:, :3], train["status"])
        fitted.model_.save(self.folder / "model.json")
        expected = self.program_json("evaluate", self.folder / "model.json", self.write(new), "--outcome", "status")
        self.assertEqual(expected["data"]["case"], "malignant")
        result = rocsmith.evaluate_panel(fitted.model_, new, outcome="status")
        self.assertEqual(without_source(result.to_dict()), without_source(expected))

    def test_exports(self):
        model = rocsmith.fit_panel(study(), outcome="status").model
        model.save(self.folder / "model.json")
        for to, options in (("csv", {}), ("r", {"digits": 3}), ("sql", {"table": "assay"})):
            expected = self.program("export", self.folder / "model.json", "--to", to, *flags(options)).stdout
            self.assertEqual(model.export(to, **options), expected)

    def test_errors_have_the_same_text(self):
        path = self.write(study())
        for options in (
            {"outcome": "statos"},
            {"outcome": "status", "objective": "auk"},
            {"outcome": "status", "fpf": 2},
        ):
            with self.assertRaises(rocsmith.InputError) as raised:
                rocsmith.fit_panel(path, **options)
            self.assertIsInstance(raised.exception, ValueError)
            said = self.program("fit", path, *flags(options), status=2).stderr
            self.assertEqual(re.sub(r"--(\w+)", r"`\1`", said), f"rocsmith: {raised.exception}\n")

    def test_notes_are_warnings_at_the_caller_s_line(self):
        path = self.write(study().assign(id=range(120)))
        with self.assertWarns(rocsmith.Note) as heard:
            rocsmith.fit_panel(path, outcome="status")
        self.assertEqual(heard.filename, __file__)
        notes = "".join(f"Note: {each.message}\n" for each in heard.warnings if each.category is rocsmith.Note)
        said = self.program("fit", path, "--outcome", "status").stderr
        self.assertEqual(notes, said.replace("--markers", "`markers`"))
