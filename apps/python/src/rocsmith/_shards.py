"""A job's parts, spread over an executor."""

import time
from collections.abc import Callable
from typing import Any, Protocol

from ._core import InputError
from ._job import Job
from ._progress import Progress, shown

_POLL_SECONDS = 0.02


class Executor(Protocol):
    """Such as a pool from concurrent.futures, or a Dask client. Its futures need `done`, `result` and `cancel`."""

    def submit(self, task: Callable[[], str], /) -> Any: ...  # noqa: ANN401


class _Shard:
    """A task without arguments, since Dask would search them for its own keys and tasks."""

    def __init__(self, job: Job, part: str) -> None:
        self._job = job
        self._part = part

    def __call__(self) -> str:
        return self._job.run(False, shard=self._part).report().render("json")


def run_shards(job: Job, executor: Executor, count: int, progress: Progress) -> list[tuple[str, str]]:
    """Each part's name and JSON. After a failure or Ctrl-C, the parts that have not begun are cancelled."""
    if count < 1:
        raise InputError("shards must be 1 or more")
    parts = [f"{number}/{count}" for number in range(1, count + 1)]
    reports: dict[str, str] = {}
    waiting = {}
    try:
        for part in parts:
            waiting[part] = executor.submit(_Shard(job, part))
        # Dask's futures do not work with concurrent.futures.wait.
        with shown(progress) as watch:
            while waiting:
                time.sleep(_POLL_SECONDS)
                for part in [part for part, future in waiting.items() if future.done()]:
                    reports[part] = waiting.pop(part).result()
                if watch is not None:
                    watch("Shards", len(reports), count)
    finally:
        for future in waiting.values():
            future.cancel()
    return [(f"shard {part}", reports[part]) for part in parts]
