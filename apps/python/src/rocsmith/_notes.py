"""The library's notes, as warnings."""

import inspect
import warnings
from collections.abc import Iterable

from . import _core


class Note(UserWarning):
    """What the command line writes to standard error: a column left out, say, or a search that did not converge."""


def warn_of(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(_core.with_argument_names(note), Note, stacklevel=_depth_of_caller())


def _depth_of_caller() -> int:
    depth, frame = 0, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        depth, frame = depth + 1, frame.f_back
    return depth
