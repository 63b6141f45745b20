"""The benchmark's tables, each drawn once into a temporary folder."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "build/bin"


@dataclass(frozen=True)
class Shape:
    rows: int
    markers: int
    kind: str = "normal"
    follow_up: bool = False

    def __str__(self) -> str:
        return f"{self.rows:,} x {self.markers:,}" + ("" if self.kind == "normal" else f" {self.kind}")


SHAPES = {
    "small": Shape(250, 15),
    "long": Shape(1_000_000, 15),
    "wide": Shape(200, 20_000),
    "ties": Shape(3000, 15, "ties"),
    "tails": Shape(3000, 15, "tails"),
    "rare": Shape(3000, 15, "rare"),
}


@dataclass(frozen=True)
class Tables:
    folder: Path
    seed: int

    def path(self, shape: Shape) -> Path:
        arguments = [str(shape.rows), "0" if shape.follow_up else str(shape.markers), shape.kind, str(self.seed)]
        path = self.folder / f"{'_'.join(arguments)}.csv"
        if not path.exists():
            with path.open("wb") as file:
                subprocess.run([PROGRAMS / "rocsmith-draw", *arguments], stdout=file, check=True)
        return path

    def model(self, shape: Shape) -> Path:
        """Fitted to other subjects with the same markers."""
        other = self.path(Shape(198, shape.markers, "normal" if shape.kind == "rare" else shape.kind))
        path = other.with_suffix(".json")
        if not path.exists():
            fit = ["fit", str(other), "--outcome", "status", "--objective", "logistic", "--output", str(path)]
            subprocess.run([PROGRAMS / "rocsmith", *fit], capture_output=True, check=True)
        return path
