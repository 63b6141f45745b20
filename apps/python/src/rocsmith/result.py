"""What an analysis found."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import pandas as pd

from . import _core
from ._core import InputError
from ._files import check_output, write_output
from ._frames import OutputColumns, frame_of
from ._job import Job, info_of
from ._progress import Progress, shown
from ._settings import FilePath
from .model import Model

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_T = TypeVar("_T")


class Result:
    """An analysis as frames, text, JSON, figures and an HTML report. Each form is made when it is first asked for.

    Pickling makes them all. The pickle holds the long tables, which can have a row for each subject.
    """

    def __init__(self, job: Job, native: _core.Result, progress: Progress) -> None:
        self.command = job.command
        self._inputs = job.input_files()
        self._threads = job.threads
        self._progress = progress
        self._native = native
        self._forms: dict[str, object] = {}

    @property
    def frame(self) -> pd.DataFrame:
        """The main table, as `--format csv` gives it."""
        return frame_of(self._columns())

    @property
    def text(self) -> str:
        """As `--format table` gives it."""
        return self._form("text", lambda: self._report.render("table"))

    @property
    def json(self) -> str:
        """As `--format json` gives it."""
        return self._form("json", lambda: self._report.render("json"))

    @property
    def notes(self) -> list[str]:
        return list(self._form("notes", lambda: self._native.notes()))

    @property
    def model(self) -> Model:
        model = self._model()
        if model is None:
            raise AttributeError("only the result of fit_panel, define_panel or recalibrate_panel has a model")
        return model

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes."""
        return list(info_of(self.command)["tables"])

    @property
    def figures(self) -> list[str]:
        """The names that `plot` takes."""
        return [chart["name"] for chart in self._charts()]

    def to_dict(self) -> dict[str, Any]:
        return dict(json.loads(self.json))

    def table(self, name: str) -> pd.DataFrame:
        """A long table, such as each held-out score or each point of the curves."""
        _check_name("table", name, self.tables)
        return frame_of(self._table(name))

    def plot(self, name: str | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Draw one of `figures` with matplotlib, by default the first, on `ax` or in a new figure."""
        from ._plot import draw

        charts = {chart["name"]: chart for chart in self._charts()}
        if not charts:
            raise InputError("this result has no figures")
        name = next(iter(charts)) if name is None else name
        _check_name("figure", name, list(charts))
        return draw(charts[name], ax)

    def save_json(self, path: FilePath) -> None:
        write_output(path, self.json, self._inputs)

    def save_report(self, path: FilePath) -> None:
        """Write the HTML report, as `--report` does: one file, with its figures."""
        check_output(path, self._inputs)
        write_output(path, self._page()[0])

    def save_figures(self, folder: FilePath) -> list[Path]:
        """Write each figure as NAME.svg, and return the paths."""
        paths = [Path(folder, f"{name}.svg") for name in self.figures]
        Path(folder).mkdir(parents=True, exist_ok=True)
        for path, drawing in zip(paths, self._page()[2], strict=True):
            write_output(path, drawing, self._inputs)
        return paths

    def __repr__(self) -> str:
        return "\n".join([self.text.rstrip("\n"), *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        return self._form("html", lambda: self._report.html())

    def __getstate__(self) -> dict[str, object]:
        # The library's result cannot be stored, so every form is made now. A refusal is kept in place of its form.
        makers: list[Callable[[], object]] = [self.__repr__, self._repr_html_, self.to_dict, self._columns]
        makers += [self._model, self._page, *(partial(self._table, name) for name in self.tables)]
        for make in makers:
            with suppress(InputError):
                make()
        return {"command": self.command, "_inputs": self._inputs, "_forms": self._forms}

    @cached_property
    def _report(self) -> _core.Report:
        return self._native.report()

    def _form(self, key: str, make: Callable[[], _T]) -> _T:
        if key not in self._forms:
            try:
                self._forms[key] = make()
            except InputError as refusal:
                self._forms[key] = InputError(*refusal.args)
        form = self._forms[key]
        if isinstance(form, InputError):
            raise InputError(*form.args)
        return cast(_T, form)

    def _columns(self) -> OutputColumns:
        return self._form("columns", lambda: self._report.columns())

    def _table(self, name: str) -> OutputColumns:
        return self._form(f"table {name}", lambda: self._native.table(name))

    def _model(self) -> Model | None:
        return self._form("model", lambda: None if (native := self._native.model()) is None else Model(native))

    def _charts(self) -> list[dict[str, Any]]:
        return list(json.loads(self._page()[1]))

    def _page(self) -> tuple[str, str, list[str]]:
        """The HTML, the charts as JSON, and each chart as SVG."""

        def make() -> tuple[str, str, list[str]]:
            if not info_of(self.command)["has_page"]:
                raise InputError(f"{self.command} has no figures and no HTML report")
            with shown(self._progress) as watch:
                return self._native.page(self._threads, watch)

        return self._form("page", make)


def _check_name(kind: str, name: str, names: list[str]) -> None:
    if name not in names:
        raise InputError(f"this result has no {kind} {name!r}. It has: {', '.join(names) or 'none'}.")
