"""The jobs that have a goal of their own against a peer."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from jobs import STATUS, Job, Peer
from markdown import against, duration, megabytes, print_table, value
from measure import Timing, in_library, of_peer, on_command_line
from tables import ROOT, Shape, Tables


@dataclass(frozen=True)
class Goal:
    title: str
    # None for the table to screen.
    shape: Shape | None
    # The arguments of rocsmith-time-job, or a whole run of the command line.
    job: str | Job
    peer: Peer
    ratio: float
    measure: str = "auc"


FILE = Shape(300_000, 10)
LOGISTIC = Job("", "fit", {**STATUS, "objective": "logistic"}, ("training", "auc", "estimate"))
GOALS = [
    Goal(
        "roc, from a file", FILE, Job("", "roc", STATUS, ("markers", 0, "auc", "estimate")), Peer("fread and pROC"), 4
    ),
    Goal("logistic, from a file", FILE, LOGISTIC, Peer("fread and glm"), 4),
    Goal("smooth AUC", Shape(500, 7), "fit smooth-auc auc", Peer("sauc.phi"), 100),
    Goal("smooth AUC", Shape(4000, 5), "fit smooth-auc auc", Peer("sauc.phi"), 1000),
    Goal("smooth TPF", Shape(16_000, 15), "fit smooth-tpf tpf", Peer("maxTPR"), 50, "tpf"),
    Goal("exact AUC", Shape(4000, 2), "fit auc auc", Peer("AUC-opt", "python"), 15),
    Goal("exact AUC", Shape(16_000, 2), "fit auc auc", Peer("AUC-opt", "python"), 50),
    Goal("global AUC", Shape(500, 7), "fit auc auc", Peer("Nelder-Mead"), 10),
    Goal("global TPF", Shape(500, 7), "fit tpf tpf", Peer("Nelder-Mead"), 10, "tpf"),
    Goal("screen of all pairs", None, "screen 1", Peer("grid.auc"), 500),
    Goal("screen, with its selection check", None, "screen-checked 1", Peer("grid.auc"), 500),
    Goal("AUC of given scores", Shape(10_000_000, 1), "auc", Peer("roc_auc_score", "python"), 15),
    Goal("2,000 bootstraps of pAUC", Shape(100_000, 1), "bootstrap", Peer("fbroc"), 4),
    Goal("2,000 bootstraps of pAUC", Shape(1000, 1), "bootstrap", Peer("pROC's bootstrap"), 100),
    Goal("tuned ridge", Shape(400, 15), "fit ridge auc", Peer("cv.glmnet, ridge"), 2),
    Goal("tuned ridge", Shape(200, 2000), "fit ridge auc", Peer("cv.glmnet, ridge"), 2),
    Goal("tuned lasso", Shape(400, 15), "fit lasso auc", Peer("cv.glmnet, lasso"), 2),
    Goal("tuned lasso", Shape(200, 2000), "fit lasso auc", Peer("cv.glmnet, lasso"), 2),
    Goal("auto, for TPF", Shape(400, 15), "fit auto tpf", Peer("maxTPR"), 20, "tpf"),
    Goal("default compare, no intervals", Shape(400, 15), "compare estimates tpf", Peer("maxTPR, 10 folds"), 2, "tpf"),
]

# The first command of docs/study.md.
STUDY_MARKERS = ["tau", "p_tau", "Ab_42", "AXL", "BMP_6", "CD40", "CD5L", "CgA", "EGF_R", "FAS", "HCC_4", "I_309"]
STUDY_MARKERS += ["IL_11", "IL_13", "IL_16"]
STUDY = Job(
    "pairwise study",
    "screen",
    {
        **STATUS,
        "objective": "auc,pauc,tpf,smooth-auc,smooth-pauc,smooth-tpf,logistic",
        "cross-validate": True,
        "no-selection-check": True,
        "top": 1,
    },
    ("panels", 0, "training", "auc", "estimate"),
)


def study_table(folder: Path) -> Path:
    with (ROOT / "datasets/alzheimer_csf.csv").open() as file:
        rows = [
            [int(row["Class"] == "Impaired"), *(row[name] for name in STUDY_MARKERS)] for row in csv.DictReader(file)
        ]
    path = folder / "study.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["status", *STUDY_MARKERS], *rows])
    return path


def cells(title: str, table: str, our: Timing, peer: Peer, their: Timing | None, goal: float) -> list[str]:
    ratio = against(their.seconds / our.seconds, goal) if their else ""
    times = [duration(our), megabytes(our), peer.name, duration(their) or "missing or failed"]
    return [title, table, ratio, f"{goal:,}", *times, value(our), value(their)]


def rows(tables: Tables, to_screen: Path, only: str) -> Iterator[list[str]]:
    if only in STUDY.title:
        data = study_table(tables.folder)
        our = on_command_line(STUDY, data)
        for peer in (Peer("plain R: study by grid"), Peer("plain R: study by optimize")):
            yield cells(STUDY.title, "333 x 15", our, peer, of_peer(peer, data), 100)
    for goal in (goal for goal in GOALS if only in goal.title):
        data = tables.path(goal.shape) if goal.shape else to_screen
        our = in_library(goal.job, data) if isinstance(goal.job, str) else on_command_line(goal.job, data)
        their = of_peer(goal.peer, data, goal.measure)
        yield cells(goal.title, str(goal.shape or "to screen"), our, goal.peer, their, goal.ratio)


def goals(tables: Tables, to_screen: Path, only: str) -> None:
    headings = ["Job", "Table", "Ratio", "Goal", "Our time", "MB", "Peer", "Its time", "Our value", "Its value"]
    print_table("Named goals", headings, rows(tables, to_screen, only))
