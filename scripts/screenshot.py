"""Retake the README's picture of the threshold explorer, in real JupyterLab."""

import tempfile
from pathlib import Path

from beyond_accuracy.files import write_whole
from browser import cell_with, chromium, jupyterlab, run_all

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "threshold_explorer.png"

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(browser, Path(folder)) as lab,
        lab.open("05_thresholds.ipynb") as page,
    ):
        run_all(page)
        explorer = cell_with(page, "explorers.threshold(").locator(".ba-explorer")
        for _ in range(16):
            explorer.get_by_role("slider").press("ArrowLeft")
        explorer.get_by_text("from 0.3591 up").wait_for()
        write_whole(PICTURE, explorer.screenshot(), replace=True)
