"""The upload button and the path box: the kernel's half of picker.js.

ipywidgets' own button sends a file as one message, which the server drops past about 10 MB and tells nobody.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Int

HERE = Path(__file__).resolve().parent
MAX_BYTES = 100_000_000
# Colab is reported to lose a message of 1 MB.
PIECE_BYTES = 500_000


class Picker(AnyWidget):
    """The page sends one message at a time, and waits for its receipt. `pick` tells one choice from the next."""

    max_bytes = Int(MAX_BYTES).tag(sync=True)
    piece_bytes = Int(PIECE_BYTES).tag(sync=True)

    def __init__(
        self, chosen: Callable[[], None], typed: Callable[[str], None], uploaded: Callable[[str, bytes], None]
    ) -> None:
        """`chosen` is called at once for every new choice, even of a file that never arrives."""
        self._esm = (HERE / "picker.js").read_text(encoding="utf-8")
        self._css = (HERE / "form.css").read_text(encoding="utf-8")
        super().__init__()
        self._chosen, self._typed, self._uploaded = chosen, typed, uploaded
        self._upload: dict[str, Any] = {}
        self._content = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: Any, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        kind, pick = message["kind"], message["pick"]
        if kind != "piece":
            self._upload = message if kind == "upload" else {}
            self._content = bytearray()
            self._chosen()
        elif pick == self._upload.get("pick") and message["start"] == len(self._content):
            self._content += buffers[0]
        else:
            self.send({"pick": pick, "taken": False})
            return
        # The receipt goes first, since an audit can take longer than the page will wait in silence.
        self.send({"pick": pick, "taken": True})
        if kind == "path":
            self._typed(message["path"])
        elif len(self._content) == self._upload.get("size"):
            name, content = self._upload["name"], bytes(self._content)
            self._upload = {}
            self._content = bytearray()
            self._uploaded(name, content)
