"""Tied, zero-heavy and signed data through every command. .ci/valgrind runs the first few tables again."""

import os
import random

from support import FaultTest

TABLES = int(os.environ.get("ROCSMITH_TABLES", "12"))


def laboratory_table(seed):
    """Rounding writes both 0.0 and -0.0. A subject's visits end at progression."""
    rng = random.Random(seed)
    draws = [
        lambda y: round(rng.gauss(0.2 * y, 0.3), 0),
        lambda y: round(rng.gauss(0.03 * y, 0.05), 1),
        lambda y: rng.choice([0.0, -0.0]) if rng.random() < 0.85 else round(rng.lognormvariate(y, 1), 1),
        lambda y: rng.choice([-1.0, -0.0, 0.0, 0.0, 1.0 + y]),
    ]
    markers = [draws[(seed + j) % len(draws)] for j in range(3)]
    rows = []
    for subject in range(rng.choice([30, 150, 230])):
        for visit in range(2):
            y = int(visit == 1 and subject % 3 == 0)
            rows.append([subject, visit, y, 1 + subject % 7, int(subject % 3 == 0), *(draw(y) for draw in markers)])
    return [["id", "visit", "status", "time", "died", "a", "b", "c"], *rows]


class Ties(FaultTest):
    def results_for(self, rows):
        study = [self.write("study.csv", rows), "--outcome", "status", "--independent"]
        visits = ["study.csv", "--subject", "id", "--visit", "visit", "--markers", "a"]
        commands = [
            ["inspect", *study],
            ["roc", *study, "--lower", "b", "--bootstrap", 20, "--report", "page.html"],
            ["compare", *study, "--methods", "best-marker,logistic,tpf,smooth-auc", "--folds", 3, "--markers", "a,b"],
            ["screen", *study, "--folds", 3],
            ["fit", *study, "--fpf", 0.2, "--prevalence", 0.1, "--output", "model.json"],
            ["fit", *study, "--objective", "lda", "--output", "model.json"],
            ["predict", "model.json", "study.csv"],
            ["evaluate", "model.json", *study, "--against", "c", "--against-lower", "--against-cutoff", 0],
            ["repeated", *visits, "--outcome", "status", "--lower", "a"],
            ["prognosis", *visits, "--time", "time", "--event", "died", "--cutoff", 0],
        ]
        # A marker may happen to be constant, which is refused in good order.
        return [self.run_program(*command, "--format", "json", status=(0, 2)) for command in commands]

    def test_the_sign_of_a_zero_changes_nothing(self):
        for seed in range(TABLES):
            with self.subTest(seed=seed):
                header, *rows = laboratory_table(seed)
                signed = self.results_for([header, *rows])
                unsigned = self.results_for([header, *([cell + 0 for cell in row] for row in rows)])
                self.assertGreaterEqual(sum(done.returncode == 0 for done in signed), 9)
                for first, second in zip(signed, unsigned, strict=True):
                    self.assertEqual(first.stdout, second.stdout, first.args)

    def test_a_table_that_made_the_sort_overrun(self):
        compare = ["compare", "negative_zero.csv", "--outcome", "status", "--methods", "best-marker,logistic"]
        signed = self.json(*compare)
        rows = self.read("negative_zero.csv")
        self.write("negative_zero.csv", [["0" if cell == "-0.0" else cell for cell in row] for row in rows])
        self.assertEqual(signed, self.json(*compare))
