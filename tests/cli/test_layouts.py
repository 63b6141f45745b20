"""A file as an instrument or a hospital writes it gives the result of the tidy table."""

import gzip
import random
import shlex
import statistics
import zipfile

from support import CliTest

STATUS = ["--outcome", "status"]
LONG = ["--long", "assay,value", "--sample", "id"]
MERGE = ["--subject", "id", "--visit", "day", "--take"]
ASSAYS = ["IL6", "CRP", "ALB"]


def tidy_rows(count=30, seed=1):
    rng = random.Random(seed)
    rows = [[f"S{i:03}", i % 2, *(round(rng.lognormvariate(i % 2, 1), 2) + 1 for _ in ASSAYS)] for i in range(count)]
    return [["id", "status", *ASSAYS], *rows]


def long_rows(tidy):
    """Assay by assay, with a column that varies within a sample."""
    rows = [[*row[:2], name, row[j], j] for j, name in enumerate(tidy[0]) if j > 1 for row in tidy[1:]]
    return [["id", "status", "assay", "value", "LOD"], *rows]


class LayoutTest(CliTest):
    def setUp(self):
        super().setUp()
        self.tidy = tidy_rows()

    def figures(self, *arguments, command="roc"):
        result = self.json(command, *arguments, *STATUS)
        return result["data"]["markers"], result.get("markers") or result.get("methods")

    def assert_as_tidy(self, *arguments):
        self.assertEqual(self.figures(*arguments), self.figures(self.write("tidy.csv", self.tidy)))

    def assert_is_second_marker(self, data, name):
        [found], (_, second, _) = self.figures(data, "--markers", name)[1], self.figures("tidy.csv")[1]
        self.assertEqual(found["logistic"], second["logistic"])

    def text(self, name, text):
        (self.folder / name).write_text(text)
        return name


class LongTables(LayoutTest):
    def test_gaps_and_limits(self):
        self.tidy[3][3], self.tidy[4][3], self.tidy[5][4], self.tidy[6][2] = "", "<LOD", "<0.5", "NA"
        rows = [row for row in long_rows(self.tidy) if row[3] != ""]
        self.assert_as_tidy(self.write("long.csv", rows), *LONG)

    def test_sodium_is_not_a_gap(self):
        self.tidy[0][2:4] = ["NA", "ND"]
        self.assert_as_tidy(self.write("long.csv", long_rows(self.tidy)), *LONG)

    def test_a_model_takes_either_layout(self):
        rng = random.Random(2)
        for row in self.tidy[1:]:
            row[2:] = [round(rng.gauss(30 - 2 * row[1], 2), 2) for _ in ASSAYS]
        self.tidy[1][2] = "Undetermined"
        rows = long_rows(self.tidy)
        rows[0][3] = "Ct"
        long = [self.write("long.csv", rows), "--long", "assay,Ct", "--sample", "id"]
        self.run_program("fit", *long, *STATUS, "--objective", "logistic", "--output", "model.json")
        self.tidy[2][3] = "undetected"
        rows[32][3] = "undetected"
        self.write("long.csv", rows)
        wide = self.csv("predict", "model.json", self.write("tidy.csv", self.tidy), "--id", "id")
        self.assertEqual(self.csv("predict", "model.json", *long), wide)

    def test_outcomes_from_a_second_file_and_conditions_on_either_layout(self):
        rows = [[row[0], *row[2:4], "QC" if row[0] == "id" else "pass"] for row in long_rows(self.tidy)]
        rows += [["S000", "IL6", 500, "fail"], ["blank", "IL6", "no signal", "pass"], ["blank", "ALB", 9, "pass"]]
        outcomes = self.write("outcomes.csv", [row[:2] for row in self.tidy])
        options = [self.write("long.csv", rows), *LONG, "--join", outcomes, "--by", "id", "--where", "QC=pass"]
        self.assert_as_tidy(*options)
        counts = self.json("roc", *options, "--where", "ALB>2", *STATUS)["data"]["counts"]
        self.assertEqual((counts["rows_read"], counts["without_outcome"]), (31, 1))
        self.assertEqual(counts["cases"] + counts["controls"], sum(row[4] > 2 for row in self.tidy[1:]))

    def test_a_second_measurement(self):
        rows = [*long_rows(self.tidy), ["s001", 1, "il6", 40, 2]]
        command = [self.write("long.csv", rows), *LONG]
        self.assert_refused(["roc", *command, *STATUS], "row 92", "row 3", "--take")
        for take, value in [("first", self.tidy[2][2]), ("mean", (self.tidy[2][2] + 40) / 2), ("last", 40)]:
            self.tidy[2][2] = value
            self.assert_as_tidy(*command, "--take", take)

    def test_faults_name_their_own_row(self):
        for column, cell, words in [(3, "lost", "not a finite number"), (1, 7, "same sample"), (0, "", "is empty")]:
            rows = long_rows(self.tidy)
            rows[70][column] = cell
            self.assert_refused(["roc", self.write("long.csv", rows), *LONG, *STATUS], "row 71", words)
        rows = [
            [*row, "unit" if i == 0 else "mg/dL" if i == 70 else "mg/L"] for i, row in enumerate(long_rows(self.tidy))
        ]
        self.assert_refused(["roc", self.write("long.csv", rows), *LONG, *STATUS], "row 71", "same assay")

    def test_the_command_in_the_message_works(self):
        said = self.run_program("roc", self.write("long.csv", long_rows(self.tidy)), *STATUS, status=2).stderr
        command = shlex.split(said.partition("That is: rocsmith ")[2])
        self.assertEqual(self.json(*command)["data"]["markers"], ASSAYS)

    def test_a_small_file_cannot_make_a_vast_table(self):
        rows = [["id", "status", "assay", "value"], *([f"s{i}", i % 2, f"a{i}", 1] for i in range(8000))]
        self.assert_refused(["roc", self.write("long.csv", rows), *LONG, *STATUS], "limit")


class OneRowForEachSubject(LayoutTest):
    def test_marker_by_marker_in_the_order_of_the_visits(self):
        rng = random.Random(3)
        visits = [
            [*row[:2], *(rng.choice(["", rng.randint(1, 64) / 4 + row[1]]) for _ in ASSAYS), f"2024-01-{day}"]
            for row in self.tidy[1:]
            for day in rng.sample(range(10, 30), 6)
        ]
        data = self.write("visits.csv", [[*self.tidy[0], "day"], *visits])
        for take, choose in [("first", lambda x: x[0]), ("last", lambda x: x[-1]), ("mean", statistics.fmean)]:
            for row in self.tidy[1:]:
                own = sorted((x for x in visits if x[0] == row[0] and x[5] <= "2024-01-27"), key=lambda x: x[5])
                values = [[x[j] for x in own if x[j] != ""] for j in (2, 3, 4)]
                row[2:] = [choose(each) if each else "" for each in values]
            self.assert_as_tidy(data, *MERGE, take, "--where", "day<=2024-01-27")

    def test_what_cannot_be_settled(self):
        rows = [[*row, "day" if row[0] == "id" else 1] for row in self.tidy]
        for extra, take, words in [
            (["S000", 1, 2, 2, 2, 2], "first", "same subject"),
            (["S000", 0, 2, 2, 2, ""], "last", "order is not known"),
            (["S000", 0, "<LOD", 2, 2, 2], "mean", "no mean"),
            (["S000", 0, 999, 2, 2, 2], "mean", "looks like a code"),
            (["S000", 0, "lost", 2, 2, 2], "mean", "not a finite number"),
        ]:
            self.assert_refused(["roc", self.write("v.csv", [*rows, extra]), *STATUS, *MERGE, take], "row 32", words)
        self.assert_refused(["roc", "v.csv", *STATUS, "--take", "last"], "--subject")


class Counts(LayoutTest):
    def setUp(self):
        super().setUp()
        rng = random.Random(4)
        self.rows = [[y, a, b, rng.randint(0, 5) + y * a] for y in (0, 1) for a in range(9) for b in range(2)]
        self.counted = [self.write("counts.csv", [["status", "a", "b", "n"], *self.rows]), "--count", "n"]

    def test_folds_and_intervals_are_those_of_the_expanded_table(self):
        expanded = [["status", "a", "b"], *(row[:3] for row in self.rows for _ in range(row[3]))]
        plain = [self.write("expanded.csv", expanded), "--independent", "--markers", "a,b"]
        for command, options in [("roc", []), ("compare", ["--methods", "logistic", "--repeats", 2])]:
            self.assertEqual(*(self.figures(*data, *options, command=command) for data in (self.counted, plain)))
        flows = [self.json("roc", *data, *STATUS, "--where", "a>1")["data"]["counts"] for data in (self.counted, plain)]
        self.assertEqual(*flows)

    def test_refusals(self):
        self.assert_refused(["roc", *self.counted, *STATUS, "--subject", "a"], "one subject's")
        for count, words in [(1.5, "row 2"), (-1, "row 2"), ("", "row 2"), (1e12, "limit")]:
            self.rows[0][3] = count
            self.write("counts.csv", [["status", "a", "b", "n"], *self.rows])
            self.assert_refused(["roc", *self.counted, *STATUS], words)


class HeadersAndEnds(LayoutTest):
    def test_a_table_ends_where_another_starts(self):
        self.tidy, second = tidy_rows(400), tidy_rows(400, seed=2)
        rows = [["Type:", "Median"], *self.tidy, [], ["Type:", "Count"], *second, [], ["a", "b", "c", "d", "e", "f"]]
        data = self.write("stacked.csv", [*rows, *[[1] * 6] * 60])
        self.assert_as_tidy(data)
        self.assertIn("--header-row 405 ('Count'), 807", self.run_program("roc", data, *STATUS).stderr)
        self.tidy = second
        self.assert_as_tidy(data, "--header-row", 405)

    def test_a_failed_sample_after_an_empty_row_ends_nothing(self):
        rows = [*self.tidy[:9], [], ["S900", "", "failed", "haemolysed", ""], *self.tidy[9:]]
        self.assert_as_tidy(self.write("study.csv", rows))

    def test_a_tall_header_across_and_down(self):
        header = [["Panel", "", "A", "A", "A"], self.tidy[0], ["Uniprot", "", "P1", "P2", "P3"]]
        rows = [*header, ["Kit", "", "K1", "K2", "K3"], *self.tidy[1:], ["Dilution", "", 20, "none", "1:5"]]
        rows[0][1] = "Clinical"
        self.assert_as_tidy(self.write("tall.csv", rows))
        self.assert_as_tidy(self.write("turned.csv", zip(*rows, strict=True)), "--transpose")
        self.assert_is_second_marker("tall.csv", "P2")

    def test_a_name_that_is_a_number(self):
        rows = [["status", "Full name", "Interleukin-6", "Protein 4.1", "Score"], ["", "Target", "IL6", 41, ""]]
        data = self.write("study.csv", [*rows, *([row[1], "", *row[2:]] for row in self.tidy[1:])])
        self.assertEqual(self.figures(data)[0], rows[0][2:])
        self.assertEqual(self.figures(data, "--header-row", 2)[0], ["IL6", "41", "Score"])

    def test_joined_files_may_share_a_column(self):
        assays = self.write("assays.csv", [[row[0], *row[2:]] for row in self.tidy])
        clinical = [[*row[:3], row[3] if i == 0 else 1] for i, row in enumerate(self.tidy)]
        options = [assays, "--join", self.write("clinical.csv", clinical), "--by", "id"]
        self.assert_as_tidy(*options)
        self.assert_refused(["roc", *options, *STATUS, "--markers", "CRP"], "both have a column")


class Formats(LayoutTest):
    def test_adat(self):
        self.tidy[0][2:] = ["10000-28", "10001-7", "10003-15"]
        rows = [["^HEADER"], *(["!Key", i] for i in range(250)), ["^TABLE_BEGIN"]]
        rows += [
            ["", "", "", *fact] for fact in (["SeqId", *self.tidy[0][2:]], ["Target", *ASSAYS], ["Dilution", 1, 2, 5])
        ]
        rows += [["SampleId", "status", "NormScale"], *([*row[:2], row[2] / 3, "", *row[2:]] for row in self.tidy[1:])]
        self.assert_as_tidy(self.write("study.adat", rows, delimiter="\t"))
        for name in ["CRP", "seq.10001.7"]:
            self.assert_is_second_marker("study.adat", name)
        self.assert_refused(["inspect", self.write("cut.adat", rows[:253], delimiter="\t")], "ADAT")

    def test_spaces(self):
        lines = ["".join(f"{cell!s:>22}" for cell in row) for row in self.tidy]
        self.assert_as_tidy(self.text("study.txt", "\n".join(lines).replace("S001", '"S 1"')))
        lines[5] = lines[5][:44] + lines[5][66:]
        self.assert_refused(["roc", self.text("study.txt", "\n".join(lines)), *STATUS], "row 6", "too few cells")

    def test_gzip_in_two_members_and_cut_short(self):
        content = (self.folder / self.write("tidy.csv", self.tidy)).read_bytes()
        packed = gzip.compress(content[:100]) + gzip.compress(content[100:])
        (self.folder / "study.gz").write_bytes(packed)
        self.assert_as_tidy("study.gz")
        (self.folder / "study.gz").write_bytes(packed[:-9])
        self.assert_refused(["inspect", "study.gz"], "cut short")

    def test_other_files_are_named_for_what_they_are(self):
        self.assert_refused(["inspect", self.text("study", "PAR1\0\0PAR1")], "Parquet")
        with zipfile.ZipFile(self.folder / "study.zip", "w") as archive:
            archive.writestr("study.csv", "a,b\n1,2\n")
        self.assert_refused(["inspect", "study.zip"], "zip archive")
        (self.folder / "study.txt").write_text("a\tb\n1\t2\n", encoding="utf-16")
        self.assert_refused(["inspect", "study.txt"], "rocsmith inspect study.txt --encoding UTF-16")

    def test_telephone_numbers_are_no_marker(self):
        rows = [[*row, f"(020) 555-01{i:02}" if i else "contact"] for i, row in enumerate(self.tidy)]
        self.assert_as_tidy(self.write("study.csv", rows))
