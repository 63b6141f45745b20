"""The spreadsheet formulas in LibreOffice Calc. It is too large to install for every run, so this is run by hand."""

import csv
import re
import subprocess

from exports import ExportChecks
from support import CliTest


class SpreadsheetExport(ExportChecks, CliTest):
    form = "excel"

    def run_export(self, code, data, numeric):
        headings, formulas = csv.reader(code.removeprefix("\ufeff").splitlines())
        count = formulas.count("")
        header, *rows = self.rows_of(data)
        columns = [
            [" ".join(each.split()) for each in header].index(name.removeprefix("'")) for name in headings[:count]
        ]
        sheet = [headings]
        for number, row in enumerate(rows, 2):
            filled_down = [re.sub(r"\b([A-Z]+)2\b", rf"\g<1>{number}", formula) for formula in formulas[count:]]
            sheet.append([*(row[j] for j in columns), *filled_down])
        self.write("sheet.csv", sheet)
        command = [
            "soffice",
            f"-env:UserInstallation=file://{self.folder}/profile",
            "--headless",
            "--infilter=CSV:44,34,76",
        ]
        command += ["--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "--outdir", "out", "sheet.csv"]
        subprocess.run(command, cwd=self.folder, capture_output=True, check=True)
        saved, *results = self.rows_of("out/sheet.csv")
        self.assertEqual(saved, headings)
        places = {name: headings.index(name, count) for name in ["score", "call", "risk"] if name in headings[count:]}
        words = {name: headings.index(name, count) for name in ["flag", "zone"] if name in headings[count:]}
        return [
            {name: row[j].replace("#N/A", "") for name, j in words.items()}
            | {name: None if row[j] == "#N/A" else float(row[j]) for name, j in places.items()}
            for row in results
        ]
