"""A fitted formula."""

import json
import os
from collections.abc import Callable
from typing import Any

import pandas as pd

from . import _core
from ._files import write_output
from ._frames import Data, OutputColumns, Source, frame_of, source_of
from ._job import Job
from ._notes import warn_of
from ._settings import FilePath


class Model:
    """A panel's formula and threshold. It, its file and its pickle hold no subject's rows."""

    def __init__(self, native: _core.Model) -> None:
        self._native = native

    @classmethod
    def from_json(cls, text: str) -> "Model":
        return cls(_core.parse_model(text))

    @property
    def json(self) -> str:
        """The model file's text."""
        return self._native.json()

    @property
    def markers(self) -> list[str]:
        """Only those that it uses."""
        return [name for name, _ in self._native.terms()]

    @property
    def coefficients(self) -> "pd.Series[float]":
        """Per unit of each marker, after its `limits` and any log. NaN for one of the `curves`."""
        return pd.Series(dict(self._native.terms()), name="coefficient", dtype=float)

    @property
    def limits(self) -> dict[str, tuple[float, float]]:
        """For the markers whose extreme values are held at limits, in their own units."""
        terms = self.to_dict()["markers"]
        return {term["name"]: (term["clip"][0], term["clip"][1]) for term in terms if "clip" in term}

    @property
    def curves(self) -> dict[str, pd.DataFrame]:
        """Each `knot`, and the `height` that it adds to the score. Between them a curve is straight on its `scale`."""
        curves = {term["name"]: term["curve"] for term in self.to_dict()["markers"] if "curve" in term}
        return {
            name: pd.DataFrame({"knot": curve["knots"], "height": curve["heights"], "scale": curve["scale"]})
            for name, curve in curves.items()
        }

    @property
    def intercept(self) -> float:
        return self._native.intercept

    @property
    def threshold(self) -> float:
        """A score above it is called a case."""
        return self._native.threshold

    def to_dict(self) -> dict[str, Any]:
        return dict(json.loads(self.json))

    def predict(self, data: Data, **options: object) -> pd.DataFrame:
        """Each row's `score`, its `call` (1 for a case), its `risk` if the model has a prevalence, and its `flag`.

        The flag is empty for an ordinary row, and says why one gets NaN. The result has a frame's index, or a file's
        `row` numbers. The options are those of `rocsmith predict`, such as `id` and `sheet`.
        """
        frame = frame_of(self._predictions(source_of(data), options))
        if isinstance(data, pd.DataFrame):
            return frame.drop(columns="row").set_axis(data.index[frame["row"].to_numpy() - 1])
        return frame if isinstance(data, str | os.PathLike) else frame.drop(columns="row")

    def export(self, to: str, *, table: str | None = None, digits: int | None = None) -> str:
        """The whole rule as "csv", "r", "python", "sql" or "excel", for use without rocsmith."""
        text, notes = self._native.export(to, table, digits)
        warn_of(notes)
        return text

    def save(self, path: FilePath) -> None:
        """Write the file that the command line and R read too."""
        write_output(path, self.json)

    def _predictions(self, source: Source, options: dict[str, object]) -> OutputColumns:
        result = Job("predict", source, options, models=[("the model", self._native)], threads=1).run(False)
        warn_of(result.notes())
        return result.table("predictions")

    def __reduce__(self) -> tuple[Callable[[str], "Model"], tuple[str]]:
        return Model.from_json, (self.json,)

    def __repr__(self) -> str:
        file = self.to_dict()
        terms = [f"{self.intercept:+.6g}"] if self.intercept else []
        for term in file["markers"]:
            value = "clip({}, {:.6g}, {:.6g})".format(term["name"], *term["clip"]) if "clip" in term else term["name"]
            value = value if term["transform"] == "none" else f"{term['transform']}({value})"
            terms.append(f"+{value}" if "curve" in term else f"{term['coefficient']:+.6g} * {value}")
        threshold = f"{self.threshold:.6g}"
        if file.get("threshold_varies"):
            threshold = file["options"]["threshold"]
            terms.pop()
        return f"<rocsmith.Model {file['method']}: a case if {' '.join(terms) or 0} > {threshold}>"


def load_model(path: FilePath) -> Model:
    """Read a model file from the command line, R or `Model.save`."""
    return Model(_core.load_model(os.fsencode(path)))
