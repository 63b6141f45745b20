"""Which columns are markers, and which rows belong together."""

import random

from support import DATASETS, FaultTest, study_rows

Y = ["--outcome", "y"]
STATUS = ["--outcome", "status"]


class Columns(FaultTest):
    def markers_beside(self, name, cell, *options):
        """The markers that are taken from m1, m2 and one more column."""
        header, *rows = study_rows(markers=2)
        self.write("study.csv", [[*header, name], *([*row, cell(i, row[0])] for i, row in enumerate(rows))])
        return self.json("roc", "study.csv", *STATUS, *options)["data"]["markers"]

    def test_design_and_outcome_columns_are_not_used_unasked(self):
        for data, column in [("id_RID", "RID"), ("batch", "batch"), ("gleason", "gleason"), ("os", "OS_months")]:
            result = self.json("compare", f"{data}.csv", *Y, "--methods", "auto")
            self.assertEqual(result["data"]["markers"], ["m1", "m2", "m3"])
            alone = self.held_out_auc(f"{data}.csv", *Y, "--markers", "m1,m2,m3")
            self.assertEqual(result["methods"][0]["pooled"]["auc"], alone)
            self.assertLess(alone["estimate"], 0.6)
            self.assertIn(f"Not taken as markers: '{column}'", " ".join(result["notes"]))
            self.assertEqual(self.json("fit", f"{data}.csv", *Y, "--markers", column)["data"]["markers"], [column])

    def test_by_name(self):
        rng = random.Random(1)
        for name in ["Plate No.", "site_id", "Run", "TumorStage", "AJCC stage", "grade", "died", "Visit", "SUBJID"]:
            self.assertEqual(
                self.markers_beside(name, lambda i, y: rng.randint(1, 2), "--independent"), ["m1", "m2"], name
            )
        for name in ["time", "PFS (months)", "days_to_death", "Follow-up time", "survival_days", "futime"]:
            self.assertEqual(self.markers_beside(name, lambda i, y: round(rng.uniform(1, 60), 1)), ["m1", "m2"], name)
        for name in ["age", "Prothrombin time", "PT", "uric acid", "lipid", "OS9", "BID", "Weight", "HLA class I"]:
            self.assertIn(name, self.markers_beside(name, lambda i, y: round(rng.gauss(60, 9))))

    def test_by_values(self):
        rng = random.Random(2)
        numbers = sorted(rng.sample(range(1000, 3000), 100))
        shuffled = [*rng.sample(numbers[:40], 40), *rng.sample(numbers[40:], 60)]
        for cell in [lambda i, y: shuffled[i], lambda i, y: numbers[i], lambda i, y: rng.randint(1, 4) if y else ""]:
            self.assertEqual(self.markers_beside("k", cell), ["m1", "m2"])

    def test_a_marker_is_never_dropped_for_being_sorted(self):
        self.assertIn("NTproBNP", self.json("roc", "sorted_marker.csv", *Y)["data"]["markers"])
        rng = random.Random(3)
        values = sorted(rng.sample(range(100, 900), 30))
        self.write("study.csv", [["y", "x", "z"], *([rng.randint(0, 1), x, rng.random()] for x in values)])
        self.assert_refused(["roc", "study.csv", *Y], "'x'", "--exclude", "--markers")
        self.assertEqual(self.json("roc", "study.csv", *Y, "--markers", "*")["data"]["markers"], ["x", "z"])

    def test_patterns_and_ranges(self):
        header = ["status", "IL6", "il-8 [pg/mL]", "batch", "TNF", "IL*", "a..b", "CRP"]
        rows = study_rows(markers=7)[1:]
        self.write("study.csv", [header, *([*row[:3], i % 3, *row[4:]] for i, row in enumerate(rows))])
        for options, expected in [
            (["--markers", "IL?*"], ["IL6", "il-8 [pg/mL]", "IL*"]),
            (["--markers", "IL*"], ["IL*"]),
            (["--markers", "*[pg/ml],CRP"], ["il-8 [pg/mL]", "CRP"]),
            (["--markers", "IL6..TNF"], ["IL6", "il-8 [pg/mL]", "TNF"]),
            (["--markers", "batch..TNF"], ["batch", "TNF"]),
            (["--markers", "a..b"], ["a..b"]),
            (["--markers", "a..b..CRP,CR?"], ["a..b", "CRP"]),
            (["--markers", "IL6..CRP", "--exclude", "I?*"], ["TNF", "a..b", "CRP"]),
        ]:
            self.assertEqual(self.json("fit", "study.csv", *STATUS, *options)["data"]["markers"], expected, options)
        self.assert_refused(["fit", "study.csv", *STATUS, "--markers", "CD*"], "no column that matches 'CD*'")
        self.assert_refused(["fit", "study.csv", *STATUS, "--markers", "IL6..CRQ"], "'CRQ'")

    def test_every_result_lists_its_markers(self):
        self.run_program("fit", "os.csv", *Y, "--objective", "logistic", "--output", "model.json")
        for command in [["roc"], ["fit"], ["screen"], ["compare", "--methods", "lda"], ["evaluate", "model.json"]]:
            self.assertIn("3 markers: m1, m2, m3.", self.said(*command, "os.csv", *Y, "--report", "page.html"))
            self.assertIn("3 markers: m1, m2, m3.", (self.folder / "page.html").read_text(encoding="utf-8"))

    def test_two_words_in_their_own_order(self):
        markers = self.json("roc", "high_low_marker.csv", *STATUS, "--markers", "PDL1,ctDNA")["markers"]
        self.assertEqual([round(each["auc"]["estimate"], 9) for each in markers], [0.8, 0.8])
        self.write("study.csv", [["status", "side"], [1, "left"], [1, "left"], [0, "right"], [0, "left"]])
        study = ["study.csv", *STATUS, "--markers", "side"]
        self.assert_refused(["roc", *study], "no known order", "--high-label")
        self.assert_refused(["fit", *study, "--objective", "lda", "--positive", "side"], "--high-label")
        self.assertEqual(self.auc(*study, "--high-label", "side=left"), 0.75)
        self.assertEqual(self.auc(*study, "--direction", "learn"), 0.75)

    def test_a_flag_of_censoring_or_of_health_is_not_the_event(self):
        study = [
            "prognosis",
            "cdisc_cnsr.csv",
            "--time",
            "AVAL",
            "--event",
            "CNSR",
            "--markers",
            "marker",
            "--cutoff",
            0,
        ]
        self.assert_refused(study, "--case 0")
        self.assertAlmostEqual(self.json(*study, "--case", 0)["hazard_ratio"]["estimate"], 3.85, delta=0.005)
        self.write("study.csv", [["is_healthy", "x"], *study_rows(markers=1)[1:]])
        self.assert_refused(["roc", "study.csv", "--outcome", "is_healthy"], "--case 0")

    def test_naming_the_controls_is_enough(self):
        rows = [["dx", "x"], ["Normal", 1], ["Normal", 2], ["Lung", 3], ["Breast", 4]]
        self.assertEqual(self.auc(self.write("study.csv", rows), "--outcome", "dx", "--control", "Normal"), 1)
        for doubtful in ["Nromal", "unknown", "Healthy"]:
            self.write("study.csv", [*rows, [doubtful, 0]])
            self.assert_refused(["roc", "study.csv", "--outcome", "dx", "--control", "Normal"], "both --case and")


class Rows(FaultTest):
    def test_a_repeated_id_stops_every_analysis(self):
        self.run_program("fit", "trip_PTID.csv", *Y, "--subject", "PTID", "--output", "model.json")
        for command in [
            ["roc"],
            ["fit"],
            ["compare"],
            ["screen"],
            ["evaluate", "model.json"],
            ["roc", "--markers", "m1"],
        ]:
            self.assert_refused([*command, "trip_PTID.csv", *Y], "'P000'", "--subject 'PTID'", "--independent")
        self.assertLess(self.held_out_auc("trip_PTID.csv", *Y, "--subject", "PTID")["estimate"], 0.55)
        self.assertGreater(self.held_out_auc("trip_PTID.csv", *Y, "--independent")["estimate"], 0.9)

    def test_whatever_its_name_and_order(self):
        header, *rows = self.read("trip_PTID.csv")
        rng = random.Random(1)
        names = {row[0]: "".join(rng.choices("abcdefghij", k=6)) for row in rows}
        numbers = dict(zip(names, rng.sample(range(100, 9000), 40), strict=True))
        for id_of in [str, names.get, numbers.get, lambda text: int(text[1:]) + 1]:
            for chosen in [rows, rng.sample(rows, len(rows))]:
                self.write("study.csv", [["Tier", *header[1:]], *([id_of(row[0]), *row[1:]] for row in chosen)])
                self.assert_refused(["compare", "study.csv", *Y], "--subject 'Tier'")
                self.assert_refused(["compare", "study.csv", *Y, "--markers", "m1,m2"], "--subject 'Tier'")

    def test_a_placeholder_is_named(self):
        header, *rows = study_rows()
        self.write(
            "study.csv", [["Patient", *header], *([f"P{i}" if row[0] else "NL", *row] for i, row in enumerate(rows))]
        )
        self.assert_refused(["roc", "study.csv", *STATUS], "'NL' is in 60 rows, and no other id is repeated")
        self.assertIn("'NL' has 60 of the 100 rows", self.said("roc", "study.csv", *STATUS, "--subject", "Patient"))

    def test_naming_the_samples_as_subjects_is_not_enough(self):
        header, *rows = self.read("trip_PTID.csv")
        self.write("study.csv", [["tube", *header], *([f"T{i}", *row] for i, row in enumerate(rows))])
        self.assert_refused(["roc", "study.csv", *Y, "--subject", "tube"], "'PTID'")

    def test_categories_are_not_ids(self):
        header, *rows = study_rows(100, 100)
        rng = random.Random(4)
        others = {
            "position": lambda i: f"{'ABCDEFGH'[i % 8]}{i // 8 % 12 + 1}",
            "sample": lambda i: rng.choice(["serum", "plasma", "urine"]),
            "genotype": lambda i: rng.choice(["E2E2", "E2E3", "E2E4", "E3E3", "E3E4", "E4E4"]),
            "plate_id": lambda i: f"P{i // 10}",
            "pressure": lambda i: f"{rng.randint(110, 130)}/{rng.randint(75, 85)}",
            "age": lambda i: rng.randint(20, 90),
        }
        table = [[*row, *(cell(i) for cell in others.values())] for i, row in enumerate(rows)]
        result = self.json("roc", self.write("study.csv", [[*header, *others], *table]), *STATUS)
        self.assertEqual(result["data"]["markers"], ["m1", "m2", "m3", "age"])

    def test_copies_never_straddle_folds_or_narrow_an_interval(self):
        self.assertLess(self.held_out_auc("dup_rows.csv", *Y, "--scores", "scores.csv")["estimate"], 0.6)
        rows = self.read("dup_rows.csv")
        folds = {}
        for _, repeat, row, fold, *_ in self.read("scores.csv")[1:]:
            self.assertEqual(folds.setdefault((repeat, *rows[int(row) - 1]), fold), fold)
        self.assertEqual(len(folds), 40 * int(repeat))
        for markers, options in [(1, []), (2, []), (6, ["--markers", "m1"])]:
            header, *rows = study_rows(markers=markers)
            once, twice = (
                self.json("roc", self.write("study.csv", [header, *rows * copies]), *STATUS, *options)["markers"][0][
                    "auc"
                ]
                for copies in (1, 2)
            )
            for key in ["estimate", "se", "lower", "upper"]:
                self.assertAlmostEqual(once[key], twice[key], places=12)

    def test_a_few_copies_under_other_ids(self):
        header, *rows = study_rows(markers=4)
        self.write("study.csv", [["id", *header], *([f"S{i}", *row] for i, row in enumerate(rows + rows[:3]))])
        self.assertEqual(self.json("roc", "study.csv", *STATUS)["data"]["counts"]["case_subjects"], 40)
        self.assertEqual(self.json("roc", "study.csv", *STATUS, "--independent")["data"]["counts"]["case_subjects"], 43)

    def test_rows_that_are_equal_by_chance_are_not_copies(self):
        rng = random.Random(5)
        for draw in [
            lambda: [rng.randint(1, 5) for _ in range(4)],
            lambda: [round(rng.gauss(0, 1), 1) for _ in range(2)],
            lambda: [x := round(rng.lognormvariate(0, 1), 2), -x, 2 * x],
            lambda: [round(rng.random(), 3) for _ in range(20)] if rng.random() < 0.9 else [0] * 20,
        ]:
            rows = [[i % 2, *draw()] for i in range(600)]
            self.write("study.csv", [["status", *(f"m{j}" for j in range(len(rows[0]) - 1))], *rows])
            self.assertEqual(self.json("roc", "study.csv", *STATUS)["data"]["counts"]["case_subjects"], 300)

    def test_prognosis_stops_at_copies(self):
        header, *rows = self.read("cdisc_cnsr.csv")
        self.write("study.csv", [header, *rows * 2])
        study = ["prognosis", "study.csv", "--time", "AVAL", "--event", "CNSR", "--case", 0, "--markers", "marker"]
        self.assert_refused(study, "is a copy of row", "--independent")

    def test_assays_in_rows_are_not_pooled(self):
        for options in [["--subject", "SampleID"], [], ["--independent"]]:
            self.assert_refused(["roc", "long_format.csv", "--outcome", "group", *options], "'Assay'", "pooled")

    def test_each_marker_is_judged_on_its_own_rows(self):
        header, *rows = self.read("sparse_missing.csv")
        result = self.json("roc", "sparse_missing.csv", *Y, "--markers", "m1..m4", "--report", "page.html")

        def alone(*columns):
            kept = [[row[0], *(row[j] for j in columns)] for row in rows if all(row[j] for j in columns)]
            return self.json("roc", self.write("part.csv", [["y", *(header[j] for j in columns)], *kept]), *Y)

        for j, marker in enumerate(result["markers"], 1):
            own = alone(j)["markers"][0]
            self.assertEqual(
                [marker[key] for key in ("cases", "controls", "cutoff")],
                [own[key] for key in ("cases", "controls", "cutoff")],
            )
            self.assertEqual(marker["auc"]["lower"], own["auc"]["lower"])
        self.assertEqual(result["pairs"][0]["auc"]["p"], alone(1, 2)["pairs"][0]["auc"]["p"])
        self.assertEqual(result["joint"], alone(1, 2, 3, 4)["joint"])

    def test_a_fit_does_not_lose_over_a_fifth_of_a_class_unasked(self):
        for command in ["fit", "compare", "screen"]:
            self.assert_refused([command, "sparse_missing.csv", *Y], "--missing median", "--missing drop")
        counts = self.json("fit", "sparse_missing.csv", *Y, "--missing", "drop")["data"]["counts"]
        self.assertEqual(counts["cases"] + counts["controls"], 39)
        gaps = sum(row.count("") for row in self.read("sparse_missing.csv"))
        self.assertEqual(
            self.json("fit", "sparse_missing.csv", *Y, "--missing", "median")["data"]["filled"]["values"], gaps
        )

    def test_values_missing_in_one_class_draw_a_note(self):
        rows = study_rows(171, 171)
        for row in rows[1:24]:
            row[2] = ""
        self.assertIn(
            "'m2' (23 of 171 cases, 0 of 171 controls)", self.said("fit", self.write("study.csv", rows), *STATUS)
        )

    def test_real_tables_draw_no_alarm(self):
        for data, outcome, case, markers in [
            ("wdbc", "diagnosis", "malignant", 30),
            ("alzheimer_csf", "Class", "Impaired", 129),
        ]:
            found = self.json("roc", DATASETS / f"{data}.csv", "--outcome", outcome, "--case", case)["data"]
            self.assertEqual(len(found["markers"]), markers)
            self.assertEqual(found["counts"]["case_subjects"], found["counts"]["cases"])
