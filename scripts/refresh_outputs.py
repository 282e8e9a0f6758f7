"""Run lessons on fresh kernels and save their outputs: python scripts/refresh_outputs.py [NOTEBOOK ...]"""

import argparse
import base64
import io
import json
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

# This checkout's lessons, even where another copy of the course is installed.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from beyond_accuracy.files import write_whole
from beyond_accuracy.lessons import NOTEBOOKS, PACKAGE, lessons

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
DECK_STYLE = PACKAGE / "site" / "live_deck" / "deck-style.json"


def run(notebook: nbformat.NotebookNode, folder: Path = NOTEBOOKS) -> None:
    client = NotebookClient(notebook, kernel_name="python3", record_timing=False, coalesce_streams=True, timeout=300)
    # nbclient would mimic `interact`'s Output widget by writing to a busy kernel, and then both can stall.
    client.widget_registry.clear()
    client.execute(cwd=str(folder))


def set_metadata(notebook: nbformat.NotebookNode) -> None:
    # No Python version and no widget state: they would differ from one run to the next.
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
        # jupyterlab-deck takes its style from here, so room-sized type goes wherever the lesson goes.
        "@deathbeds/jupyterlab-fonts": {"styles": {":root": {"&.jp-Deck": json.loads(DECK_STYLE.read_text("utf-8"))}}},
    }
    for cell in notebook.cells:
        # jupyterlab-deck never shows a cell of type "-". To it and to nbconvert, no type means "same slide".
        if cell.metadata.get("slideshow") == {"slide_type": "-"}:
            del cell.metadata["slideshow"]


def shrink(picture: str) -> str:
    """A palette of 256 colours cuts a figure to a fraction of its size, with no visible change."""
    image, png = Image.open(io.BytesIO(base64.b64decode(picture))).convert("RGB"), io.BytesIO()
    image.quantize(dither=Image.Dither.NONE).save(png, "png")
    return base64.b64encode(png.getvalue()).decode()


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    run(notebook, path.parent)
    set_metadata(notebook)
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            # A saved view has no kernel behind it, and would open as "model not found" in place of its picture.
            if output.get("data", {}).pop(WIDGET_VIEW, None) and "image/png" not in output.data:
                cell.outputs.remove(output)
            if "image/png" in output.get("data", {}):
                output.data["image/png"] = shrink(output.data["image/png"])
    write_whole(path, f"{nbformat.writes(nbformat.from_dict(notebook))}\n".encode(), replace=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="every lesson, if none is named")
    for path in parser.parse_args().notebooks or lessons():
        refresh(path)
        print("refreshed", path.name)
