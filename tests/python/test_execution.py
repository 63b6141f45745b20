"""Ctrl-C, progress, threads and fork."""

import contextlib
import io
import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import PackageTest, study

import rocsmith

# Far more work than PATIENCE allows, so a test of it ends only if the run is stopped.
ENDLESS = {"outcome": "status", "methods": ["smooth-auc"], "permutations": 1_000_000, "threads": 1}
ENDLESS_FIT = {"outcome": "status", "bootstrap": 100_000, "threads": 1}
# Only so that a hang fails the test.
PATIENCE = 300

INTERRUPTED = f"""
import signal, rocsmith, support
signal.signal(signal.SIGINT, signal.default_int_handler)
# A callback written in C, which cannot notice the signal itself.
try:
    rocsmith.compare_panels(support.study(), progress=print, **{ENDLESS})
except KeyboardInterrupt:
    print("then", rocsmith.fit_panel(support.study(), outcome="status").command)
"""

# A fit of few cells runs on the caller's thread. The timer can fire only if it has released the GIL.
INTERRUPTED_FIT = f"""
import os, signal, threading, rocsmith, support
signal.signal(signal.SIGINT, signal.default_int_handler)
frame = support.study(rows=2000)
try:
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    rocsmith.fit_panel(frame, **{ENDLESS_FIT})
except KeyboardInterrupt:
    print("then", rocsmith.fit_panel(frame, outcome="status").command)
"""


def comparison(seed):
    return rocsmith.compare_panels(study(), outcome="status", methods=["lda", "smooth-auc"], repeats=1, seed=seed).json


def estimator(seed):
    frame = study(seed=seed)
    return rocsmith.PanelClassifier().fit(frame.iloc[:, :3], frame["status"])


class Enough(Exception):
    pass


class Execution(PackageTest):
    def test_ctrl_c_raises_and_the_session_goes_on(self):
        command = [sys.executable, "-Bu", "-c", INTERRUPTED]
        with subprocess.Popen(command, cwd=Path(__file__).parent, stdout=subprocess.PIPE, text=True) as child:
            try:
                child.stdout.readline()
                child.send_signal(signal.SIGINT)
                output = child.communicate(timeout=PATIENCE)[0]
            finally:
                child.kill()
        self.assertEqual((child.returncode, output.splitlines()[-1]), (0, "then fit"))

    def test_ctrl_c_stops_a_small_fit(self):
        command = [sys.executable, "-B", "-c", INTERRUPTED_FIT]
        self.assertEqual(subprocess.check_output(command, cwd=Path(__file__).parent, timeout=PATIENCE), b"then fit\n")

    def test_a_small_fit_that_lasts_shows_progress(self):
        def stop(*_):
            raise Enough

        self.assertRaises(Enough, rocsmith.fit_panel, study(rows=2000), progress=stop, **ENDLESS_FIT)

    def test_a_callback_hears_of_progress_on_the_caller_s_thread_and_can_stop_it(self):
        def stop(stage, done, total):
            raise Enough(stage, done, total, threading.current_thread())

        with self.assertRaises(Enough) as raised:
            rocsmith.compare_panels(study(), progress=stop, **ENDLESS)
        stage, done, total, thread = raised.exception.args
        self.assertTrue(stage and 0 <= done <= total)
        self.assertIs(thread, threading.current_thread())

    def test_a_terminal_gets_a_bar_which_is_rubbed_out(self):
        class Terminal(io.StringIO):
            def isatty(self):
                return True

            def flush(self):
                if self.getvalue().count("%") > 1 and not self.getvalue().endswith("\r"):
                    raise Enough

        with contextlib.redirect_stderr(Terminal()) as terminal, self.assertRaises(Enough):
            rocsmith.compare_panels(study(), **{**ENDLESS, "permutations": 20_000})
        self.assertRegex(terminal.getvalue(), r"^\r.+ \[[#.]{30}\] \d+%(\r.+)*\r +\r$")

    def test_other_threads_run_meanwhile(self):
        # With switching off, only a released GIL lets this thread run before the end.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(PATIENCE)
        heard = [0]
        under_way, finish = threading.Event(), threading.Event()

        def watch(*_):
            heard[0] += 1
            under_way.set()
            if finish.is_set() or heard[0] > 100:
                raise Enough(finish.is_set())

        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(rocsmith.compare_panels, study(), progress=watch, **ENDLESS)
            under_way.wait(PATIENCE)
            finish.set()
        self.assertEqual(future.exception().args, (True,))

    def test_threads_give_the_results_of_one(self):
        with ThreadPoolExecutor(3) as pool:
            self.assertEqual(list(pool.map(comparison, range(3))), [comparison(seed) for seed in range(3)])

    def test_fits_work_after_fork(self):
        # These start the parent's worker threads, which a child does not inherit.
        expected = [comparison(seed) for seed in range(2)], [estimator(seed).model_.json for seed in range(2)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            comparisons = pool.map_async(comparison, range(2)).get(PATIENCE)
            estimators = pool.map_async(estimator, range(2)).get(PATIENCE)
        self.assertEqual((comparisons, [each.model_.json for each in estimators]), expected)
