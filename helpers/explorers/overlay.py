"""Matplotlib artists as an SVG that can sit inside a web page, many times a second."""

import html
import io
import uuid
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from helpers._support.markup import NO_MATHS

# The backdrop's font, and one that is about as wide for machines that lack it.
FONTS = ["DejaVu Sans", "Verdana"]


def to_svg(artists: Sequence[Artist], width: int, height: int, words: str) -> str:
    """Only these artists, on a clear ground. `words` is the text alternative."""
    svg = io.StringIO()
    # With no salt every id is random, so two explorers on a page never share one.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": None, "font.sans-serif": FONTS}):
        renderer = _Renderer(width, height, svg)
        # Drop the file header, whose <style> would restyle the whole page.
        svg.seek(0)
        svg.truncate()
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()
    return (
        f'<svg class="{NO_MATHS}" role="img" aria-label="{html.escape(words)}" viewBox="0 0 {width} {height}" '
        f'style="display:block;width:100%;will-change:transform;stroke-linejoin:round">{svg.getvalue()}'
    )


class _Renderer(RendererSVG):
    def open_group(self, s: str, gid: str | None = None) -> None:
        """No groups: their numbered ids would repeat across a page."""

    def close_group(self, s: str) -> None:
        pass

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> tuple[float, float, float]:
        """The browser aligns each line of text, so measuring it here would be time wasted."""
        return 0, 0, 0

    def draw_markers(
        self, gc: Any, marker_path: Path, marker_trans: Any, path: Path, trans: Any, rgbFace: Any = None
    ) -> None:
        """Define one SVG marker and list its places. An element for each would cost the browser dearly."""
        places = trans.transform(path.vertices)
        places = places[np.isfinite(places).all(axis=1)].tolist()
        if not places:
            return
        name = f"dot{uuid.uuid4().hex[:8]}"
        gc.set_clip_rectangle(None)
        gc.set_clip_path(None)
        self.writer.start("marker", id=name, markerUnits="userSpaceOnUse", overflow="visible")
        self.draw_path(gc, marker_path, marker_trans + Affine2D().translate(0, self.height), rgbFace)
        self.writer.end("marker")
        # The first place comes twice, since a line's start gets no marker and one point makes no line.
        points = " ".join(f"{x:.1f},{self.height - y:.1f}" for x, y in [places[0], *places])
        marks = {f"marker-{part}": f"url(#{name})" for part in ("mid", "end")}
        self.writer.element("polyline", attrib=marks, points=points, fill="none")
