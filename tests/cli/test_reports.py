"""What reports and figures say. check_browser.py looks at how they are laid out."""

import hashlib
import random
import re
from html.parser import HTMLParser
from itertools import pairwise
from xml.etree import ElementTree

from awkward import NAMES, awkward_rows
from pages import write_pages
from support import CliTest, study_rows

SVG = "{http://www.w3.org/2000/svg}"
PAGE_TAGS = {"html", "head", "meta", "style", "title", "body", "section", "h1", "h2", "p", "div", "dl", "dt", "dd"}
PAGE_TAGS |= {"table", "thead", "tbody", "tr", "th", "td", "figure", "figcaption"}
FIGURE_TAGS = {"svg", "title", "desc", "rect", "g", "text", "path", "clippath"}


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.texts, self.rows = set(), set(), [], []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attrs}
        if tag == "tr":
            self.rows.append([])

    def handle_data(self, data):
        if data.strip():
            self.texts.append(data)
            if self.lasttag == "td":
                self.rows[-1].append(data)

    def row(self, label):
        """The last that begins with it, less that cell and any empty ones."""
        return [row for row in self.rows if row[:1] == [label]][-1][1:]


def curve_in(svg, colour):
    """The points of the longest line of a colour, as shares of the axes, whose ends the diagonal marks."""
    lines = {}
    for path in ElementTree.fromstring(svg).iter(SVG + "path"):
        points = [
            tuple(map(float, pair))
            for pair in re.findall(r"[ML](\S+) ([^MLh]+)", path.get("d"))
            if path.get("fill") == "none" and "z" not in path.get("d")
        ]
        lines[path.get("stroke")] = max(points, lines.get(path.get("stroke"), []), key=len)
    (left, bottom), (right, top) = lines["#999999"]
    return [((x - left) / (right - left), (y - bottom) / (top - bottom)) for x, y in lines[colour]]


def area_under(points):
    return sum((x2 - x) * (y + y2) / 2 for (x, y), (x2, y2) in pairwise(points))


class Reports(CliTest):
    def page(self, *command):
        self.run_program(*command, "--report", "page.html", "--figures", "figures")
        return Parsed((self.folder / "page.html").read_text(encoding="utf-8"))

    def figure(self, name):
        return (self.folder / "figures" / f"{name}.svg").read_text(encoding="utf-8")

    def test_every_page_is_plain_and_anonymous(self):
        pages = write_pages(self)
        for name, text in pages.items():
            with self.subTest(name):
                page = Parsed(text)
                self.assertLessEqual(page.tags, PAGE_TAGS | FIGURE_TAGS)
                self.assertFalse(page.attributes & {"src", "href", "style"})
                self.assertNotIn("PATIENT", text)
                self.assertNotRegex(text, r"(?i)\b(nan|inf)\b")
                self.assertIn(len(re.findall(r"\.(?: |$)", re.search('"finding">(.*?)</p>', text)[1])), [2, 3])
                files = list((self.folder / name).iterdir())
                self.assertEqual(len(files), text.count("<svg"))
                for file in files:
                    tags = {element.tag.removeprefix(SVG).lower() for element in ElementTree.parse(file).iter()}
                    self.assertLessEqual(tags, FIGURE_TAGS)
        figure = ElementTree.parse(self.folder / "names-fit/coefficients.svg")
        for marker in NAMES[:5]:
            self.assertIn(marker, Parsed(pages["names-fit"]).texts)
            self.assertIn(marker, [text.text for text in figure.iter(SVG + "text")])

    def test_ids_in_notes_stay_off_the_page(self):
        rows = awkward_rows(gaps=False)
        self.write("markers.csv", [[row[0], *row[2:4]] for row in rows[:-3]])
        self.write("outcomes.csv", [row[:2] for row in rows[:1] + rows[3:]])
        command = ["roc", "markers.csv", "--join", "outcomes.csv", "--by", "sample", "--outcome", "status"]
        self.assertIn("PATIENT0000", self.run_program(*command).stderr)
        page = self.page(*command)
        self.assertNotIn("PATIENT", " ".join(page.texts))
        self.assertIn("outcomes.csv has no entry for 2 rows.", page.texts)
        for name in ["markers.csv", "outcomes.csv"]:
            self.assertIn(hashlib.sha256((self.folder / name).read_bytes()).hexdigest(), page.texts)
        self.assertEqual([page.row("Read"), page.row("Left out: no outcome")], [["157"], ["2"]])

    def test_the_worked_subject_gets_the_programs_score(self):
        rows = [row if row[0] == "status" else [row[0], *(round(2.0**x, 4) for x in row[1:])] for row in study_rows()]
        data = self.write("study.csv", rows)
        page = self.page(
            "fit", data, "--outcome", "status", "--objective", "logistic", "--transform", "log", "--output", "m.json"
        )
        terms = [row for row in page.rows if len(row) == 5 and row[0].startswith("ln(")]
        (score,) = map(float, page.row("Score"))
        self.assertAlmostEqual(
            sum(float(row[1]) * float(row[3]) for row in terms) + float(page.row("Intercept")[0]), score, delta=1e-5
        )
        subject = self.write("one.csv", [["m1", "m2", "m3"], [row[2] for row in terms]])
        self.assertAlmostEqual(float(self.csv("predict", "m.json", subject)[0]["score"]), score, delta=1e-6)

    def test_curves_enclose_the_reported_areas(self):
        study = [self.write("study.csv", study_rows(markers=12, shift=0.7)), "--outcome", "status"]
        method = self.json("compare", *study, "--methods", "logistic")["methods"][0]
        finding = next(
            text
            for text in self.page("fit", *study, "--objective", "logistic").texts
            if "Cross-validation puts" in text
        )
        self.assertIn(
            "{estimate:.3f} (95% interval {lower:.3f} to {upper:.3f})".format(**method["pooled"]["auc"]), finding
        )
        self.assertGreater(method["training"]["auc"]["estimate"], method["pooled"]["auc"]["estimate"] + 0.05)
        for kind, colour in [("pooled", "#0072b2"), ("averaged", "#d55e00"), ("training", "#009e73")]:
            self.assertAlmostEqual(
                area_under(curve_in(self.figure("roc"), colour)), method[kind]["auc"]["estimate"], delta=0.002
            )
        self.assertIn("Training (optimistic)", self.figure("roc"))

    def test_many_rows_make_small_figures_of_the_same_shape(self):
        rng = random.Random(2)
        rows = [["status", "a", "b"], *([i % 2, rng.gauss(i % 2, 1), rng.gauss(i % 2, 2)] for i in range(100_000))]
        study = [self.write("long.csv", rows), "--outcome", "status", "--objective", "logistic"]
        self.page("fit", *study)
        self.assertLess((self.folder / "page.html").stat().st_size, 250_000)
        auc = self.json("fit", *study)["training"]["auc"]["estimate"]
        self.assertAlmostEqual(area_under(curve_in(self.figure("roc"), "#009e73")), auc, delta=0.002)

    def test_the_methods_follow_the_options(self):
        study = ["compare", self.write("study.csv", study_rows()), "--outcome", "status"]
        options = [
            "--methods",
            "logistic,smooth-tpf",
            "--folds",
            "4",
            "--repeats",
            "3",
            "--bandwidth",
            "0.2",
            "--level",
            "0.9",
        ]
        methods = next(
            text for text in self.page(*study, *options, "--fpf", "0.2").texts if "The analysis included" in text
        )
        for part in [
            "4 stratified folds, repeated 3 times",
            "TPF at FPF 0.2",
            '"lbfgs" (bandwidth 0.2)',
            "90% intervals",
        ]:
            self.assertIn(part, methods)
        self.assertNotIn("permutation", methods)

    def test_outputs_cannot_replace_inputs_or_each_other(self):
        study = ["fit", self.write("study.csv", study_rows()), "--outcome", "status"]
        self.assert_refused([*study, "--report", "study.csv"], "is an input")
        self.assert_refused([*study, "--report", "x", "--output", "./x"], "different files")
        self.assert_refused([*study, "--figures", "study.csv"], "name a folder")
        self.assert_refused([*study, "--report", "nowhere/x.html"], "cannot write")
        self.assert_refused(["screen", *study[1:], "--shard", "1/2", "--report", "x"], "go with --merge")
