"""Every command and method, with the peers that it races."""

from dataclasses import dataclass, field, replace

from tables import Shape

Options = dict[str, str | int | float | bool]
ALL = 10**9


@dataclass(frozen=True)
class Peer:
    """On a larger table than its limits it is timed on the first rows or markers, and scaled in proportion."""

    name: str
    language: str = "r"
    most_rows: int = ALL
    most_markers: int = ALL


@dataclass(frozen=True)
class Job:
    title: str
    command: str
    options: Options = field(default_factory=dict)
    # Where the JSON result has the figure that shows the answer's quality.
    figure: tuple[str | int, ...] = ()
    peers: tuple[Peer, ...] = ()
    # In place of `peers` when there are more markers than rows.
    wide_peers: tuple[Peer, ...] | None = None
    # A job that would take minutes gets a smaller table.
    most_rows: int = ALL
    most_markers: int = ALL
    measure: str = "auc"

    def shape_for(self, shape: Shape) -> Shape | None:
        """None for a wide table, if the job would leave it neither wide nor any different from a small one."""
        follow_up = self.command in ("repeated", "prognosis")
        markers = 1 if follow_up else min(shape.markers, self.most_markers)
        if shape.markers > shape.rows > markers:
            return None
        return replace(shape, rows=min(shape.rows, self.most_rows), markers=markers, follow_up=follow_up)

    def peers_for(self, shape: Shape) -> tuple[Peer, ...]:
        return self.wide_peers if shape.markers > shape.rows and self.wide_peers is not None else self.peers


GLM = Peer("glm.fit", most_rows=200_000)
SKLEARN_LOGISTIC = Peer("LogisticRegression", "python")
LASSO = Peer("cv.glmnet, lasso", most_rows=20_000)
RIDGE = Peer("cv.glmnet, ridge", most_rows=20_000, most_markers=2000)
SMOOTH = Peer("plain R: L-BFGS", most_rows=1000, most_markers=2000)
NELDER_MEAD = Peer("Nelder-Mead", most_rows=3000)
GRID = Peer("plain R: grid", most_rows=10_000)
SKLEARN_LDA = Peer("LinearDiscriminantAnalysis", "python")
STATUS: Options = {"outcome": "status"}
SURVIVAL: Options = {"time": "time", "event": "status", "markers": "m1"}


def fit(method: str, *peers: Peer, wide: Peer | None = None, most_rows: int = ALL, most_markers: int = ALL) -> Job:
    objective, _, optimizer = method.partition(":")
    measure = objective.removeprefix("smooth-")
    measure = measure if measure in ("pauc", "tpf", "youden") else "auc"
    options: Options = {**STATUS, "objective": objective}
    if optimizer:
        options["optimizer"] = optimizer
    figure = ("training", measure, "estimate")
    return Job(
        f"fit {method}", "fit", options, figure, peers, (wide,) if wide else None, most_rows, most_markers, measure
    )


def compare(title: str, options: Options, *peers: Peer, wide: Peer | None = None, most_rows: int = ALL) -> Job:
    figure = ("methods", 0 if options else 1, "pooled", "auc", "estimate")
    return Job(title, "compare", {**STATUS, **options}, figure, peers, (wide,) if wide else None, most_rows)


JOBS = [
    Job("inspect", "inspect", peers=(Peer("summary", most_markers=2000),)),
    Job("roc", "roc", STATUS, ("markers", 0, "auc", "estimate"), (Peer("pROC", "r", 100_000, 300),)),
    Job(
        "roc, 200 bootstraps",
        "roc",
        {**STATUS, "bootstrap": 200},
        ("markers", 0, "pauc", "lower"),
        (Peer("fbroc, 200", most_rows=100_000),),
        most_markers=1,
    ),
    fit("auto", LASSO),
    fit("logistic", GLM, SKLEARN_LOGISTIC, wide=SKLEARN_LOGISTIC),
    fit("ridge", RIDGE, Peer("LogisticRegressionCV", "python", 100_000, 2000)),
    fit("lasso", LASSO),
    fit("lda", Peer("plain R: covariances"), SKLEARN_LDA, wide=SKLEARN_LDA),
    fit("best-marker", Peer("plain R: ranks", most_rows=100_000)),
    fit("smooth-auc", Peer("sauc.phi", most_rows=500), wide=SMOOTH),
    fit("smooth-pauc", SMOOTH),
    fit("smooth-tpf", Peer("maxTPR", most_rows=10_000), wide=SMOOTH),
    *(fit(measure, NELDER_MEAD, wide=SMOOTH) for measure in ("auc", "pauc", "tpf")),
    fit("youden", NELDER_MEAD, wide=SMOOTH, most_rows=100_000),
    fit("auc:exact", Peer("AUC-opt", "python", 4000), most_rows=100_000, most_markers=2),
    fit("auc:grid", GRID, most_rows=100_000, most_markers=2),
    fit("auc:sequential", Peer("plain R: sequential grid"), most_rows=10_000, most_markers=500),
    compare(
        "compare",
        {},
        Peer("the five methods' peers", most_rows=500),
        wide=Peer("the five methods' wide peers", most_markers=2000),
        most_rows=30_000,
    ),
    compare(
        "compare logistic",
        {"methods": "logistic"},
        Peer("glm.fit, 10 folds", most_rows=30_000),
        Peer("LogisticRegression, 10 folds", "python", 100_000),
        wide=Peer("LogisticRegression, 10 folds", "python"),
    ),
    compare(
        "compare forest, 2 folds",
        {"methods": "forest", "folds": 2},
        Peer("ranger, 2 folds", most_rows=1500),
        most_rows=10_000,
    ),
    Job(
        "screen",
        "screen",
        STATUS,
        ("panels", 0, "training", "auc", "estimate"),
        (Peer("plain R: screen"),),
        None,
        10_000,
        500,
    ),
    Job(
        "predict",
        "predict",
        peers=(Peer("predict.glm"), Peer("decision_function", "python")),
        wide_peers=(Peer("decision_function", "python"),),
    ),
    Job("evaluate", "evaluate", STATUS, ("auc", "estimate"), (Peer("product and pROC"),)),
    Job("export", "export", {"to": "csv"}),
    Job(
        "repeated",
        "repeated",
        {**STATUS, "subject": "subject", "visit": "visit", "markers": "m1"},
        ("schemes", "visit", "auc1", "estimate"),
        (Peer("plain R: grouped jackknife", most_rows=100_000),),
    ),
    Job("plan", "plan", {"within": 0.5, "incidence": 0.3}),
    Job(
        "prognosis",
        "prognosis",
        {**SURVIVAL, "cutoff": 0.5},
        ("hazard_ratio", "estimate"),
        (Peer("survival", most_rows=100_000),),
    ),
    Job(
        "prognosis, cut-off searched",
        "prognosis",
        SURVIVAL,
        ("search", "statistic"),
        (Peer("plain R: permutations"),),
        most_rows=100_000,
    ),
]
