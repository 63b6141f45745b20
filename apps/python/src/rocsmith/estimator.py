"""The scikit-learn estimator."""

import inspect
import warnings
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from ._arrays import marker_columns, read_classes, read_markers, row_labels, unused_name
from ._core import InputError
from ._frames import Numbers
from ._job import Job
from ._notes import warn_of
from ._progress import Progress
from ._settings import Label, label_of
from ._signatures import EXECUTION_HELP, help_for
from .model import Model

Names: TypeAlias = str | Sequence[str]

# scikit-learn takes anything with an attribute called transform for a transformer.
_RENAMED = {"marker_transform": "transform"}


class PanelClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A linear panel of every column of X, with a threshold. A parameter that is None has the command line's default.

    Attributes
    ----------
    model_
        The Model, which can be saved and exported
    classes_
        The two labels, sorted. `decision_function` and `predict_proba` follow this order, as scorers expect
    case_
        The cases' label: `case`; or the one that says so, as "case", "yes" or 1 does; or else the greater
    coef_, intercept_, threshold_
        Of the score, which is higher for a case. A coefficient is per unit of its marker after any
        limits and log. It is 0 for an unused marker, and NaN for a curve
    limits_, curves_
        The model's `limits` and `curves`
    notes_
        What the fit had to say
    n_features_in_, feature_names_in_
        As elsewhere in scikit-learn. An array's columns are called x0, x1 and so on
    """

    def __init__(
        self,
        objective: str | None = None,
        *,
        optimizer: str | None = None,
        case: Label | None = None,
        target: str | None = None,
        fpf: float | None = None,
        specificity: float | None = None,
        fpf_from: float | None = None,
        sensitivity: float | None = None,
        sensitivity_to: float | None = None,
        marker_transform: str | None = None,
        missing: str | None = None,
        bandwidth: float | None = None,
        starts: int | None = None,
        grid_points: int | None = None,
        effort: float | None = None,
        budget: float | None = None,
        ridge: float | None = None,
        lasso: float | None = None,
        max_markers: int | str | None = None,
        keep: Names | None = None,
        positive: Names | None = None,
        negative: Names | None = None,
        cutoff: str | None = None,
        cost: float | None = None,
        prevalence: float | str | None = None,
        assure: float | None = None,
        rule_out: float | None = None,
        rule_in: float | None = None,
        assure_rule_out: float | None = None,
        assure_rule_in: float | None = None,
        weights: str | None = None,
        independent: bool | None = None,
        high_label: Names | None = None,
        na: Names | None = None,
        below_limit: Names | None = None,
        above_limit: Names | None = None,
        allow_extreme: bool | None = None,
        seed: int | None = None,
        threads: int | None = None,
        progress: Progress = None,
    ) -> None:
        self.objective = objective
        self.optimizer = optimizer
        self.case = case
        self.target = target
        self.fpf = fpf
        self.specificity = specificity
        self.fpf_from = fpf_from
        self.sensitivity = sensitivity
        self.sensitivity_to = sensitivity_to
        self.marker_transform = marker_transform
        self.missing = missing
        self.bandwidth = bandwidth
        self.starts = starts
        self.grid_points = grid_points
        self.effort = effort
        self.budget = budget
        self.ridge = ridge
        self.lasso = lasso
        self.max_markers = max_markers
        self.keep = keep
        self.positive = positive
        self.negative = negative
        self.cutoff = cutoff
        self.cost = cost
        self.prevalence = prevalence
        self.assure = assure
        self.rule_out = rule_out
        self.rule_in = rule_in
        self.assure_rule_out = assure_rule_out
        self.assure_rule_in = assure_rule_in
        self.weights = weights
        self.independent = independent
        self.high_label = high_label
        self.na = na
        self.below_limit = below_limit
        self.above_limit = above_limit
        self.allow_extreme = allow_extreme
        self.seed = seed
        self.threads = threads
        self.progress = progress

    def fit(
        self, X: ArrayLike, y: ArrayLike, *, subject: ArrayLike | None = None, pair: ArrayLike | None = None
    ) -> "PanelClassifier":
        """`subject` and `pair` give each row's subject, and its matched pair or set. There are no sample weights."""
        table, names = read_markers(X)
        columns = marker_columns(table, names, range(len(names)), allow_gaps=self.missing is not None)
        classes, case, is_case = read_classes(y, len(table), self.case)
        labels = [label_of(classes[1 - case]), label_of(classes[case])]
        # The labels go in afterwards, since the library would read one such as "NA" as a gap.
        outcome = unused_name("y", names)
        columns.append((outcome, is_case))

        options = {_RENAMED.get(name, name): getattr(self, name) for name in _OPTIONS}
        options.update(outcome=outcome, case=None, markers=names, missing=self.missing or "drop")
        for role, values in (("subject", subject), ("pair", pair)):
            if values is not None:
                options[role] = name = unused_name(role, names)
                columns.append(row_labels(name, values, len(table)))
        result = Job("fit", columns, options, threads=self.threads).run(self.progress)
        native = result.model()
        assert native is not None
        # Text such as "NA" is a gap that only the library knows.
        if self.missing is None and (count := native.rows_left_out()):
            raise InputError(f'X lacks a value in {count} of its rows. Fit with missing="median" or missing="drop".')
        native.name_outcome(y_name if isinstance(y_name := getattr(y, "name", None), str) else outcome, *labels)

        places = {name: k for k, name in enumerate(names)}
        terms = native.terms()
        self._used = [places[name] for name, _ in terms]
        self.coef_ = np.zeros((1, len(names)))
        self.coef_[0, self._used] = [coefficient for _, coefficient in terms]
        self.intercept_ = np.array([native.intercept])
        self.threshold_ = native.threshold
        self.model_ = Model(native)
        self.classes_ = classes
        self.case_ = classes[case]
        self._case = case
        self.notes_ = result.notes()
        self.n_features_in_ = len(names)
        self._names = None if isinstance(table, np.ndarray) else names
        self.__dict__.pop("feature_names_in_", None)
        if self._names is not None and all(isinstance(name, str) for name in table.columns):
            self.feature_names_in_ = np.array(table.columns, dtype=object)

        warn_of(self.notes_)
        return self

    @property
    def limits_(self) -> dict[str, tuple[float, float]]:
        return self.model_.limits

    @property
    def curves_(self) -> dict[str, Any]:
        return self.model_.curves

    def score_samples(self, X: ArrayLike) -> Numbers:
        """The command line's `score`, which is higher for a case. It is NaN for a row that gets none."""
        return self._columns(X)["score"][0]

    def decision_function(self, X: ArrayLike) -> Numbers:
        """The score's distance from the threshold: positive for a row that is called `classes_[1]`."""
        return (self.score_samples(X) - self.threshold_) * (1 if self._case else -1)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        columns = self._columns(X)
        calls = columns["call"][0]
        if np.isnan(calls).any():
            row = np.isnan(calls).argmax()
            places, flags = columns["flag"]
            advice = ' Fit with missing="median" to fill gaps.' if "missing" in flags[int(places[row])] else ""
            raise InputError(f"row {row + 1} of X gets no score ({flags[int(places[row])]}).{advice}")
        return np.asarray(self.classes_[(calls == self._case).astype(np.intp)])

    @available_if(lambda self: self.prevalence is not None)  # type: ignore[misc]
    def predict_proba(self, X: ArrayLike) -> Numbers:
        """The calibrated risk at `prevalence`, in the case's column. `predict` goes by the threshold, not by 0.5."""
        risk = self._columns(X)["risk"][0]
        return np.column_stack([1 - risk, risk] if self._case else [risk, 1 - risk])

    def _columns(self, X: ArrayLike) -> dict[str, tuple[Numbers, list[str]]]:
        """Each of `predict`'s columns: its numbers, and the labels that they stand for if it is text."""
        check_is_fitted(self)
        table, names = read_markers(X)
        if self._names is not None and not isinstance(table, np.ndarray) and names != self._names:
            raise ValueError(_mismatch(self._names, names))
        if len(names) != self.n_features_in_:
            raise ValueError(
                f"X has {len(names)} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        if (self._names is None) != isinstance(table, np.ndarray):
            warnings.warn(
                "Only one of X and the training data has column names, so the markers are matched by position.",
                stacklevel=3,
            )
        for place, name in zip(self._used, self.model_.markers, strict=True):
            names[place] = name
        # A model without markers still needs a column, to count the rows by.
        columns = marker_columns(table, names, self._used or [0], allow_gaps=self.missing is not None)
        found = self.model_._predictions(columns, {"allow_extreme": self.allow_extreme})
        return {name: (numbers, labels) for name, numbers, labels in found}

    def __sklearn_tags__(self) -> Any:  # noqa: ANN401
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.allow_nan = self.missing is not None
        return tags

    def _more_tags(self) -> dict[str, bool]:
        """The same, before scikit-learn 1.6."""
        return {"binary_only": True, "allow_nan": self.missing is not None}


def _mismatch(fitted: list[str], given: list[str]) -> str:
    """In the words of scikit-learn's own estimators."""
    message = "The feature names should match those that were passed during fit.\n"
    unseen, lacking = sorted(set(given) - set(fitted)), sorted(set(fitted) - set(given))
    for heading, names in (("unseen at fit time", unseen), ("seen at fit time, yet now missing", lacking)):
        if names:
            message += f"Feature names {heading}:\n" + "".join(f"- {name}\n" for name in names[:5])
            message += "- ...\n" * (len(names) > 5)
    return message if unseen or lacking else message + "Feature names must be in the same order as they were in fit.\n"


_OPTIONS = [name for name in inspect.signature(PanelClassifier).parameters if name not in ("threads", "progress")]
PanelClassifier.__doc__ = f"""{inspect.getdoc(PanelClassifier)}

Parameters
----------
case
    The cases' label
{help_for("fit", [name for name in _OPTIONS if name not in ("case", "missing")], _RENAMED)}
missing
    "median" fills a gap with the training median, and "drop" leaves its row out. Default: NaN is an error
{EXECUTION_HELP}"""
