"""From a key press to a new picture, in real JupyterLab."""

import re
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from playwright.sync_api import Page

from beyond_accuracy.lessons import lessons
from browser import Lab, cell_with, chromium, jupyterlab, run_all
from speed import row

FLOOR = """import ipywidgets
floor, label = ipywidgets.IntSlider(50), ipywidgets.Label("50")
floor.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([floor, label.add_class("result")])"""
FLAGSHIP = """from helpers import explorers, load_dataset
explorers.threshold(load_dataset("cards_weighted"))"""
INTERACT = f"""import sys; sys.path.append({str(Path(__file__).parent.parent)!r})
from IPython.display import Image
from speed.kernels import drawn_anew
plain = explorers.threshold(load_dataset("cards_weighted"))
stops = ipywidgets.SelectionSlider(options=plain._controls[1].options, value=0.5)
ipywidgets.interact(lambda threshold: Image(drawn_anew(plain, threshold), width=760), threshold=stops);"""

PRESS = """async (cell, key) => {
    const result = () => cell.querySelector('svg[role=img], .result, .jp-RenderedImage img');
    const before = result().outerHTML, start = performance.now();
    await new Promise(done => {
        const watcher = new MutationObserver(() => {
            if (result() && result().outerHTML != before) { watcher.disconnect(); done(); }
        });
        watcher.observe(cell, {subtree: true, childList: true, characterData: true});
        cell.querySelector('[role=slider]').dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    });
    await result().decode?.();
    // A timer set in an animation frame fires once that frame is painted.
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""
WATCH = """cell => {
    const backdrop = cell.querySelector('img').src;
    window.drag = {blank: 0, last: 0, released: 0};
    new MutationObserver(() => drag.last = performance.now())
        .observe(cell.querySelector('.widget-html-content'), {childList: true});
    addEventListener('mouseup', () => drag.released = performance.now(), true);
    (function frame() {
        drag.blank += !cell.querySelector('svg[role=img] text') || cell.querySelector('img').src != backdrop;
        requestAnimationFrame(frame);
    })();
}"""


def latencies(page: Page, *sources: str, rounds: int) -> list[float]:
    """The median for each cell, in milliseconds. The cells take turns of ten presses."""
    times: list[list[float]] = [[] for _ in sources]
    for _ in range(rounds):
        for source, taken in zip(sources, times, strict=True):
            cell = cell_with(page, source)
            cell.locator("svg[role=img], .result, .jp-RenderedImage img").first.wait_for()
            page.wait_for_timeout(500)
            for press in range(10):
                taken.append(cell.evaluate(PRESS, "ArrowLeft" if press % 2 else "ArrowRight"))
                # Uneven pauses, so that presses do not fall into step with the screen's frames.
                page.wait_for_timeout(100 + 7 * press % 17)
    return [statistics.median(taken) for taken in times]


def flagship(lab: Lab) -> Iterator[str]:
    cells = [nbformat.v4.new_code_cell(source) for source in (FLOOR, FLAGSHIP, INTERACT)]
    metadata = nbformat.read(lessons()[0], as_version=4).metadata
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.root / "speed.ipynb")
    with lab.open("speed.ipynb") as page:
        run_all(page)
        floor, ours, theirs = latencies(page, FLOOR, FLAGSHIP, INTERACT, rounds=10)
        yield row("A slider that only sets a label: the floor", floor, unit=" ms")
        yield row("Threshold explorer on the card data: faster than `interact`", theirs / ours, at_least=7)
        yield row("The same, against the floor", ours / floor, at_most=2)

        cell = cell_with(page, FLAGSHIP)
        cell.get_by_role("slider").hover()
        box = cell.get_by_role("slider").bounding_box()
        assert box is not None
        cell.evaluate(WATCH)
        page.mouse.down()
        for x in (1100, 200, 1100, 0):
            page.mouse.move(x, box["y"], steps=30)
        page.mouse.up()
        cell.get_by_text("FP 139,810").wait_for()
        page.wait_for_timeout(2000)
        drag, ended_right = page.evaluate("window.drag"), cell.get_by_text("FP 139,810").count()
        yield row("A fast drag: wrong final pictures", 1 - ended_right, at_most=0, unit="")
        yield row("The same: frames with a layer missing", drag["blank"], at_most=0, unit="")
        yield row(
            "The same: wait after letting go, in single moves",
            max(drag["last"] - drag["released"], 0) / ours,
            at_most=2,
        )


def the_others(lab: Lab) -> Iterator[str]:
    """Each lesson's own explorer, against a floor measured in the same page."""
    ratios = []
    for path in lessons()[1:5] + lessons()[6:12]:
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(FLOOR))
        nbformat.write(notebook, lab.root / path.name)
        with lab.open(path.name) as page:
            run_all(page)
            name = re.findall(r"explorers\.(\w+)", cell_with(page, "explorers.").inner_text())[0]
            ours, floor = latencies(page, "explorers.", FLOOR, rounds=3)
            ratios.append((ours / floor, name))
    for ratio, name in sorted(ratios, reverse=True):
        yield row(f"`{name}` explorer, against the floor", ratio, at_most=3)


def measure() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, jupyterlab(browser, Path(folder)) as lab:
        yield from flagship(lab)
        yield from the_others(lab)
