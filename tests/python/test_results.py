"""Figures, reports, notebook display and pickles."""

import io
import pickle
from html import escape

import matplotlib
import numpy as np
import pandas as pd
from matplotlib import pyplot
from matplotlib.text import Text
from support import DATASETS, PackageTest, read_csv, study

import rocsmith

matplotlib.use("agg")
AWKWARD = ["_first", r"$\nonsense$", "<b>&amp;"]


def every_analysis():
    frame, visits = study(markers=4), read_csv(DATASETS / "pbcseq.csv")
    fit = rocsmith.fit_panel(frame, outcome="status", objective="lda")
    follow_up = {"subject": "id", "visit": "day", "markers": "bili"}
    return [
        fit,
        rocsmith.marker_table(frame, outcome="status"),
        rocsmith.compare_panels(frame, outcome="status", methods=["logistic", "lda"], repeats=1),
        rocsmith.screen_panels(frame, outcome="status", repeats=1),
        rocsmith.evaluate_panel(fit.model, study(markers=4, seed=2), outcome="status"),
        rocsmith.repeated_auc(visits, outcome="progression", **follow_up),
        rocsmith.prognosis(visits, time="futime", event="died", cutoff=2, **follow_up),
    ]


class Results(PackageTest):
    def tearDown(self):
        pyplot.close("all")

    def test_every_figure_is_drawn(self):
        for result in every_analysis():
            self.assertGreater(len(result.figures), 0, result.command)
            for chart in result._charts():
                with self.subTest(command=result.command, figure=chart["name"]):
                    figure = result.plot(chart["name"])
                    figure.savefig(io.BytesIO(), format="png", dpi=30)
                    (ax,) = figure.axes
                    self.assertEqual(len(ax.lines) + len(ax.patches) + len(ax.collections), len(chart["layers"]))
                    self.assertEqual(ax.get_ylim(), (chart["y"]["from"], chart["y"]["to"]))
                    pyplot.close(figure)

    def test_a_drawn_curve_has_the_reported_area(self):
        result = rocsmith.marker_table(study(), outcome="status", markers="m1")
        figure, (_, ax) = pyplot.subplots(1, 2)
        self.assertIs(result.plot(ax=ax), figure)
        x, y = max((line.get_data() for line in ax.lines), key=lambda points: len(points[0]))
        area = abs(np.sum(np.diff(x) * (y[1:] + y[:-1]) / 2))
        self.assertAlmostEqual(area, result.to_dict()["markers"][0]["auc"]["estimate"], places=3)

    def test_names_stay_text(self):
        result = rocsmith.marker_table(study().set_axis([*AWKWARD, "status"], axis=1), outcome="status")
        for name in result.figures:
            result.plot(name).canvas.draw()
        legend = " ".join(text.get_text() for text in result.plot().axes[0].get_legend().findobj(Text))
        for name in AWKWARD:
            self.assertIn(name, legend)
            self.assertIn(f">{escape(name, quote=False)}</td>", result._repr_html_())
        self.assertNotIn("<b>", result._repr_html_())

    def test_files_are_the_command_line_s(self):
        path = self.write(study())
        result = rocsmith.marker_table(path, outcome="status")
        theirs = self.folder / "theirs"
        self.program("roc", path, "--outcome", "status", "--figures", theirs, "--report", self.folder / "theirs.html")
        ours = result.save_figures(self.folder / "ours")
        self.assertEqual(
            {each.name: each.read_text() for each in ours}, {e.name: e.read_text() for e in theirs.iterdir()}
        )
        result.save_report(self.folder / "ours.html")
        ours, theirs = ((self.folder / name).read_text().splitlines() for name in ("ours.html", "theirs.html"))
        (differing,) = (line for line, other in zip(ours, theirs, strict=True) if line != other)
        self.assertIn("rocsmith.marker_table(", differing)

    def test_the_data_are_not_overwritten(self):
        path = self.write(study())
        before = path.read_text()
        result = rocsmith.marker_table(path, outcome="status")
        for save in (result.save_json, result.save_report):
            self.assertRaises(rocsmith.InputError, save, path)
        self.assertEqual(path.read_text(), before)

    def test_a_pickled_result_has_every_form(self):
        for result in every_analysis():
            with self.subTest(result.command):
                copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
                self.assertEqual((repr(copy), copy.json), (repr(result), result.json))
                self.assertEqual(copy._repr_html_(), result._repr_html_())
                pd.testing.assert_frame_equal(copy.frame, result.frame)
                for name in result.tables:
                    pd.testing.assert_frame_equal(copy.table(name), result.table(name))
                self.assertEqual(copy.plot().axes[0].get_xlabel(), result.plot().axes[0].get_xlabel())
                self.assertEqual(hasattr(copy, "model"), result.command == "fit")

    def test_a_result_does_not_change_with_its_frames(self):
        frame = study()
        expected = rocsmith.marker_table(frame.copy(), outcome="status").table("curves")
        result = rocsmith.marker_table(frame, outcome="status")
        frame.iloc[:, :3] = 0.0
        edited = result.table("curves")
        edited.iloc[:, -1] = 0.0
        pd.testing.assert_frame_equal(result.table("curves"), expected)

    def test_what_is_absent_is_named(self):
        result = rocsmith.marker_table(study(), outcome="status")
        self.assertRaisesRegex(rocsmith.InputError, "It has: curves", result.table, "scores")
        self.assertRaisesRegex(rocsmith.InputError, result.figures[0], result.plot, "nothing")
        inspection = pickle.loads(pickle.dumps(rocsmith.inspect_data(study())))
        self.assertRaisesRegex(rocsmith.InputError, "no figures", inspection.plot)
