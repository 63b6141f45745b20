"""Output files, which are written whole or not at all."""

import os
from collections.abc import Sequence

from . import _core
from ._settings import FilePath


def check_output(path: FilePath, inputs: Sequence[bytes]) -> None:
    _core.check_output_path(os.fsencode(path), inputs)


def write_output(path: FilePath, text: str, inputs: Sequence[bytes] = ()) -> None:
    check_output(path, inputs)
    _core.write_file(os.fsencode(path), text)
