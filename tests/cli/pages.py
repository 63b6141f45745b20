"""Every command's report, on data that strain a layout."""

import random

from awkward import CODES, NAMES, TEXT_MARKER, awkward_rows, marker_list
from support import DATASETS, ROOT, study_rows

LONG_NAMES = [
    "Soluble urokinase-type plasminogen activator receptor, plasma, fasting (ng/mL), first visit",
    "WWW_MMM_" * 18 + "END",
    "血清中の可溶性インターロイキン受容体の濃度を測定した値（初回）",
    "x",
]


def visit_rows(names):
    rng = random.Random(5)
    rows = [["who", "visit", "status", "arm", "months", "died", *names]]
    for subject in range(60):
        visits, died, months = rng.randint(1, 5), int(subject % 3 == 0), rng.randint(1, 90_000)
        for visit in range(visits):
            status = int(died and visit == visits - 1)
            values = [round(rng.gauss(status + died / 2, 1), 3) for _ in names]
            rows.append([f"PATIENT{subject:04}", visit, status, "ab"[subject % 2], months, died, *values])
    return rows


def analyses(test):
    """For each name, a command that writes a report when given --report. Some need earlier ones' models."""
    study = ["--outcome", "status"]
    names = [test.write("names.csv", awkward_rows()), *study, *CODES]
    long_rows = study_rows(30, 40, 4)
    long_rows[0][1:] = LONG_NAMES
    long_rows[1:] = [[row[0], row[1] * 1e9, row[2] * 1e-7, row[3] + 1e5, row[4]] for row in long_rows[1:]]
    long = [test.write("long.csv", long_rows), *study]
    small = [
        test.write("small.csv", [["status", "a", "b"], [1, 3, 1], [1, 2, 1], [0, 2, 1], [0, 1, 2], [0, 0, 1]]),
        *study,
    ]
    wide = [test.write("wide.csv", study_rows(15, 15, 300)), *study]
    real = [
        DATASETS / "alzheimer_csf.csv",
        "--outcome",
        "Class",
        "--case",
        "Impaired",
        "--markers",
        "tau,Ab_42,VEGF,MMP10",
    ]
    pair = [NAMES[0], LONG_NAMES[0]]
    visits = [test.write("visits.csv", visit_rows(pair)), "--subject", "who", "--visit", "visit"]
    paper = [ROOT / "tests/reference/paper.csv", *study]
    first_sites, other_sites = ([*paper, "--where", test] for test in ["site=Ames,Bath", "site!=Ames,Bath"])
    zones = ["--rule-out", "0.95", "--rule-in", "0.9", "--prevalence", "0.2"]
    follow_up = ["--time", "months", "--event", "died"]
    many = (
        "best-marker,logistic,lda,ridge,lasso,forest,auto,auc:sequential,smooth-auc,smooth-pauc-sensitivity:nelder-mead"
    )
    return {
        "names-roc": ["roc", *names, "--markers", marker_list(NAMES), "--lower", "β2M"],
        "names-fit": [
            "fit",
            *names,
            "--markers",
            marker_list([*NAMES, TEXT_MARKER]),
            "--objective",
            "ridge",
            "--missing",
            "median",
            "--output",
            "names.json",
        ],
        "names-evaluate": [
            "evaluate",
            "names.json",
            test.write("new.csv", awkward_rows(seed=4)),
            *study,
            "--against",
            NAMES[0],
            "--against-cutoff",
            "1",
        ],
        "names-compare": ["compare", *names, "--markers", marker_list(NAMES[:2]), "--fpf", "0.2"],
        "names-screen": [
            "screen",
            *names,
            "--markers",
            marker_list(NAMES),
            "--objective",
            "tpf,auc",
            "--cross-validate",
        ],
        "long-roc": ["roc", *long, "--prevalence", "0.01", "--sensitivity", "0.9"],
        "long-fit": [
            "fit",
            *long,
            "--markers",
            marker_list(LONG_NAMES[:2]),
            "--bootstrap",
            "100",
            "--prevalence",
            "0.1",
            "--output",
            "long.json",
        ],
        "long-evaluate": ["evaluate", "long.json", *long, "--against", LONG_NAMES[2]],
        "long-compare": ["compare", *long, "--methods", "logistic,lasso,lda", "--max-markers", "3", "--repeats", "2"],
        "long-screen": ["screen", *long, "--size", "3", "--objective", "logistic"],
        "small-roc": ["roc", *small, "--fpf", "0.001"],
        "small-fit": ["fit", *small, "--objective", "auc"],
        "small-compare": ["compare", *small, "--folds", "2", "--no-intervals"],
        "small-screen": ["screen", *small, "--no-selection-check"],
        "wide-roc": ["roc", *wide, "--reference", "m300"],
        "wide-fit": ["fit", *wide, "--objective", "ridge"],
        "wide-compare": ["compare", *wide, "--methods", "ridge,lasso,forest"],
        "wide-screen": ["screen", *wide, "--no-selection-check", "--fpf", "0.2"],
        "real-compare": ["compare", *real, "--methods", many, "--folds", "3"],
        "visits-fit": ["fit", *visits, *study, "--markers", marker_list(pair), "--output", "visits.json"],
        "visits-paired": ["repeated", *visits, *study, "--markers", marker_list(pair)],
        "visits-groups": ["repeated", *visits, *study, "--model", "visits.json", "--group", "arm"],
        "visits-prognosis": [
            "prognosis",
            *visits,
            *follow_up,
            "--markers",
            marker_list(pair[1:]),
            "--times",
            "0,1,2,50000,51000,99000",
        ],
        "visits-model": ["prognosis", *visits, *follow_up, "--model", "visits.json"],
        "paper-compare": ["compare", *paper, "--markers", "new,coarse", "--base", "known,age", "--site", "site"],
        "paper-fit": ["fit", *first_sites, "--terms", "log(known), new/known", *zones, "--output", "paper.json"],
        "paper-evaluate": ["evaluate", "paper.json", *other_sites, "--subgroup", "stage,age>=60", "--adjust", "age"],
        "paper-recalibrate": ["recalibrate", "paper.json", *other_sites, "--prevalence", "sample"],
        "long-pilot": ["pilot", *long],
        "size": ["size", "--target", "difference", "--expect", "0.85,0.7"],
        "size-model": ["size", "--target", "model", "--parameters", "5", "--prevalence", "0.1", "--expect", "0.8"],
        "plan": ["plan", "--within", "0.5", "--between", "0.5", "--incidence", "0.3"],
    }


def write_pages(test):
    """Each report's text by its name. Its figures are in the folder of that name."""
    pages = {}
    for name, command in analyses(test).items():
        test.run_program(*command, "--report", f"{name}.html", "--figures", name)
        pages[name] = (test.folder / f"{name}.html").read_text(encoding="utf-8")
    return pages
