"""Times tasks on one table in Python, each in a fork of its own: those of the package, and those of peers.py.

usage: worker.py DATA.csv < TASKS.json. It prints a list with a timing for each, or null for what is not installed.
"""

import contextlib
import json
import multiprocessing
import re
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from measure import figure_in, least_time

try:
    import pandas as pd
    from peers import PEERS, Study
except ImportError:
    print("null")
    sys.exit()

with contextlib.suppress(ImportError):
    import rocsmith

Task = dict[str, Any]
Answer = dict[str, object] | None
TABLE = pd.read_csv(sys.argv[1])


def call_of(task: Task) -> Callable[[], Any]:
    command, options = task["command"], task["options"]
    model = task["model"] and rocsmith.load_model(task["model"])
    analyses: dict[str, Callable[..., Any]] = {
        "inspect": rocsmith.inspect_data,
        "roc": rocsmith.marker_table,
        "fit": rocsmith.fit_panel,
        "compare": rocsmith.compare_panels,
        "screen": rocsmith.screen_panels,
        "repeated": rocsmith.repeated_auc,
        "prognosis": rocsmith.prognosis,
    }
    others: dict[str, Callable[[], Any]] = {
        "predict": lambda: model.predict(TABLE),
        "evaluate": lambda: rocsmith.evaluate_panel(model, TABLE, threads=1, **options),
        "export": lambda: model.export(**options),
        "plan": lambda: rocsmith.plan_repeated(**options),
    }
    return others.get(command, lambda: analyses[command](TABLE, threads=1, **options))


def peak_bytes() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def time_ours(task: Task) -> Answer:
    if "rocsmith" not in sys.modules:
        return None
    seconds, result = least_time(call_of(task))
    peak = peak_bytes()
    value = figure_in(result.to_dict(), task["figure"]) if task["figure"] else None
    return {"seconds": seconds, "value": value, "peak_bytes": peak}


def time_peer(task: Task) -> Answer:
    study = Study(TABLE, task["rows"], task["markers"])
    if (work := PEERS[task["peer"]](study)) is None:
        return None
    seconds, answer = least_time(work)
    scale = len(TABLE) * (len(TABLE.columns) - 1) / study.x.size
    return {
        "seconds": seconds * scale,
        "peak_bytes": peak_bytes(),
        "value": study.value_of(answer),
        "sampled": scale > 1,
    }


def in_fork(task: Task) -> Answer:
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(time_peer if "peer" in task else time_ours, task).result()


warnings.simplefilter("ignore")
print(json.dumps([in_fork(task) for task in json.load(sys.stdin)]))
