"""The jobs that users wait for, each with its fastest peer."""

from dataclasses import dataclass, field

from tables import Shape

Options = dict[str, str | int | float | bool]


@dataclass(frozen=True)
class Peer:
    name: str
    language: str = "r"
    # On a larger table it is timed on these first rows or markers, and scaled in proportion.
    most_rows: int = 10**9
    most_markers: int = 10**9


@dataclass(frozen=True)
class Job:
    title: str
    shape: Shape
    command: str
    options: Options = field(default_factory=dict)
    peer: Peer | None = None
    # Where the JSON result has the figure that shows the answer's quality.
    figure: tuple[str | int, ...] = ()


NARROW, LONG, WIDE = Shape(2000, 15), Shape(1_000_000, 15), Shape(200, 20_000)
VISITS = Shape(1_000_000, 0)
STATUS: Options = {"outcome": "status"}
LASSO = Peer("cv.glmnet", most_rows=50_000)
BOOSTING = Peer("explainable boosting", "python", 20_000, 500)


def fit(title: str, shape: Shape, peer: Peer, measure: str = "auc", **options: str) -> Job:
    return Job(f"fit, {title}", shape, "fit", {**STATUS, **options}, peer, ("training", measure, "estimate"))


JOBS = [
    Job("roc", LONG, "roc", STATUS, Peer("pROC", most_rows=100_000), ("markers", 0, "auc", "estimate")),
    Job("roc, 2,000 bootstraps", Shape(100_000, 1), "roc", {**STATUS, "bootstrap": 2000}, Peer("fbroc")),
    *(fit("auto", shape, LASSO) for shape in (NARROW, LONG, WIDE)),
    *(fit("curves", shape, LASSO, transform="curve") for shape in (NARROW, LONG, WIDE)),
    *(fit("curves", shape, BOOSTING, transform="curve") for shape in (NARROW, LONG, WIDE)),
    fit("logistic", LONG, Peer("LogisticRegression", "python"), objective="logistic"),
    fit("smooth AUC", Shape(4000, 5, "normal"), Peer("aucm"), objective="smooth-auc"),
    fit("smooth TPF", Shape(16_000, 15, "normal"), Peer("maxTPR"), "tpf", objective="smooth-tpf"),
    fit("exact AUC", Shape(16_000, 2), Peer("AUC-opt", "python"), objective="auc"),
    Job("compare", NARROW, "compare", STATUS),
    Job("screen", Shape(250, 200), "screen", STATUS, Peer("aucm's grid")),
    Job("predict", LONG, "predict", {}, Peer("decision_function", "python")),
    Job("evaluate", LONG, "evaluate", STATUS, Peer("product and pROC"), ("auc", "estimate")),
    Job("repeated", VISITS, "repeated", {**STATUS, "subject": "subject", "visit": "visit", "markers": "m1"}),
    Job(
        "prognosis",
        VISITS,
        "prognosis",
        {"time": "time", "event": "status", "markers": "m1", "cutoff": 1.5, "independent": True},
        Peer("survival", most_rows=100_000),
        ("hazard_ratio", "estimate"),
    ),
]
