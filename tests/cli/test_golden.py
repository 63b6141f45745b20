"""No command's output has changed, in any format. ROCSMITH_RENEW=1 renews the files in tests/golden."""

import html
import os
import re
import shutil

from support import DATASETS, ROOT, CliTest

GOLDEN = ROOT / "tests/golden"
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")

CSF = "alzheimer_csf.csv --outcome Class --case Impaired"
PBC = "pbcseq.csv --subject id --visit day"
FIT = f"fit {CSF} --markers tau,Ab_42,VEGF --fpf 0.1 --prevalence 0.2"
# Each has a page.
ANALYSES = {
    "roc": f"roc {CSF} --markers tau,p_tau,Ab_42 --lower Ab_42 --prevalence 0.1",
    "roc-clustered": f"roc {PBC} --outcome progression --markers bili,chol",
    "fit": FIT,
    "fit-exact": f"fit {CSF} --markers tau,Ab_42 --objective tpf --bootstrap 100",
    "fit-logs": f"fit {PBC} --outcome progression --markers bili,chol,sex --objective logistic --transform log"
    " --missing median",
    "compare": f"compare {CSF} --markers tau,Ab_42,VEGF,MMP10 --max-markers 2 --folds 5 --permutations 19"
    " --methods best-marker,logistic,lda,ridge,lasso,auc,smooth-auc,auto",
    "fit-curves": f"fit {PBC} --outcome progression --markers bili,albumin,age,sex --transform curve --points"
    " --independent",
    "compare-forest": "compare simulated_spread.csv --outcome status --fpf 0.1 --methods logistic,forest --folds 3",
    "screen": f"screen {CSF} --markers tau,p_tau,Ab_42,VEGF,MMP10 --objective auc,logistic --top 3",
    "evaluate": "evaluate model.json new.csv --outcome Class --against p_tau --against-cutoff 4.1",
    "roc-subgroups": f"roc {CSF} --markers tau --cutoff 6 --subgroup male --adjust age",
    "compare-base": f"compare {CSF} --terms tau,Ab_42*VEGF --base age,male --methods logistic --site Genotype"
    " --where Genotype!=E2E2",
    "fit-zones": f"{FIT} --rule-out 0.95 --rule-in 0.9",
    "pilot": f"pilot {CSF} --markers tau,Ab_42,VEGF --objective logistic",
    "size": "size --target auc --expect 0.85 --null 0.75",
    "repeated": f"repeated {PBC} --outcome progression --markers bili,albumin --lower albumin",
    "prognosis": f"prognosis {PBC} --time futime --event died --markers bili --cutoff 2",
    "plan": "plan --within 0.5 --between 0.5 --incidence 0.3 --subjects 100",
}
OTHERS = {
    "inspect": "inspect pbcseq.csv",
    "predict": "predict model.json few.csv",
    "recalibrate": "recalibrate model.json new.csv --outcome Class --prevalence sample",
    "define": "define --score 2*tau-Ab_42/3 --threshold 8",
}


def words_of(page):
    """What a reader sees, the figures' lettering included: a line for each row or paragraph."""
    page = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", page)
    page = re.sub(r"</(tr|p|h\d|li|dd|svg|figcaption)>", "\n", page)
    lines = html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r">\n(?=<(text|tspan|t[dh])\b)", ">", page))).splitlines()
    return "".join(" ".join(line.split()) + "\n" for line in lines if line.strip())


def steady(text):
    """Without what depends on the release, or on how this processor rounds within a search."""
    text = re.sub(r'(rocsmith |"rocsmith_version": ")\d+\.\d+\.\d+', r"\1VERSION", text)
    return re.sub(r'("evaluations": )\d+', r"\g<1>0", text)


def agree(got, expected):
    """The words are the same, and each number to five digits, or to within 1 in the last decimal that is printed."""
    got, expected = NUMBER.split(got), NUMBER.split(expected)
    if got[::2] != expected[::2]:
        return False
    for ours, stored in zip(got[1::2], expected[1::2], strict=True):
        last_decimal = 10.0 ** -len(stored.partition(".")[2]) if "." in stored and "e" not in stored else 0
        if abs(float(ours) - float(stored)) > max(1e-5 * abs(float(stored)), 1.5 * last_decimal, 1e-9):
            return False
    return True


class Golden(CliTest):
    def setUp(self):
        super().setUp()
        for file in DATASETS.glob("*.csv"):
            shutil.copy(file, self.folder)
        header, *rows = (DATASETS / "alzheimer_csf.csv").read_text().splitlines(keepends=True)
        for name, part in {"old": rows[:220], "new": rows[220:], "few": rows[-8:]}.items():
            (self.folder / f"{name}.csv").write_text(header + "".join(part))
        self.run_program(*FIT.replace("alzheimer_csf", "old").split(), "--output", "model.json")

    def check(self, name, text):
        file, text = GOLDEN / name, steady(text)
        if os.environ.get("ROCSMITH_RENEW"):
            file.write_text(text, encoding="utf-8")
        with self.subTest(name):
            got, expected = text.splitlines(), file.read_text(encoding="utf-8").splitlines()
            for number, (ours, stored) in enumerate(zip(got, expected, strict=False), 1):
                self.assertTrue(agree(ours, stored), f"line {number} is\n{ours}\nbut was\n{stored}")
            self.assertEqual(len(got), len(expected))

    def test_results(self):
        for name, command in (ANALYSES | OTHERS).items():
            page = ["--report", "page.html"] if name in ANALYSES else []
            done = self.run_program(*command.split(), *page)
            self.check(f"{name}.txt", done.stdout + done.stderr)
            if page:
                self.check(f"{name}.page.txt", words_of((self.folder / "page.html").read_text(encoding="utf-8")))
            for form in ("json", "csv"):
                self.check(f"{name}.{form}", self.run_program(*command.split(), "--format", form).stdout)

    def test_exports(self):
        for form in ("r", "python", "sql", "excel", "csv"):
            self.check(f"export-{form}.txt", self.run_program("export", "model.json", "--to", form).stdout)

    def test_a_changed_number_or_word_is_seen(self):
        self.assertTrue(agree("AUC 0.813, 0.25000001", "AUC 0.812, 0.25000002"))
        for changed in ("AUC 0.815 of 91", "AUC 0.812 of 92", "TPF 0.812 of 91", "AUC 0.812"):
            self.assertFalse(agree(changed, "AUC 0.812 of 91"))
