"""A study with every kind of name and cell that an output has to carry through."""

import math
import random

NAMES = ["<b>x</b>", "=1+1", "a\"b'c", "IL-6 (pg/mL)", "β2M", "word", "back\\slash `$x$` {0}; --"]
TEXT_MARKER = 'smoker\'s "status"'
LEVELS = ["it's <no>", 'yes "often"']
CODES = ["--na=-999,skipped", "--below-limit=ND,-1", "--above-limit=high"]

# New cells that `predict` scores, flags or refuses. Every export must do likewise.
AWKWARD_CELLS = [
    *["1.5", " 2.5 ", "+3", "1e0", ".5", "5.", "1.5E+01", "0", "-0.0", "1e-09", "9999", "1e12"],
    *["<0.6", "< 0.6", "<=0.6", "≤0.6", "≤ 0.6", "<0", "<-1.5", ">50", ">= 50", "≥50", ">1e9"],
    *["<LOD", "< LOD", "< lloq", "BLQ", "OOR <", "Not Detected", "Undetermined", "OOR >", "> ULOQ"],
    *["", "NA", "n/a", "-", "not done", "-0.5", "−0.5", "-1", "-9", "-99", "-999", "-9999"],
    *["1e", "1e+", "--5", "+-5", "<<3", "=>3", "1e999", "Inf", "e5", "1.2.3", "10-20", "<high", "<", "true", "QNS"],
]


def marker_list(names):
    return ",".join(name.replace(",", "\\,") for name in names)


def awkward_rows(subjects=160, gaps=True, seed=3):
    """Skewed markers and one of text; with gaps, also missing, censored and coded cells."""
    rng = random.Random(seed)
    odd = [
        "",
        "NA",
        "n/a",
        "-999",
        "Skipped",
        "<0.4",
        "< 0.25",
        "<=0.3",
        ">40",
        "<LOD",
        "bdl",
        "nd",
        "-1",
        "0",
        "2.5e-1",
        "< LOD",
        "≤0.3",
        "≥ 45",
        "OOR >",
        ">ULOQ",
        "high",
    ]
    rows = [["sample", "status", *NAMES, TEXT_MARKER]]
    for i in range(subjects):
        status = int(i % 5 < 2)
        cells = [repr(math.exp(rng.gauss(status * (0.9 - 0.25 * j), 1))) for j in range(len(NAMES))]
        level = LEVELS[rng.random() < 0.3 + 0.3 * status]
        if gaps and i % 2:
            cells[i // 2 % len(NAMES)] = odd[i // 2 % len(odd)]
        if gaps and i % 40 == 0:
            level = ""
        rows.append([f"PATIENT{i:04}", status, *cells, level])
    return rows
