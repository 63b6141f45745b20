"""From an analysis's arguments to its Result."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from ._core import InputError
from ._frames import Data, source_of
from ._job import Job
from ._notes import warn_of
from ._progress import Progress
from ._settings import FilePath
from ._shards import Executor, run_shards
from .model import Model, load_model
from .result import Result

ModelSource: TypeAlias = Model | FilePath
Models: TypeAlias = ModelSource | Iterable[ModelSource] | Mapping[str, ModelSource] | None
Parts: TypeAlias = Iterable[Result | FilePath] | None


def analyse(
    function: str,
    command: str,
    data: Data | None,
    options: Mapping[str, object],
    threads: int | None,
    progress: Progress,
    *,
    models: Models = None,
    executor: Executor | None = None,
    shards: int | None = None,
    merge: Parts = None,
) -> Result:
    named = _named_models(models)
    arguments = [name for name, _ in named[:1] if command in ("evaluate", "recalibrate")] + ["data"] * (
        data is not None
    )
    arguments += [f"{name}={_shown(value)}" for name, value in options.items() if value is not None]
    job = Job(
        command,
        b"" if data is None else source_of(data),
        options,
        models=[(name, model._native) for name, model in named],
        threads=threads,
        call=f"rocsmith.{function}({', '.join(arguments)})",
    )
    if (executor is None) != (shards is None):
        raise InputError("executor and shards go together: give both or neither")
    if sum(each is not None for each in (executor, merge, options.get("shard"))) > 1:
        raise InputError("give only one of executor, shard and merge")
    parts = []
    if executor is not None and shards is not None:
        parts = run_shards(job, executor, shards, progress)
    elif merge is not None:
        if isinstance(merge, str):
            raise TypeError("merge takes a list of results or files")
        parts = [_named_part(number, part) for number, part in enumerate(merge, 1)]
        if not parts:
            raise InputError("merge is an empty list")
    result = Result(job, job.run(progress, merge=parts), progress)
    warn_of(result.notes)
    return result


def _shown(value: object) -> str:
    # An array's own text leaves out the middle.
    return repr(value.tolist() if hasattr(value, "tolist") else value)


def _named_models(models: Models) -> list[tuple[str, Model]]:
    if models is None:
        return []
    if isinstance(models, Mapping):
        return [(name, _model_from(model)) for name, model in models.items()]
    if isinstance(models, str) or not isinstance(models, Iterable):
        return [("model" if isinstance(models, Model) else str(models), _model_from(models))]
    return [
        (f"model {k}" if isinstance(each, Model) else str(each), _model_from(each)) for k, each in enumerate(models, 1)
    ]


def _model_from(source: ModelSource) -> Model:
    if isinstance(source, Model):
        return source
    if isinstance(source, str | os.PathLike):
        return load_model(source)
    raise TypeError(
        f"a model is a result's .model, an estimator's .model_ or a file's path, not {type(source).__name__}"
    )


def _named_part(number: int, part: Result | FilePath) -> tuple[str, str]:
    if isinstance(part, Result):
        return f"part {number}", part.json
    return str(part), Path(part).read_text(encoding="utf-8")
