"""One function for each of the command line's analyses. An option that is None is left to the library."""

from ._dispatch import Models, ModelSource, Parts, analyse
from ._frames import Data
from ._progress import Progress
from ._shards import Executor
from ._signatures import runs
from .model import Model
from .result import Result


@runs("inspect")
def inspect_data(data: Data, *, threads: int | None = None, progress: Progress = None, **options: object) -> Result:
    """Show how a frame or a file is understood: each column's role, its gaps and its labels."""
    return analyse("inspect_data", "inspect", data, options, threads, progress)


@runs("roc")
def marker_table(data: Data, *, threads: int | None = None, progress: Progress = None, **options: object) -> Result:
    """Judge each marker alone, find its cut-off, and test the markers against each other."""
    return analyse("marker_table", "roc", data, options, threads, progress)


@runs("fit")
def fit_panel(data: Data, *, threads: int | None = None, progress: Progress = None, **options: object) -> Result:
    """Fit one linear panel. The formula is the result's `model`."""
    return analyse("fit_panel", "fit", data, options, threads, progress)


@runs("compare")
def compare_panels(
    data: Data,
    *,
    executor: Executor | None = None,
    shards: int | None = None,
    merge: Parts = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: object,
) -> Result:
    """Cross-validate several ways of combining the markers.

    `executor` and `shards` spread the `permutations` over a pool or a cluster. Or run each part with `shard="I/N"`, and
    pass the results or their JSON files as `merge`.
    """
    return analyse(
        "compare_panels", "compare", data, options, threads, progress, executor=executor, shards=shards, merge=merge
    )


@runs("screen")
def screen_panels(
    data: Data,
    *,
    executor: Executor | None = None,
    shards: int | None = None,
    merge: Parts = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: object,
) -> Result:
    """Fit every pair, or every subset of `size` markers, and rank them.

    `executor` and `shards` spread the panels over a pool or a cluster. Or run each part with `shard="I/N"`, and
    pass the results or their JSON files as `merge`.
    """
    return analyse(
        "screen_panels", "screen", data, options, threads, progress, executor=executor, shards=shards, merge=merge
    )


@runs("evaluate")
def evaluate_panel(
    model: ModelSource, data: Data, *, threads: int | None = None, progress: Progress = None, **options: object
) -> Result:
    """Judge a frozen model, or its file, on new subjects. Nothing is refitted.

    `against` is a column, another Model, or that model's file.
    """
    models: Models = model
    if isinstance(against := options.get("against"), Model):
        models = {"model": model, "the other model": against}
        del options["against"]
    return analyse("evaluate_panel", "evaluate", data, options, threads, progress, models=models)


@runs("recalibrate")
def recalibrate_panel(
    model: ModelSource, data: Data, *, threads: int | None = None, progress: Progress = None, **options: object
) -> Result:
    """Fit a model's risks to a new clinic. The updated model is the result's `model`."""
    return analyse("recalibrate_panel", "recalibrate", data, options, threads, progress, models=model)


@runs("size")
def study_size(*, threads: int | None = None, progress: Progress = None, **options: object) -> Result:
    """How many cases and controls a study needs."""
    return analyse("study_size", "size", None, options, threads, progress)


@runs("pilot")
def learning_curve(data: Data, *, threads: int | None = None, progress: Progress = None, **options: object) -> Result:
    """What two or four times a pilot's subjects would bring."""
    return analyse("learning_curve", "pilot", data, options, threads, progress)


@runs("define")
def define_panel(*, threads: int | None = None, progress: Progress = None, **options: object) -> Result:
    """Store a published formula. It is the result's `model`."""
    return analyse("define_panel", "define", None, options, threads, progress)


@runs("repeated")
def repeated_auc(
    data: Data, *, model: Models = None, threads: int | None = None, progress: Progress = None, **options: object
) -> Result:
    """The AUC of a marker that is measured at repeated visits.

    `model` is a Model or its file, whose score stands in for a marker; or a list or dict of them.
    """
    return analyse("repeated_auc", "repeated", data, options, threads, progress, models=model)


@runs("prognosis")
def prognosis(
    data: Data,
    *,
    model: ModelSource | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: object,
) -> Result:
    """Survival above and below a marker's cut-off.

    `model` is a Model or its file, whose score stands in for a marker.
    """
    return analyse("prognosis", "prognosis", data, options, threads, progress, models=model)


@runs("plan")
def plan_repeated(*, threads: int | None = None, progress: Progress = None, **options: object) -> Result:
    """How precise each weighting of repeated visits would be, in a study yet to be run."""
    return analyse("plan_repeated", "plan", None, options, threads, progress)
