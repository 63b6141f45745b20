"""Races every job through the command line, R and Python against its fastest peer."""

import math
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from jobs import Job
from markdown import against, duration, megabytes, print_table, value
from measure import Timing, in_worker, on_command_line, our_task, peer_task, start_and_read
from tables import SHAPES, Shape, Tables

GOAL = 2
INTERFACES = ("cli", "r", "python")
# Past this, what an interface adds is lost in the library's own time.
SLOW_SECONDS = 2


@dataclass
class Race:
    job: Job
    shape: Shape
    ours: dict[str, Timing] = field(default_factory=dict)
    peers: dict[str, Timing] = field(default_factory=dict)
    # The seconds before a peer's script has the table in memory.
    reading: float = 0

    def fastest_peer(self) -> tuple[str, Timing] | None:
        return min(self.peers.items(), key=lambda peer: peer[1].seconds) if self.peers else None

    def ratios(self) -> dict[str, float]:
        if (peer := self.fastest_peer()) is None:
            return {}
        return {
            interface: (peer[1].seconds + (self.reading if interface == "cli" else 0)) / timing.seconds
            for interface, timing in self.ours.items()
        }

    def cells(self) -> list[str]:
        name, peer = self.fastest_peer() or ("missing or failed" if self.job.peers else "none", None)
        ratios = self.ratios()
        return [
            self.job.title,
            str(self.shape),
            *(against(ratios[interface], GOAL) if interface in ratios else "" for interface in INTERFACES),
            *(duration(self.ours.get(interface)) for interface in INTERFACES),
            name,
            duration(peer),
            " / ".join(megabytes(timing) for timing in (*map(self.ours.get, INTERFACES), peer)),
            value(self.ours["cli"]),
            value(peer),
        ]


def check_same_answer(race: Race, interface: str) -> None:
    expected, actual = race.ours["cli"].value, race.ours[interface].value
    # The readers of R and pandas can differ in a last bit, which can lead a search elsewhere.
    if expected is not None and (actual is None or not math.isclose(actual, expected, abs_tol=0.02)):
        raise SystemExit(f"{race.job.title}, {race.shape}: {interface} gave {actual}, the command line {expected}")


def run_races(races: Sequence[Race], tables: Tables, full: bool) -> None:
    """All are on one table."""
    shape = races[0].shape
    data = tables.path(shape)
    models = [tables.model(shape) if race.job.command in ("predict", "evaluate", "export") else None for race in races]
    for race, model in zip(races, models, strict=True):
        race.ours["cli"] = on_command_line(race.job, data, model)
    for language in INTERFACES[1:]:
        places, tasks = [], []
        for race, model in zip(races, models, strict=True):
            if full or race.ours["cli"].seconds < SLOW_SECONDS:
                places.append((race.ours, language))
                tasks.append(our_task(race.job, model))
            for peer in (peer for peer in race.job.peers_for(shape) if peer.language == language):
                places.append((race.peers, peer.name))
                tasks.append(peer_task(peer, race.job.measure, model))
        timings = in_worker(language, data, tasks)
        for (place, name), timing in zip(places, timings, strict=True):
            if timing is not None:
                place[name] = timing
        reading = start_and_read(data) if language == "r" and any(timings) else 0
        for race in races:
            race.reading += reading
            if language in race.ours:
                check_same_answer(race, language)


def survey(jobs: Sequence[Job], names: Sequence[str], tables: Tables, full: bool) -> dict[str, Timing]:
    """Returns the command line's times on the long table."""
    by_shape: dict[Shape, list[Race]] = defaultdict(list)
    for name in names:
        for job in jobs:
            reads_data = job.command not in ("export", "plan")
            if (shape := job.shape_for(SHAPES[name])) and (reads_data or name == "small"):
                by_shape[shape].append(Race(job, shape))
    for shape, races in by_shape.items():
        print(f"{shape}: {', '.join(race.job.title for race in races)}", file=sys.stderr)
        run_races(races, tables, full)
    ranked = sorted(
        (race for races in by_shape.values() for race in races),
        key=lambda race: min(race.ratios().values(), default=math.inf),
    )
    ratios = ["Ratio: command line", "R", "Python"]
    times = ["Time: command line", "R", "Python", "Fastest peer", "Its time"]
    headings = ["Job", "Table", *ratios, *times, "MB", "Our value", "Its value"]
    print_table("Every job, worst ratio first", headings, (race.cells() for race in ranked))
    return {race.job.title: race.ours["cli"] for race in ranked if race.shape == race.job.shape_for(SHAPES["long"])}
