"""Times one peer, and prints: seconds, the answer's quality. Exits 3 if the peer is not installed.

usage: peers.py AUC-opt DATA.csv   with AUC_OPT_LIBRARY naming a shared library that has its algo_opt_auc
       peers.py scikit-learn ROWSx1
"""

import csv
import ctypes
import os
import sys
import time
from pathlib import Path

NOT_INSTALLED = 3


def auc_opt(path: str) -> tuple[float, float]:
    if "AUC_OPT_LIBRARY" not in os.environ:
        sys.exit(NOT_INSTALLED)
    rows = [[float(cell) for cell in row] for row in list(csv.reader(Path(path).read_text().splitlines()))[1:]]
    markers = (ctypes.c_double * (2 * len(rows)))(*(value for row in rows for value in row[1:]))
    labels = (ctypes.c_double * len(rows))(*(2 * row[0] - 1 for row in rows))
    weights, area = (ctypes.c_double * 2)(), ctypes.c_double()
    library = ctypes.CDLL(os.environ["AUC_OPT_LIBRARY"])
    start = time.perf_counter()
    library.algo_opt_auc(markers, labels, len(rows), 2, ctypes.c_double(2e-16), weights, ctypes.byref(area), 0)
    return time.perf_counter() - start, area.value


def scikit_learn(shape: str) -> tuple[float, float]:
    try:
        import numpy
        from sklearn.metrics import roc_auc_score
    except ImportError:
        sys.exit(NOT_INSTALLED)
    rows = int(shape.split("x")[0])
    is_case = numpy.arange(rows) < rows // 2
    scores = numpy.random.default_rng(1).normal(size=rows) + 1.2 * is_case
    start = time.perf_counter()
    area = float(roc_auc_score(is_case, scores))
    return time.perf_counter() - start, area


if __name__ == "__main__":
    print(*{"AUC-opt": auc_opt, "scikit-learn": scikit_learn}[sys.argv[1]](sys.argv[2]))
