"""Files that could be misread in silence."""

import struct

from support import FIXTURES, FaultTest

STATUS = ["--outcome", "status"]


class Files(FaultTest):
    def setUp(self):
        super().setUp()
        self.run_program("fit", "base.csv", *STATUS, "--output", "b.json")

    def roles(self, *arguments):
        return {column["name"]: column["role"] for column in self.json("inspect", *arguments)["columns"]}

    def test_formulas_that_were_never_calculated(self):
        for data in ["xlsxwriter_formula.xlsx", "openxlsx_formula.xlsx"]:
            for command in [
                ["predict", "b.json", data],
                ["roc", data, *STATUS],
                ["fit", data, *STATUS, "--markers", "psa"],
            ]:
                self.assert_refused(command, "row 2, column 'psa'", "never calculated")

    def test_a_code_that_is_labelled_missing(self):
        self.assertAlmostEqual(self.auc("labelled999.dta", *STATUS, "--markers", "psa"), 0.932, delta=0.0005)

    def test_case_weights(self):
        [marker] = self.json("roc", "weighted.sav", *STATUS)["markers"]
        self.assertEqual((marker["cases"], marker["controls"], round(marker["auc"]["estimate"], 3)), (51, 58, 0.893))
        result = self.json("roc", "weighted.sav", *STATUS, "--ignore-weights")
        self.assertEqual([marker["auc"]["estimate"] for marker in result["markers"]], [0.5])

    def test_two_data_sets_in_one_transport_file(self):
        self.assert_refused(["predict", "b.json", "two_members.xpt"], "2 data sets")

    def test_deleted_rows_in_a_sas_file(self):
        content = bytearray((FIXTURES / "study.sas7bdat").read_bytes())
        word = 8 if content[32] == ord("3") else 4
        struct.pack_into("<i", content, content.index(b"\xf7" * 4) + 7 * word, 2)
        (self.folder / "deleted.sas7bdat").write_bytes(content)
        self.assert_refused(["inspect", "deleted.sas7bdat"], "2 deleted rows")

    def test_sas_dates_hidden_rows_and_escapes(self):
        roles = self.roles("sasdates.xpt")
        self.assertEqual([name for name, role in roles.items() if role != "date"], ["status", "psa", "crp"])
        self.assertIn("the first is row 5", self.said("inspect", "filtered.xlsx"))
        self.assertEqual(list(self.roles("escapes.xlsx")), ["status", "Free PSA", "crp (mg/L)"])

    def test_a_missing_header(self):
        self.assert_refused(["roc", "no_header_row.csv", "--outcome", "M", "--case", "M"], "row 1", "--header-row 0")
        data = self.json("roc", "no_header_row.csv", "--header-row", 0, "--outcome", "column 2", "--case", "M")["data"]
        self.assertEqual((data["markers"], data["counts"]["rows_read"]), (["column 3", "column 4"], 10))
        self.write("numbers.csv", self.read("base.csv")[1:])
        self.assert_refused(["roc", "numbers.csv", "--outcome", "0"], "--header-row 0")

    def test_names_may_be_numbers(self):
        for header in [["status", "2009.4", "2014.1"], ["0", "1", "2"]]:
            self.write("study.csv", [header, *self.read("base.csv")[1:]])
            self.assertEqual(self.json("roc", "study.csv", "--outcome", header[0])["data"]["markers"], header[1:])
