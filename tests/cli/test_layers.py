"""The library's folders depend on each other as docs/architecture.md says."""

import re
import unittest

from support import ROOT


class Layers(unittest.TestCase):
    def test_a_folder_includes_only_those_above_it(self):
        table = (ROOT / "docs/architecture.md").read_text().split("| Folder |")[1].split("\n\n")[0]
        order = re.findall(r"^\| `(\w+)`", table, re.MULTILINE)
        self.assertCountEqual(order, [folder.name for folder in (ROOT / "lib/src").iterdir()])
        for top in [ROOT / "lib/src", ROOT / "lib/include/rocsmith"]:
            for file in top.rglob("*.[ch]pp"):
                allowed = order[: order.index(file.relative_to(top).parts[0]) + 1]
                for folder in re.findall(r'#include "(?:rocsmith/)?(\w+)/', file.read_text()):
                    self.assertIn(folder, [*allowed, "hwy"], file)
