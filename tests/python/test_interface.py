"""Help, type stubs, the version and the documentation's examples."""

import inspect
import os
import re
import subprocess
import sys
from importlib.metadata import version

from support import DATASETS, ROOT, PackageTest

import rocsmith
from rocsmith import _core, analyses

TYPED_CALLS = """\
import rocsmith

result = rocsmith.fit_panel("study.csv", outcome="status", fpf=0.1, markers=["a", "b"], threads=1)
threshold: float = result.model.threshold
rocsmith.fit_panel("study.csv", outcome="status", max_marker=2)
rocsmith.fit_panel("study.csv", outcome="status", fpf="low")
rocsmith.fit_panel("study.csv")
rocsmith.PanelClassifier(objective=1)
"""


class Interface(PackageTest):
    def test_the_version_is_the_library_s(self):
        self.assertEqual(version("rocsmith"), rocsmith.__version__)

    def test_every_command_is_offered(self):
        offered = re.findall(r'@runs\("(\w+)"\)', inspect.getsource(analyses))
        self.assertCountEqual([*offered, "predict"], _core.command_names())

    def test_help_lists_the_library_s_options(self):
        self.assertIsNone(inspect.signature(rocsmith.compare_panels).parameters["fpf_from"].default)
        self.assertRegex(rocsmith.compare_panels.__doc__, r"\nfolds\n +\w")
        self.assertRegex(rocsmith.PanelClassifier.__doc__, r"\nmarker_transform\n +none, log")

    def test_the_stubs_catch_mistakes(self):
        (self.folder / "calls.py").write_text(TYPED_CALLS)
        command = [sys.executable, "-m", "mypy", "--ignore-missing-imports", "calls.py"]
        said = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        lines = re.findall(r"^calls.py:(\d+): error", said.stdout, re.MULTILINE)
        self.assertEqual(lines, ["5", "6", "7", "8"], said.stdout + said.stderr)

    def test_the_documentation_s_examples_run(self):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
        self.assertGreater(len(blocks), 3)
        (self.folder / "datasets").symlink_to(DATASETS)
        command = [sys.executable, "-c", "\n".join(blocks)]
        environment = {**os.environ, "MPLBACKEND": "agg"}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
