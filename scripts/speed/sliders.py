"""From a key press to a new picture, in real JupyterLab."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from playwright.sync_api import Page

from beyond_accuracy.lessons import lessons
from browser import Lab, cell_with, chromium, jupyterlab, run_all
from speed import time_row

SET_UP = """from helpers import ConfusionMatrix, ThresholdSweep, explorers, load_dataset
cards, rain, loans = map(load_dataset, ["cards_weighted", "rain", "credit"])
matrix, young = ConfusionMatrix(tp=100, fp=60, fn=29, tn=970), loans.columns["age"] <= 25
ages = {name: ThresholdSweep(loans.actual[rows], loans.scores[rows]) for name, rows in [("a", young), ("b", ~young)]}
models = {"plain": load_dataset("cards_plain").scores, "weighted": cards.scores}
depths = range(1, 21)"""
ARGUMENTS = {
    "threshold": "cards, rain",
    "counts": "matrix",
    "paradox": "",
    "fractions": "matrix",
    "f_score": "",
    "costs": "loans",
    "curves": "cards, rain",
    "base_rate": "",
    "sample_size": "matrix",
    "distortion": "rain",
    "groups": "ages",
    "disagreement": '{"Flan": load_dataset("reviews_flan"), "BERT": load_dataset("reviews_bert")}',
    "noisy_labels": "",
    "spot_checks": 'load_dataset("cards_plain")',
    "overfitting": "depths, [1 - 0.3 / depth for depth in depths], [0.7 - depth / 250 for depth in depths]",
    "remedies": 'cards.actual, models | {"averaged": sum(models.values()) / 2}',
    "top_k": "cards.actual, models",
}
EXPLORERS = {name: f"explorers.{name}({arguments})" for name, arguments in ARGUMENTS.items()}
STOCK = """import ipywidgets
stock, label = ipywidgets.IntSlider(50), ipywidgets.Label("50")
stock.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([stock, label.add_class("result")])"""

PRESS = """async (cell, key) => {
    const result = cell.querySelector('.ba-explorer > .panels, .result'), before = result.textContent;
    const start = performance.now();
    await new Promise(done => {
        const watcher = new MutationObserver(() => {
            if (result.textContent != before) { watcher.disconnect(); done(); }
        });
        watcher.observe(result, {subtree: true, childList: true, characterData: true});
        cell.querySelector('[role=slider]').dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    });
    // A timer set in an animation frame fires once that frame is painted.
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def write_notebook(lab: Lab, *sources: str) -> str:
    cells = [nbformat.v4.new_code_cell(source) for source in (SET_UP, *sources)]
    metadata = nbformat.read(lessons()[0], as_version=4).metadata
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.root / "explorers.ipynb")
    return "explorers.ipynb"


def presses(page: Page, source: str) -> list[float]:
    """Milliseconds for each of ten presses."""
    cell = cell_with(page, source)
    taken = []
    cell.get_by_role("slider").first.wait_for()
    page.wait_for_timeout(500)
    for press in range(10):
        taken.append(cell.evaluate(PRESS, "ArrowLeft" if press % 2 else "ArrowRight"))
        # Uneven pauses, so that presses do not fall into step with the screen's frames.
        page.wait_for_timeout(100 + 7 * press % 17)
    return taken


def measure() -> Iterator[str]:
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(browser, Path(folder)) as lab,
        lab.open(write_notebook(lab, STOCK, *EXPLORERS.values())) as page,
    ):
        run_all(page)
        sources = {"stock": STOCK, **EXPLORERS}
        times: dict[str, list[float]] = {name: [] for name in sources}
        for _ in range(3):
            for name, source in sources.items():
                times[name] += presses(page, source)
    medians = {name: statistics.median(taken) / 1000 for name, taken in times.items()}
    slowest = max(EXPLORERS, key=medians.__getitem__)
    what = f"Key press to picture, in the slowest explorer (`{slowest}`)"
    yield time_row(what, medians[slowest], "A stock slider that sets a label", medians["stock"])
