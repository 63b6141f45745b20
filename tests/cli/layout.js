// Measures each frame's page, and leaves the faults as JSON for check_browser.py.
function faultsIn(frame) {
  const page = frame.contentDocument;
  const faults = [];
  const slack = 1;
  const inside = (a, b) => a.left >= b.left - slack && a.right <= b.right + slack && a.top >= b.top - slack && a.bottom <= b.bottom + slack;
  const overlap = (a, b, by) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > by && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > by;

  if (page.documentElement.scrollWidth > frame.clientWidth) faults.push("the page is wider than the screen or paper");
  if (frame.contentWindow.performance.getEntriesByType("resource").length > 0) faults.push("it fetched something");
  if (page.querySelectorAll("svg").length === 0) faults.push("it has no figure");
  for (const cell of page.querySelectorAll("th, td")) {
    if (cell.scrollWidth > cell.clientWidth + slack) faults.push(`the cell '${cell.textContent}' overflows`);
  }
  for (const svg of page.querySelectorAll("svg")) {
    const whole = svg.getBoundingClientRect();
    const scale = whole.width / svg.viewBox.baseVal.width;
    const plot = svg.querySelector(":scope > path").getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
    const report = (fault) => faults.push(`${svg.querySelector("title").textContent}: ${fault}`);
    if (12 * scale < 8.5) report("its lettering is too small");
    if (plot.width < whole.width / 3) report("its plot is too narrow");
    texts.forEach(([words, box], k) => {
      if (!inside(box, whole)) report(`'${words}' is cut off`);
      if (overlap(box, plot, slack)) report(`'${words}' runs into the plot`);
      // A text's box is taller than its letters.
      for (const [other, otherBox] of texts.slice(0, k)) {
        if (overlap(box, otherBox, 2 * scale)) report(`'${words}' overlaps '${other}'`);
      }
    });
  }
  return faults.map((fault) => `${frame.title}: ${fault}`);
}

window.addEventListener("load", () => {
  const frames = [...document.querySelectorAll("iframe")];
  const result = { frames: frames.length, faults: frames.flatMap(faultsIn) };
  document.body.textContent = JSON.stringify(result);
});
