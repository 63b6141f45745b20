"""scikit-learn's X and y as the library's columns.

scikit-learn's checks take longer than a small fit, so plain arrays and frames go round them.
"""

import inspect
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_array, column_or_1d
from sklearn.utils.multiclass import type_of_target

from ._core import InputError, evident_case
from ._frames import Column, Numbers, as_pandas, as_series, column_of, doubles
from ._settings import label_of

# A frame, or a matrix of doubles.
Table: TypeAlias = Any

# force_all_finite became ensure_all_finite in scikit-learn 1.6, which has both.
_FINITE_KEYWORD = min(name for name in inspect.signature(check_array).parameters if name.endswith("_all_finite"))


def read_markers(X: Any) -> tuple[Table, list[str]]:  # noqa: ANN401
    """A frame stays as it is, so that its text is read as a file's would be: "<0.5" is censored."""
    frame = as_pandas(X)
    if frame is not None and frame.size > 0:
        return frame, [label_of(name) for name in frame.columns.tolist()]
    if isinstance(X, np.ma.MaskedArray):
        X = np.where(X.mask, np.nan, X.data)
    if not (type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0):
        X = check_array(X, dtype=np.float64, input_name="X", **{_FINITE_KEYWORD: False})
    return X, [f"x{k}" for k in range(X.shape[1])]


def marker_columns(table: Table, names: list[str], places: Iterable[int], allow_gaps: bool) -> list[Column]:
    if isinstance(table, np.ndarray):
        columns: list[Column] = [(names[k], doubles(table[:, k])) for k in places]
    else:
        places = list(places)
        chosen = table if places == list(range(len(names))) else table.iloc[:, places]
        columns = [column_of(names[k], series) for k, (_, series) in zip(places, chosen.items(), strict=True)]
    for name, values, *labels in columns:
        if labels:
            has_gaps = bool((values < 0).any())
        elif np.isfinite(values).all():
            continue
        elif np.isinf(values).any():
            raise InputError(f"Input X contains infinity, in {name!r}.")
        else:
            has_gaps = True
        if has_gaps and not allow_gaps:
            raise InputError(f'Input X contains NaN, in {name!r}. Fit with missing="median" or missing="drop".')
    return columns


def read_classes(y: Any, rows: int, case: object) -> tuple[NDArray[Any], int, Numbers]:  # noqa: ANN401
    """The two labels in sorted order, the case's place among them, and 0 or 1 for each row."""
    if y is None:
        raise ValueError("PanelClassifier requires y to be passed, but the target y is None.")
    values = np.asarray(y)
    if values.ndim != 1:
        values = column_or_1d(values, warn=True)
    _check_length("y", len(values), rows)
    if values.dtype.kind not in "biu" and pd.isna(values).any():
        raise InputError("Input y contains NaN.")
    if values.dtype.kind == "f" and np.isinf(values).any():
        raise InputError("Input y contains infinity.")
    is_other = values != values[0]
    if not is_other.any():
        raise InputError("y has only one class. Both cases and controls are needed.")
    other = is_other.argmax()
    if (is_other != (values == values[other])).any():
        kind = type_of_target(values, input_name="y")
        unknown = "" if kind == "multiclass" else f"Unknown label type: {kind}. "
        raise InputError(f"{unknown}Only binary classification is supported. The type of the target is {kind}.")
    classes = np.sort(values[[0, other]])
    labels = [label_of(each) for each in classes]
    if case is None:
        place = 0 if evident_case(labels) == 0 else 1
    elif label_of(case) in labels:
        place = labels.index(label_of(case))
    else:
        raise InputError(f"y has the labels {labels[0]!r} and {labels[1]!r}. It has no {label_of(case)!r}.")
    return classes, place, (values == classes[place]).astype(np.float64)


def row_labels(name: str, values: ArrayLike, rows: int) -> Column:
    series = as_series(values)
    _check_length(name, len(series), rows)
    return column_of(name, series)


def unused_name(name: str, taken: list[str]) -> str:
    """The library matches names in any letter case."""
    folded = {each.strip().lower() for each in taken}
    while name in folded:
        name += "_"
    return name


def _check_length(name: str, length: int, rows: int) -> None:
    if length != rows:
        raise ValueError(f"X and {name} have inconsistent numbers of samples: {rows} and {length}")
