"""Times one job of the Python package, or of peers.py. It prints the timing, or null for what is not installed.

usage: worker.py DATA.csv TASK_JSON
"""

import json
import sys
import warnings
from functools import partial
from typing import Any

from measure import figure_in, least_time

FUNCTIONS = {"roc": "marker_table", "fit": "fit_panel", "compare": "compare_panels", "screen": "screen_panels"}
FUNCTIONS |= {"evaluate": "evaluate_panel", "repeated": "repeated_auc", "prognosis": "prognosis"}


def time_task(path: str, task: dict[str, Any]) -> dict[str, object]:
    import pandas as pd
    from peers import PEERS
    from sklearn.metrics import roc_auc_score

    table = pd.read_csv(path)
    if peer := task["peer"]:
        x, y = table.iloc[:, 1:].to_numpy(float), table["status"].to_numpy(float)
        part = x[: peer["most_rows"], : peer["most_markers"]]
        seconds, answer = least_time(PEERS[peer["name"]](part, y[: len(part)]))
        value = roc_auc_score(y, answer(x[:, : part.shape[1]])) if callable(answer) else None
        return {"seconds": seconds * x.size / part.size, "value": value, "sampled": part.size < x.size}

    import rocsmith

    models = [rocsmith.load_model(task["model"])] if task["model"] else []
    if task["command"] == "predict":
        return {"seconds": least_time(partial(models[0].predict, table))[0]}
    function = getattr(rocsmith, FUNCTIONS[task["command"]])
    seconds, result = least_time(partial(function, *models, table, threads=1, **task["options"]))
    return {"seconds": seconds, "value": figure_in(result.to_dict(), task["figure"])}


warnings.simplefilter("ignore")
try:
    print(json.dumps(time_task(sys.argv[1], json.loads(sys.argv[2]))))
except ImportError:
    print("null")
