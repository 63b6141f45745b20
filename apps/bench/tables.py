"""The benchmark's tables, each drawn once into a temporary folder."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "build/bin"


@dataclass(frozen=True)
class Shape:
    rows: int
    # With none, it is a follow-up table of one marker.
    markers: int
    kind: str = "skewed"

    def __str__(self) -> str:
        return f"{self.rows:,} x {max(self.markers, 1):,}" + ("" if self.kind == "skewed" else f" {self.kind}")


@dataclass(frozen=True)
class Tables:
    folder: Path
    seed: int

    def path(self, shape: Shape) -> Path:
        arguments = [str(shape.rows), str(shape.markers), shape.kind, str(self.seed)]
        path = self.folder / f"{'_'.join(arguments)}.csv"
        if not path.exists():
            with path.open("wb") as file:
                subprocess.run([PROGRAMS / "rocsmith-draw", *arguments], stdout=file, check=True)
        return path

    def model(self, shape: Shape) -> Path:
        """Fitted to other subjects with the same markers."""
        other = self.path(Shape(1998, shape.markers, shape.kind))
        path = other.with_suffix(".json")
        if not path.exists():
            fit = ["fit", str(other), "--outcome", "status", "--objective", "logistic", "--output", str(path)]
            subprocess.run([PROGRAMS / "rocsmith", *fit], capture_output=True, check=True)
        return path
