"""The commands that the README and the command reference show must run."""

import re
import shlex

from support import DATASETS, ROOT, CliTest


class Docs(CliTest):
    def test_the_examples_run(self):
        (self.folder / "datasets").symlink_to(DATASETS)
        for page in ("README.md", "docs/commands.md"):
            blocks = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
            commands = re.findall(r"^(?:build/bin/)?rocsmith (.*)", blocks.replace("\\\n", " "), re.MULTILINE)
            self.assertGreater(len(commands), 2)
            for command in commands:
                self.assertTrue(self.run_program(*shlex.split(command, comments=True)).stdout, command)
