"""One call of the library."""

import functools
import operator
import os
from collections.abc import Mapping, Sequence

from . import _core
from ._frames import Source
from ._progress import Progress, shown
from ._settings import settings_of


@functools.cache
def info_of(command: str) -> "_core.CommandInfo":
    return _core.command_info(command)


@functools.cache
def options_of(command: str) -> "dict[str, _core.OptionInfo]":
    """By their names in Python."""
    options = info_of(command)["options"]
    return {name.replace("-", "_"): each for each in options for name in (each["name"], each["alias"]) if name}


@functools.cache
def _kinds_of(command: str) -> dict[str, str]:
    return {name: option["kind"] for name, option in options_of(command).items()}


class Job:
    """It pickles unless it has models, and so can be sent to another process."""

    def __init__(
        self,
        command: str,
        source: Source,
        options: Mapping[str, object],
        *,
        models: Sequence[tuple[str, _core.Model]] = (),
        threads: int | None = None,
        call: str = "",
    ) -> None:
        self.command = command
        self.source = source
        self.settings = settings_of(options, _kinds_of(command))
        self.models = models
        self.threads = 0 if threads is None else operator.index(threads)
        self.call = call

    def input_files(self) -> list[bytes]:
        named = [os.fsencode(str(value)) for name, value in self.settings if name in ("join", "catalog")]
        return [os.path.abspath(path) for path in (self.source, *named) if isinstance(path, bytes) and path]

    def run(
        self, progress: Progress, *, shard: str | None = None, merge: Sequence[tuple[str, str]] = ()
    ) -> _core.Result:
        settings = self.settings if shard is None else [*self.settings, ("shard", shard)]
        with shown(progress) as watch:
            return _core.run(self.command, settings, self.source, self.models, merge, self.call, self.threads, watch)
