"""A run in parts has the result of a run in one process."""

from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

from distributed import Client, LocalCluster
from support import PackageTest, flags, study

import rocsmith
from rocsmith import InputError, compare_panels, screen_panels

SCREEN = {"outcome": "status", "objective": ["tpf", "auc"], "fpf": 0.2, "repeats": 1, "seed": 3}
PERMUTATIONS = {"outcome": "status", "methods": ["logistic", "lda"], "permutations": 50, "repeats": 1, "seed": 3}
RUNS = [(screen_panels, "screen", SCREEN), (compare_panels, "compare", PERMUTATIONS)]


def weak_study():
    """Some permutations beat these markers, so the p-values depend on which were drawn."""
    return study(rows=60, markers=12).iloc[:, 5:]


class Shards(PackageTest):
    def assert_same_as_one_process(self, executor):
        for function, command, options in RUNS:
            with self.subTest(command):
                whole = function(weak_study(), **options)
                spread = function(weak_study(), **options, executor=executor, shards=4, threads=1)
                self.assertEqual((spread.json, spread.text), (whole.json, whole.text))
        with self.assertRaisesRegex(InputError, "statos"):
            screen_panels(weak_study(), outcome="statos", executor=executor, shards=2)

    def test_a_dask_cluster(self):
        cluster = LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=self.folder,
        )
        with cluster, Client(cluster) as client:
            self.assert_same_as_one_process(client)
            remote = client.submit(rocsmith.fit_panel, study(), outcome="status").result()
        self.assertEqual(remote.model.json, rocsmith.fit_panel(study(), outcome="status").model.json)

    def test_a_pool_of_processes(self):
        with ProcessPoolExecutor(2) as pool:
            self.assert_same_as_one_process(pool)

    def test_a_pool_of_threads(self):
        with ThreadPoolExecutor(2) as pool:
            self.assert_same_as_one_process(pool)

    def test_parts_from_the_command_line_and_from_here_merge_in_either(self):
        path = self.write(weak_study())
        theirs, ours = self.folder / "1.json", self.folder / "2.json"
        for function, command, options in RUNS:
            with self.subTest(command):
                arguments = [command, path, *flags(options)]
                theirs.write_text(self.program(*arguments, "--shard", "1/2", "--format", "json").stdout)
                part = function(weak_study(), **options, shard="2/2")
                part.save_json(ours)
                whole = self.program_json(*arguments)
                self.assertEqual(function(path, **options, merge=[part, theirs]).to_dict(), whole)
                self.assertEqual(self.program_json(*arguments, "--merge", theirs, ours), whole)

    def test_parts_that_do_not_fit_are_refused(self):
        for function, command, options in RUNS:
            first = function(weak_study(), **options, shard="1/2")
            stranger = function(weak_study(), **{**options, "seed": 4}, shard="2/2")
            for merge in ([], [first], [first, first], [first, stranger]):
                with self.subTest(command, parts=len(merge)), self.assertRaises(InputError):
                    function(weak_study(), **options, merge=merge)
        with self.assertRaisesRegex(InputError, "both or neither"):
            screen_panels(weak_study(), **SCREEN, shards=2)

    def test_an_interrupt_cancels_what_is_queued(self):
        queued = []

        class Idle:
            def submit(self, _task):
                queued.append(Future())
                return queued[-1]

        def interrupt(*_):
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            screen_panels(weak_study(), **SCREEN, executor=Idle(), shards=3, progress=interrupt)
        self.assertEqual([future.cancelled() for future in queued], [True] * 3)
