"""A notebook's outputs and metadata in the form in which the course saves and publishes them."""

import base64
import io
import json

from nbformat import NotebookNode, from_dict
from PIL import Image

from beyond_accuracy.lessons import PACKAGE

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
DECK_STYLE = PACKAGE / "site" / "live_deck" / "deck-style.json"
# The key, in a notebook's metadata, of what is known about its last clean run.
RECORD = "beyond_accuracy"


def set_metadata(notebook: NotebookNode) -> None:
    kept = {key: notebook.metadata[key] for key in (RECORD, "lesson") if key in notebook.metadata}
    # No Python version and no widget state: they would differ from one run to the next, and state holds uploads.
    metadata = {
        "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
        # jupyterlab-deck takes its style from here, so every copy of the lesson has large type on its slides.
        "@deathbeds/jupyterlab-fonts": {"styles": {":root": {"&.jp-Deck": json.loads(DECK_STYLE.read_text("utf-8"))}}},
    }
    notebook.metadata = from_dict(metadata | kept)
    for cell in notebook.cells:
        # jupyterlab-deck never shows a cell of type "-". To it and to nbconvert, no type means "same slide".
        if cell.metadata.get("slideshow") == {"slide_type": "-"}:
            del cell.metadata["slideshow"]


def tidy(notebook: NotebookNode) -> None:
    """Remove the widget views from the outputs of a run, compress the pictures, and add any text alternative."""
    for cell in notebook.cells:
        for output in list(cell.get("outputs", [])):
            # A saved view has no kernel behind it, and would open as "model not found" in place of its picture.
            data = output.get("data", {})
            view = data.pop(WIDGET_VIEW, None)
            if "image/png" in data:
                data["image/png"] = _shrink(data["image/png"])
                # The course's own figures bring theirs. One that another library drew has it in the cell's metadata.
                if "alt" in cell.metadata:
                    output.metadata.setdefault("image/png", from_dict({}))["alt"] = cell.metadata["alt"]
            elif view:
                cell.outputs.remove(output)


def _shrink(picture: str) -> str:
    """A palette of 256 colours cuts a figure to a fraction of its size, with no visible change."""
    image = Image.open(io.BytesIO(base64.b64decode(picture))).convert("RGB")
    png = io.BytesIO()
    image.quantize(dither=Image.Dither.NONE).save(png, "png")
    return base64.b64encode(png.getvalue()).decode()
