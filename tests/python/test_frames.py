"""What pandas and NumPy can hold reaches the library unchanged."""

import importlib.util
import sqlite3
import unittest

import numpy as np
import pandas as pd
from support import PackageTest, study, without_source

import rocsmith
from rocsmith import InputError, _frames


def fitted(frame, **options):
    model = rocsmith.fit_panel(frame, **{"outcome": "status", "objective": "logistic", **options}).model
    return model.coefficients.tolist(), model.intercept


class Frames(PackageTest):
    def test_doubles_are_not_copied(self):
        frame = study()
        name, numbers = _frames.columns_of(frame)[0]
        self.assertTrue(np.shares_memory(numbers, frame[name].to_numpy()))

    def test_a_model_fitted_on_booleans_exports(self):
        frame = study().assign(m3=lambda rows: rows["m3"] > 0)
        model = rocsmith.fit_panel(frame, outcome="status", objective="logistic").model
        expected = model.predict(frame)["score"]
        exported = {}
        exec(model.export("python"), exported)
        database = sqlite3.connect(":memory:")
        frame.to_sql("data", database)
        for scores in [
            [row["score"] for row in exported["predict"](frame)],
            pd.read_sql(model.export("sql"), database)["score"],
            model.predict(self.write(frame))["score"],
        ]:
            np.testing.assert_allclose(scores, expected, rtol=0, atol=1e-12)

    @unittest.skipUnless(importlib.util.find_spec("polars"), "polars is not in Debian")
    def test_a_polars_frame_is_read_as_a_pandas_one(self):
        import polars as pl

        frame = study().assign(sex=["F", "M", "M"] * 40, smoker=[True, False, None, True, *[False, True] * 58])
        other = pl.DataFrame(frame.to_dict("list"))
        options = {"outcome": "status", "markers": ["m1", "m2", "sex", "smoker"], "objective": "logistic"}
        model = rocsmith.fit_panel(other, **options).model
        self.assertEqual(model.json, rocsmith.fit_panel(frame, **options).model.json)
        pd.testing.assert_frame_equal(model.predict(other), model.predict(frame))
        estimator = rocsmith.PanelClassifier("logistic", missing="drop").fit(
            other.select(options["markers"]), other["status"]
        )
        self.assertEqual(estimator.coef_[0].tolist(), model.coefficients.tolist())

    def test_every_type_of_marker(self):
        frame = study()
        frame["m1"] = (frame["m1"] * 10).round()
        for dtype in ("int16", "float32", ">f8", "Int64", "Float64", "category", object, str, "string"):
            with self.subTest(dtype):
                self.assertEqual(fitted(frame.astype({"m1": dtype})), fitted(frame))

    def test_every_type_of_gap(self):
        frame = study()
        frame["m1"] = (frame["m1"] * 10).round()
        frame.loc[5, "m1"] = np.nan
        for dtype in ("float64", "Int64", "Float64", "category", object, "string"):
            with self.subTest(dtype):
                self.assertEqual(fitted(frame.astype({"m1": dtype})), fitted(frame.drop(5)))

    def test_every_type_of_outcome(self):
        frame = study()
        for dtype in (bool, "boolean", float, "category", str):
            with self.subTest(dtype):
                self.assertEqual(fitted(frame.astype({"status": dtype})), fitted(frame))
        self.assertEqual(fitted(frame.assign(status=frame["status"] == 0), case=False), fitted(frame))
        unused = pd.Categorical.from_codes(2 * frame["status"], ["well", "unsure", "ill"])
        self.assertEqual(fitted(frame.assign(status=unused), case="ill"), fitted(frame))

    def test_strides_and_numbered_columns(self):
        frame = study()
        strided = pd.DataFrame(np.ascontiguousarray(frame.to_numpy()))[::-2]
        self.assertEqual(fitted(strided, outcome=3, markers=np.arange(3)), fitted(frame[::-2].copy()))

    def test_censored_cells_and_codes_are_read_as_in_a_file(self):
        frame = study().astype({"m2": object})
        frame.loc[:3, "m2"] = ["<0.1", "<LOD", ">9", "QNS"]
        with self.assertRaisesRegex(InputError, "QNS"):
            fitted(frame)
        frame.loc[4, "m1"] = -999
        self.assertEqual(fitted(frame, na=["QNS", -999]), fitted(self.write(frame), na=["QNS", "-999"]))

    def test_infinity_is_refused(self):
        for value in (np.inf, -np.inf):
            frame = study()
            frame.loc[2, "m2"] = value
            with self.assertRaisesRegex(InputError, "row 3.*m2"):
                fitted(frame)

    def test_long_identifiers_stay_apart(self):
        frame = study()
        result = rocsmith.marker_table(frame.assign(id=2**60 + frame.index), outcome="status", subject="id")
        expected = rocsmith.marker_table(frame.assign(id=frame.index), outcome="status", subject="id")
        self.assertEqual(without_source(result.to_dict()), without_source(expected.to_dict()))

    def test_an_ordered_marker_keeps_its_order(self):
        frame = study()
        frame["m1"] = (frame["m1"] > 0).astype(int)
        graded = frame.assign(m1=pd.Categorical.from_codes(frame["m1"], ["low", "high"], ordered=True))
        self.assertEqual(fitted(graded, markers=["m1", "m2"]), fitted(frame, markers=["m1", "m2"]))

    def test_dates_are_not_markers(self):
        frame = study()
        self.assertEqual(fitted(frame.assign(drawn=pd.date_range("2020-01-01", periods=len(frame)))), fitted(frame))

    def test_predictions_keep_the_index_and_every_row(self):
        model = rocsmith.fit_panel(study(), outcome="status").model
        new = study(rows=6, seed=2).set_axis(list("fedcba"))
        expected = model.predict(new)
        new.iloc[[0, 2, 5]] = np.nan
        expected.iloc[[0, 2, 5]] = [np.nan, np.nan, "no values"]
        with self.assertWarnsRegex(rocsmith.Note, "No score for 3 rows"):
            pd.testing.assert_frame_equal(model.predict(new), expected)
        self.assertEqual(expected.index.tolist(), list("fedcba"))
        self.assertEqual(expected.columns.tolist(), ["score", "call", "flag"])

    def test_row_numbers_lead_back_to_the_frame(self):
        frame = study()
        frame.loc[3, "m1"] = np.nan
        scores = rocsmith.compare_panels(frame, outcome="status", methods="lda", repeats=1).table("scores")
        self.assertEqual(frame["status"].to_numpy()[scores["row"] - 1].tolist(), scores["case"].tolist())

    def test_bad_arguments(self):
        for error, words, options in [
            (InputError, "Did you mean 'max_markers'", {"max_marker": 2}),
            (InputError, "`max_markers` must", {"max_markers": 1.5}),
            (InputError, "fpf", {"fpf": float("nan")}),
            (InputError, "fpf", {"fpf": True}),
            (InputError, "empty list", {"markers": []}),
            (TypeError, "order", {"markers": {"m1", "m2"}}),
            (InputError, "threads", {"threads": -1}),
            (InputError, "outcome", {"outcome": None}),
        ]:
            with self.subTest(options), self.assertRaisesRegex(error, words):
                fitted(study(), **options)
        with self.assertRaisesRegex(TypeError, "DataFrame"):
            fitted(study().to_numpy())
        for empty in (pd.DataFrame(), study().iloc[:0]):
            with self.assertRaises(InputError):
                fitted(empty)
