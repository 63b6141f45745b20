"""Linear biomarker panels fitted to the AUC, the partial AUC, the sensitivity at a fixed specificity or the likelihood.

`PanelClassifier` is a scikit-learn estimator. The functions take a frame or a file's path, and return a `Result`.
"""

from typing import TYPE_CHECKING

from . import _core
from ._core import InputError
from ._notes import Note
from .analyses import (
    compare_panels,
    define_panel,
    evaluate_panel,
    fit_panel,
    inspect_data,
    learning_curve,
    marker_table,
    plan_repeated,
    prognosis,
    recalibrate_panel,
    repeated_auc,
    screen_panels,
    study_size,
)
from .model import Model, load_model
from .result import Result

__version__ = _core.version()
__all__ = [
    "InputError",
    "Model",
    "Note",
    "PanelClassifier",
    "Result",
    "compare_panels",
    "define_panel",
    "evaluate_panel",
    "fit_panel",
    "inspect_data",
    "learning_curve",
    "load_model",
    "marker_table",
    "plan_repeated",
    "prognosis",
    "recalibrate_panel",
    "repeated_auc",
    "screen_panels",
    "study_size",
]

if TYPE_CHECKING:
    from .estimator import PanelClassifier
else:
    # scikit-learn is slow to import, and a worker that runs shards never needs it.
    def __getattr__(name: str) -> object:
        if name != "PanelClassifier":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .estimator import PanelClassifier

        return PanelClassifier

    def __dir__() -> list[str]:
        return [*globals(), "PanelClassifier"]
