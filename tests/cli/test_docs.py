"""The shell commands that the README and the manual show must run."""

import os
import re
import subprocess
from pathlib import Path

from support import DATASETS, PROGRAM, ROOT, CliTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Docs(CliTest):
    def test_the_examples_run(self):
        scripts = {page.name: "".join(re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)) for page in PAGES}
        for name in ["README.md", "tutorial.md", "commands.md"]:
            self.assertGreater(scripts[name].count("rocsmith "), 2)
        for name, script in scripts.items():
            with self.subTest(name):
                folder = self.folder / name
                (folder / "build").mkdir(parents=True)
                (folder / "datasets").symlink_to(DATASETS)
                (folder / "build/bin").symlink_to(Path(PROGRAM).parent)
                # The README says how the others find the program.
                path = "" if name == "README.md" else f"{folder}/build/bin:"
                environment = os.environ | {"PATH": path + os.environ["PATH"]}
                command = ["bash", "-euo", "pipefail", "-c", script]
                done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text()):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {link}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, anchors, page.name)
