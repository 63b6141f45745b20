"""Lays every report out in headless Chromium, and looks for text that overlaps or is cut off."""

import html
import json
import os
import re
import subprocess
from pathlib import Path

from pages import write_pages
from support import CliTest

OFFLINE = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def views_of(page):
    yield "desk", 1000, page
    # The widest of the usual stand-ins for Arial.
    yield "phone", 360, page.replace("Arial, Helvetica", "DejaVu Sans")
    # A4, less its margins.
    yield "print", 680, page.replace("@media print", "@media all").replace("@media screen", "@media speech")


class Browser(CliTest):
    def faults_in(self, pages):
        frames = [
            f'<iframe title="{name}, {view}" width="{width}" srcdoc="{html.escape(text)}"></iframe>'
            for name, page in pages.items()
            for view, width, text in views_of(page)
        ]
        script = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
        harness = self.folder / "frames.html"
        harness.write_text(
            f'<!DOCTYPE html><meta charset="utf-8"><script>{script}</script>{"".join(frames)}', encoding="utf-8"
        )
        command = [
            "chromium",
            "--headless",
            "--disable-gpu",
            "--hide-scrollbars",
            *OFFLINE,
            f"--user-data-dir={self.folder}/profile",
        ]
        if os.geteuid() == 0:
            command.append("--no-sandbox")  # Chromium does not start as root without it.
        done = subprocess.run(
            [*command, "--dump-dom", harness.as_uri()], capture_output=True, encoding="utf-8", check=True, timeout=300
        )
        result = json.loads(html.unescape(re.search("<body>(.*)</body>", done.stdout, re.DOTALL)[1]))
        self.assertEqual(result["frames"], len(frames))
        return result["faults"]

    def test_nothing_overlaps_or_is_cut_off(self):
        pages = write_pages(self)
        self.assertEqual("\n".join(self.faults_in(pages)), "")
        # The check can fail: larger lettering does not fit.
        faults = " ".join(self.faults_in({"spoilt": pages["long-roc"].replace('font-size="12"', 'font-size="20"')}))
        self.assertIn("overlaps", faults)
        self.assertIn("is cut off", faults)
