"""A progress bar on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Callback: TypeAlias = Callable[[str, int, int], object]
Progress: TypeAlias = bool | Callback | None

_QUIET_SECONDS = 0.4
_WIDTH = 30


class _Bar:
    def __init__(self, delay: float) -> None:
        self._start = time.monotonic() + delay
        self._line = ""

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() >= self._start:
            self._draw(f"{stage} [{'#' * (_WIDTH * done // total):.<{_WIDTH}}] {100 * done // total}%")

    def clear(self) -> None:
        if self._line:
            self._draw("", end="\r")

    def _draw(self, line: str, end: str = "") -> None:
        # Spaces rub out the last line, since notebooks do not know the terminal's code for that.
        if line != self._line:
            print("\r" + line.ljust(len(self._line)), end=end, file=sys.stderr, flush=True)
        self._line = line


def _has_audience() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel"))


@contextmanager
def shown(progress: Progress) -> Iterator[Callback | None]:
    if callable(progress):
        yield progress
    elif progress or (progress is None and _has_audience()):
        bar = _Bar(delay=0 if progress else _QUIET_SECONDS)
        try:
            yield bar
        finally:
            bar.clear()
    else:
        yield None
