"""PanelClassifier as scikit-learn expects it."""

import pickle
import struct

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer, roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks
from support import PackageTest, study

from rocsmith import InputError, Note, PanelClassifier, _core, fit_panel


class Estimator(PackageTest):
    def setUp(self):
        super().setUp()
        self.X = study()
        self.y = self.X.pop("status")

    def test_a_curve_is_not_one_number(self):
        rng = np.random.default_rng(1)
        y = np.arange(300) % 2
        X = np.column_stack([rng.normal(0, 1 + 2 * y), rng.normal(y)])
        straight = PanelClassifier().fit(X, y)
        held = np.clip(X, *np.transpose(list(straight.limits_.values())))
        np.testing.assert_allclose(straight.score_samples(X), held @ straight.coef_[0], atol=1e-12)

        bent = PanelClassifier(marker_transform="curve", max_markers=1).fit(X, y)
        np.testing.assert_array_equal(bent.coef_, [[np.nan, 0]])
        curve = bent.curves_["x0"]
        np.testing.assert_allclose(bent.score_samples(X), np.interp(X[:, 0], curve.knot, curve.height), atol=1e-12)

    def test_scikit_learn_s_checks(self):
        for estimator in (
            PanelClassifier(),
            PanelClassifier("smooth-auc"),
            PanelClassifier("logistic", missing="median"),
        ):
            with self.subTest(estimator):
                estimator_checks.check_estimator(estimator)
                estimator_checks.check_dataframe_column_names_consistency("PanelClassifier", estimator)

    def test_pipeline_and_grid_search(self):
        pipeline = make_pipeline(StandardScaler(), PanelClassifier())
        grid = {"panelclassifier__objective": ["logistic", "smooth-auc"], "panelclassifier__max_markers": [1, 2]}
        search = GridSearchCV(pipeline, grid, scoring="roc_auc", cv=3, error_score="raise").fit(self.X, self.y)
        best = pipeline.set_params(**search.best_params_)
        self.assertAlmostEqual(
            search.best_score_, cross_val_score(best, self.X, self.y, scoring="roc_auc", cv=3).mean()
        )
        self.assertGreater(search.best_score_, 0.7)
        self.assertEqual(np.count_nonzero(search.best_estimator_[-1].coef_), best[-1].max_markers)

    def test_it_has_every_option_that_shapes_a_fit(self):
        options = _core.command_info("fit")["options"]
        shaping = {each["name"].replace("-", "_") for each in options if not each["group"].startswith("Reading")}
        given_otherwise = {"outcome", "control", "markers", "exclude", "subject", "pair", "visit", "bootstrap", "level"}
        given_otherwise |= {"cross_validate", "points"}  # scikit-learn has its own folds, and no chart.
        given_otherwise |= {"terms", "title", "x_label", "y_label", "label"}  # X holds the terms.
        parameters = {name.removeprefix("marker_") for name in PanelClassifier().get_params()} - {"threads", "progress"}
        self.assertEqual(parameters, shaping - given_otherwise | {"na", "below_limit", "above_limit", "allow_extreme"})
        self.assertEqual(set(PanelClassifier().get_params().values()), {None})

    def test_logistic_agrees_with_scikit_learn(self):
        ours = PanelClassifier("logistic").fit(self.X, self.y)
        theirs = LogisticRegression(C=1e12, tol=1e-10).fit(self.X, self.y)
        np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-5)
        np.testing.assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-5)

    def test_coefficients_keep_their_columns(self):
        X = self.X[["m3", "m2", "m1"]]
        fitted = PanelClassifier("logistic", max_markers=1).fit(X, self.y)
        self.assertEqual((fitted.coef_[0] != 0).tolist(), [False, False, True])
        np.testing.assert_allclose(fitted.score_samples(X), X @ fitted.coef_[0] + fitted.intercept_)
        with self.assertWarnsRegex(UserWarning, "matched by position"):
            np.testing.assert_array_equal(fitted.score_samples(X.to_numpy()), fitted.score_samples(X))
        self.assertRaisesRegex(ValueError, "same order", fitted.score_samples, self.X)
        np.testing.assert_array_equal(fitted.decision_function(X), fitted.score_samples(X) - fitted.threshold_)

    def test_a_panel_without_markers_scores_every_row(self):
        with self.assertWarnsRegex(Note, "No marker has any weight"):
            fitted = PanelClassifier("logistic", lasso=10).fit(self.X, self.y)
        self.assertEqual(fitted.score_samples(self.X).tolist(), [fitted.intercept_[0]] * len(self.X))

    def test_the_case_speaks_for_itself_or_is_the_greater_label(self):
        expected = PanelClassifier().fit(self.X, self.y).score_samples(self.X)
        pairs = [(False, True), (-1, 1), (1.0, 2.0), ("control", "case"), ("NA", "none"), ("A", "a"), ("", "1")]
        for control, case in pairs:
            with self.subTest(case):
                fitted = PanelClassifier().fit(self.X, np.where(self.y, case, control))
                self.assertEqual((fitted.classes_.tolist(), fitted.case_), (sorted([control, case]), case))
                np.testing.assert_array_equal(fitted.score_samples(self.X), expected)

    def test_weights_are_not_taken_for_subjects(self):
        with self.assertRaises(TypeError):
            PanelClassifier().fit(self.X, self.y, np.ones(len(self.y)))

    def test_scorers_are_right_when_the_case_is_the_lesser_label(self):
        y = np.where(self.y, "cancer", "healthy")
        fitted = PanelClassifier(case="cancer", prevalence=0.2).fit(self.X, y)
        plain = PanelClassifier(prevalence=0.2).fit(self.X, self.y)
        self.assertEqual(fitted.classes_.tolist(), ["cancer", "healthy"])
        self.assertAlmostEqual(
            get_scorer("roc_auc")(fitted, self.X, y), roc_auc_score(self.y, plain.score_samples(self.X))
        )
        np.testing.assert_array_equal(fitted.predict(self.X) == "cancer", plain.predict(self.X))
        np.testing.assert_array_equal(fitted.predict(self.X) == "healthy", fitted.decision_function(self.X) > 0)
        np.testing.assert_array_equal(fitted.predict_proba(self.X), plain.predict_proba(self.X)[:, ::-1])
        with self.assertRaisesRegex(InputError, "It has no 'sick'"):
            PanelClassifier(case="sick").fit(self.X, y)

    def test_every_column_is_a_marker_whatever_its_name(self):
        expected = PanelClassifier().fit(self.X, self.y).score_samples(self.X)
        for names in (["id", "status", "y"], ["a", "A", "a,b"], [2, 0, 1], [" a", "b ", "c\u00a0d"]):
            with self.subTest(names):
                X = self.X.set_axis(names, axis=1)
                np.testing.assert_array_equal(PanelClassifier().fit(X, self.y).score_samples(X), expected)

    def test_gaps(self):
        X = self.X.copy()
        X.loc[3, "m1"] = np.nan
        with self.assertRaisesRegex(InputError, "NaN, in 'm1'"):
            PanelClassifier().fit(X, self.y)
        with self.assertRaisesRegex(InputError, "X lacks a value in 1 of its rows"):
            PanelClassifier().fit(X.astype(object).where(X.notna(), "n.a."), self.y)
        filled = PanelClassifier(missing="median").fit(X, self.y)
        np.testing.assert_allclose(filled.score_samples(X), filled.score_samples(X.fillna(X.median())))
        dropping = PanelClassifier(missing="drop").fit(X, self.y)
        np.testing.assert_array_equal(dropping.coef_, PanelClassifier().fit(X.drop(3), self.y.drop(3)).coef_)
        self.assertEqual(np.flatnonzero(np.isnan(dropping.score_samples(X))).tolist(), [3])
        with self.assertRaisesRegex(InputError, "row 4 of X gets no score .missing: m1"):
            dropping.predict(X)

    def test_subjects_and_risks_are_the_function_s(self):
        subject = np.minimum(np.arange(len(self.y)) // 2, 50) * 2 + self.y
        fitted = PanelClassifier("logistic", prevalence=0.1).fit(self.X, self.y, subject=subject)
        frame = self.X.assign(status=self.y, who=subject)
        model = fit_panel(frame, outcome="status", subject="who", objective="logistic", prevalence=0.1).model
        np.testing.assert_array_equal(fitted.predict_proba(self.X)[:, 1], model.predict(frame)["risk"])
        plain = PanelClassifier("logistic").fit(self.X, self.y)
        self.assertFalse(np.allclose(plain.coef_, fitted.coef_))
        self.assertFalse(hasattr(plain, "predict_proba"))

    def test_a_pickle_holds_no_subject_s_values(self):
        subjects = pd.Series([f"patient-{k}" for k in range(len(self.y))])
        fitted = PanelClassifier().fit(self.X, self.y, subject=subjects)
        stored = pickle.dumps(fitted)
        self.assertNotIn(b"patient-", stored)
        for value in [*self.X.to_numpy().ravel().tolist(), *fitted.score_samples(self.X).tolist()]:
            for spelling in (repr(value).encode(), struct.pack("<d", value), struct.pack(">d", value)):
                self.assertNotIn(spelling, stored)
        np.testing.assert_array_equal(pickle.loads(stored).score_samples(self.X), fitted.score_samples(self.X))
