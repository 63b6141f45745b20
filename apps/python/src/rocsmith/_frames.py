"""Data frames to the library's columns, and back."""

import os
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._settings import LARGEST_EXACT, FilePath, label_of

Data: TypeAlias = pd.DataFrame | FilePath
Numbers: TypeAlias = NDArray[np.float64]
# A name, and then numbers; or codes, their labels, and whether those are in order.
Column: TypeAlias = tuple[str, Numbers] | tuple[str, NDArray[np.int32], list[str], bool]
# A path, or columns.
Source: TypeAlias = bytes | list[Column]
OutputColumns: TypeAlias = list[tuple[str, Numbers, list[str]]]


def source_of(data: Data) -> Source:
    if isinstance(data, str | os.PathLike):
        return os.fsencode(data)
    frame = as_pandas(data)
    if frame is None:
        raise TypeError(f"the data must be a pandas or polars DataFrame, or a file's path, not {type(data).__name__}")
    return columns_of(frame)


def as_pandas(data: Any) -> pd.DataFrame | None:  # noqa: ANN401
    """Another library's frame, such as polars', is taken a column at a time: to_pandas would need pyarrow."""
    if isinstance(data, pd.DataFrame):
        return data
    if not (hasattr(data, "columns") and hasattr(data, "to_numpy")):
        return None
    return pd.DataFrame({name: as_series(data[name]) for name in data.columns})


def as_series(values: Any) -> "pd.Series[Any]":  # noqa: ANN401
    if isinstance(values, pd.Series) or not hasattr(values, "to_numpy"):
        return pd.Series(values)
    # The categories of a polars Enum are in an order that its author chose.
    if type(getattr(values, "dtype", None)).__name__ == "Enum":
        return pd.Series(pd.Categorical(values.to_list(), values.dtype.categories.to_list(), ordered=True))
    return pd.Series(values.to_numpy())


def columns_of(frame: pd.DataFrame) -> list[Column]:
    return [column_of(label_of(name), series) for name, series in frame.items()]


def column_of(name: str, values: "pd.Series[Any]") -> Column:
    # Booleans with a gap among them are held as objects.
    if values.dtype == object and pd.api.types.infer_dtype(values) == "boolean":
        values = values.astype("boolean")
    kind = values.dtype.kind
    if kind in "biuf":
        is_plain = isinstance(values.dtype, np.dtype)
        array = values.values if is_plain else values.to_numpy(np.float64, na_value=np.nan)
        numbers = doubles(array)
        # Long identifiers would be rounded into each other.
        if kind in "bf" or not (np.abs(numbers) >= LARGEST_EXACT).any():
            return name, numbers
    ordered = bool(getattr(values.dtype, "ordered", False))
    codes, levels = (values.cat.codes, values.cat.categories) if ordered else pd.factorize(np.asarray(values, object))
    return name, np.array(codes, dtype=np.int32), [label_of(level) for level in levels], ordered


def doubles(array: NDArray[Any]) -> Numbers:
    """Contiguous and aligned, and a copy only if it has to be."""
    numbers = np.ascontiguousarray(array, dtype=np.float64)
    return numbers if numbers.flags.aligned else numbers.copy()


def frame_of(columns: OutputColumns) -> pd.DataFrame:
    frame = pd.DataFrame({k: _cells(*column) for k, column in enumerate(columns)})
    frame.columns = pd.Index([name for name, _, _ in columns])
    return frame


def _cells(name: str, numbers: Numbers, labels: list[str]) -> NDArray[Any]:
    if not labels:
        is_index = name in ("row", "repeat", "fold", "rank") and not np.isnan(numbers).any()
        return numbers.astype(np.int64) if is_index else numbers
    return np.array([*labels, None], dtype=object)[np.where(np.isnan(numbers), len(labels), numbers).astype(np.intp)]
