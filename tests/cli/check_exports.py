"""Exports in R and in PostgreSQL, which .ci/outputs installs."""

import csv
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from exports import ExportChecks
from support import CliTest


def results_in(text):
    header, *rows = csv.reader(text.splitlines())
    # A marker may be named "score" too, and comes later.
    places = {name: header.index(name) for name in ["score", "call", "risk"] if name in header}
    words = {name: header.index(name) for name in ["flag", "zone"] if name in header}
    return [
        {name: row[j] for name, j in words.items()}
        | {name: float(row[j]) if row[j] else None for name, j in places.items()}
        for row in rows
    ]


class RExport(ExportChecks, CliTest):
    form = "r"

    def run_export(self, code, data, numeric):
        (self.folder / "panel.R").write_text(code, encoding="utf-8")
        # Once with the names as they are, and once as read.csv changes them.
        script = """source("panel.R"); file <- commandArgs(TRUE)
            result <- rocsmith_predict(read.csv(file, check.names = FALSE))
            stopifnot(identical(result, rocsmith_predict(read.csv(file))))
            in_full <- function(x) ifelse(is.na(x), "", if (is.character(x)) x else sprintf("%.17g", x))
            write.csv(lapply(result, in_full), row.names = FALSE)"""
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        done = subprocess.run(
            ["Rscript", "-e", script, data],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            raise ValueError(done.stderr)
        return results_in(done.stdout)


class PostgresExport(ExportChecks, CliTest):
    form = "sql"

    @classmethod
    def setUpClass(cls):
        """A server of its own, on a socket in a temporary folder."""
        programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        cls.home = tempfile.mkdtemp()
        cls.addClassCleanup(shutil.rmtree, cls.home)
        # The server refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(cls.home, user)

        def server(program, *arguments):
            command = [programs / program, "-D", "cluster", *arguments]
            subprocess.run(command, cwd=cls.home, user=user, stdout=subprocess.DEVNULL, check=True)

        server("initdb", "--username=tester", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")
        server("pg_ctl", "-o", f"-k {cls.home} -c listen_addresses=", "-l", "log", "start")
        cls.addClassCleanup(server, "pg_ctl", "stop", "-m", "immediate")

    def run_export(self, code, data, numeric):
        rows = self.rows_of(data)
        kinds = ["double precision" if numeric and not cell.isalpha() else "text" for cell in rows[1]]
        names = ['"' + name.replace('"', '""') + '"' for name in rows[0]]
        columns = ", ".join(f"{name} {kind}" for name, kind in zip(names, kinds, strict=True))
        content = (self.folder / data).read_text(encoding="utf-8")
        script = f"CREATE TEMP TABLE data ({columns});\nCOPY data FROM STDIN CSV HEADER;\n{content}\\.\n{code}"
        command = ["psql", "-h", self.home, "-U", "tester", "-X", "-q", "--csv", "-v", "ON_ERROR_STOP=1", "postgres"]
        done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return results_in(done.stdout)
