"""Keyword arguments as the library's settings."""

import os
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from numbers import Integral
from typing import Any, SupportsFloat, TypeAlias

import numpy as np

from ._core import InputError

FilePath: TypeAlias = str | os.PathLike[str]
Label: TypeAlias = FilePath | SupportsFloat
Setting: TypeAlias = bool | str | list[str]

# Each takes items such as "NAME=A,B", which a dict can give.
NAMED_OPTIONS = ("set", "levels", "cutoff", "title", "x_label", "y_label", "label")

# A double holds every whole number up to here.
LARGEST_EXACT = 2**53


def label_of(value: object) -> str:
    """The text by which the library knows a column's name or a cell. True, 1 and 1.0 are all "1"."""
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Integral | np.bool_):
        return str(int(value))
    if isinstance(value, float | np.floating):
        number = float(value)
        return str(int(number)) if number.is_integer() and abs(number) <= LARGEST_EXACT else repr(number)
    return str(value)


def settings_of(options: Mapping[str, object], kinds: Mapping[str, str]) -> list[tuple[str, Setting]]:
    """None leaves an option unset. The library checks the names and the values, so its messages are the only ones."""
    return [(name, _setting(name, value, kinds.get(name))) for name, value in options.items() if value is not None]


def _item(name: object, value: object) -> str:
    parts = value if isinstance(value, list | tuple) else [value]
    return f"{label_of(name)}={','.join(map(label_of, parts))}"


def _setting(name: str, value: Any, kind: str | None) -> Setting:  # noqa: ANN401
    if isinstance(value, Mapping) and name in NAMED_OPTIONS:
        return [_item(*item) for item in value.items()]
    if isinstance(value, AbstractSet | Mapping):
        raise TypeError(f"{name} takes a list, not a {type(value).__name__}: the order can change a result")
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable) and not isinstance(value, bytes) and getattr(value, "ndim", 1) > 0:
        items = [label_of(item) for item in value]
        if not items:
            raise InputError(f"{name} is an empty list. Name at least one, or leave it out.")
        return items
    # True is the label 1, but must not pass for the number.
    if isinstance(value, bool | np.bool_) and kind not in ("text", "texts"):
        return bool(value)
    return label_of(value)
