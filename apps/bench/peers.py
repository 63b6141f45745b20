"""The peers that run in Python. Each prepares its work untimed, or gives None if it is not installed."""

import ctypes
import os
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict

# It returns a fitted estimator, a list of weights, a figure, or something with no quality to judge.
Work = Callable[[], Any]


class Study:
    """The first rows and markers of a table."""

    def __init__(self, table: pd.DataFrame, rows: int, markers: int) -> None:
        self.whole = table.iloc[:, 1 : 1 + markers]
        self.status = table["status"].to_numpy()
        self.x = self.whole[:rows].to_numpy(float)
        self.y = self.status[:rows]

    def value_of(self, answer: Any) -> float | None:  # noqa: ANN401
        """Estimators and weights are judged on all the rows."""
        if isinstance(answer, list):
            return float(roc_auc_score(self.status, (self.whole.to_numpy() * answer).sum(axis=1)))
        if hasattr(answer, "decision_function"):
            return float(roc_auc_score(self.status, answer.decision_function(self.whole.to_numpy())))
        return answer if isinstance(answer, float) else None


def logistic(study: Study) -> LogisticRegression:
    """With more markers than rows there is no maximum without a penalty."""
    return LogisticRegression(penalty="l2" if study.x.shape[1] > len(study.y) else None)


def discriminant(study: Study) -> Work:
    solver = "svd" if study.x.shape[1] > len(study.y) else "lsqr"
    return lambda: LinearDiscriminantAnalysis(solver=solver).fit(study.x, study.y)


def cross_validated(study: Study) -> Work:
    def work() -> float:
        logistic(study).fit(study.x, study.y)
        scores = cross_val_predict(logistic(study), study.x, study.y, cv=10, method="decision_function")
        return float(roc_auc_score(study.y, scores))

    return work


def scoring(study: Study) -> Work:
    fitted = LogisticRegression().fit(study.whole[:200], study.y[:200])
    return lambda: fitted.decision_function(study.whole)


def auc_opt(study: Study) -> Work | None:
    if "AUC_OPT_LIBRARY" not in os.environ:
        return None
    library = ctypes.CDLL(os.environ["AUC_OPT_LIBRARY"])

    def work() -> list[float]:
        markers, labels = (np.ctypeslib.as_ctypes(each.flatten()) for each in (study.x, 2.0 * study.y - 1))
        weights, area = (ctypes.c_double * 2)(), ctypes.c_double()
        library.algo_opt_auc(markers, labels, len(study.y), 2, ctypes.c_double(2e-16), weights, ctypes.byref(area), 0)
        # Its own figure for the area is wrong if there are ties.
        return list(weights)

    return work


PEERS: dict[str, Callable[[Study], Work | None]] = {
    "LogisticRegression": lambda study: lambda: logistic(study).fit(study.x, study.y),
    "LogisticRegressionCV": lambda study: lambda: LogisticRegressionCV(scoring="neg_log_loss").fit(study.x, study.y),
    "LogisticRegression, 10 folds": cross_validated,
    "LinearDiscriminantAnalysis": discriminant,
    "decision_function": scoring,
    "roc_auc_score": lambda study: lambda: float(roc_auc_score(study.y, study.x[:, 0])),
    "AUC-opt": auc_opt,
}
