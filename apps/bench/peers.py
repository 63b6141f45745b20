"""The peers that run in Python. Each prepares its work untimed, or raises ImportError if it is not installed."""

import ctypes
import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

Numbers = NDArray[np.float64]
# A fit returns the function that scores rows.
Work = Callable[[], Any]


def scoring(x: Numbers, y: Numbers) -> Work:
    fitted = LogisticRegression().fit(x[:200], y[:200])
    return lambda: fitted.decision_function(x)


def boosting(x: Numbers, y: Numbers) -> Work:
    from interpret.glassbox import ExplainableBoostingClassifier

    return lambda: ExplainableBoostingClassifier(interactions=0, outer_bags=4, n_jobs=1).fit(x, y).decision_function


def auc_opt(x: Numbers, y: Numbers) -> Work:
    if "AUC_OPT_LIBRARY" not in os.environ:
        raise ImportError("AUC_OPT_LIBRARY is not set")
    library = ctypes.CDLL(os.environ["AUC_OPT_LIBRARY"])

    def work() -> Callable[[Numbers], Numbers]:
        markers, labels = (np.ctypeslib.as_ctypes(each.flatten()) for each in (x, 2.0 * y - 1))
        weights, area = (ctypes.c_double * 2)(), ctypes.c_double()
        library.algo_opt_auc(markers, labels, len(y), 2, ctypes.c_double(2e-16), weights, ctypes.byref(area), 0)
        # Its own figure for the area is wrong if there are ties.
        return lambda rows: np.asarray(rows @ np.array(weights))

    return work


PEERS: dict[str, Callable[[Numbers, Numbers], Work]] = {
    "LogisticRegression": lambda x, y: lambda: LogisticRegression(C=1e12).fit(x, y).decision_function,
    "decision_function": scoring,
    "explainable boosting": boosting,
    "AUC-opt": auc_opt,
}
