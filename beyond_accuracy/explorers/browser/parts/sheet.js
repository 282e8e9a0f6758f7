// A drawing that is made afresh for the room it has, so that its text never shrinks.
import { box, patch, svg } from "./dom.js";

// Drawings are measured in fourteenths of the type size: pixels in a notebook, and larger on a slide.
const EM = 14;

/** @typedef {{width: number, height: number}} Size */

/**
 * @param {import("./shell.js").App} app
 * @param {number} height
 * @param {(size: Size) => Element[]} draw
 */
export function sheet(app, height, draw) {
  const picture = svg("svg", { "aria-hidden": "true" });
  const element = box("sheet", picture);
  element.style.height = `${height / EM}em`;
  const size = { width: 0, height };
  const paint = () => size.width && patch(picture, draw(size));
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    // A slide that is not on show has no size.
    if (!contentRect.width) return;
    size.width = (contentRect.width * height) / contentRect.height;
    picture.setAttribute("viewBox", `0 0 ${size.width} ${height}`);
    paint();
  });
  sizes.observe(element);
  app.closed.addEventListener("abort", () => sizes.disconnect());
  app.watch(paint);
  return element;
}

/**
 * @param {number} x
 * @param {number} y the middle of the line of text
 * @param {string} text
 * @param {string} kind the classes: "start" or "end" aligns it
 */
export function note(x, y, text, kind = "") {
  return svg("text", { x, y, class: kind }, text);
}

/**
 * A line through points, with a gap wherever one is undefined.
 * @param {number[][]} points
 * @param {string} kind
 */
export function trace(points, kind) {
  const defined = points.map(([x, y]) => Number.isFinite(x + y));
  const moves = points.map(([x, y], i) =>
    defined[i] ? `${defined[i - 1] ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}` : "",
  );
  return svg("path", { class: `line ${kind}`, d: moves.join("") });
}

/**
 * Heights for the names at the ends of two lines, moved apart if they would overlap.
 * @param {number[]} ends
 */
export function spacedApart([first, second]) {
  const shift = (Math.max(0, 16 - Math.abs(second - first)) / 2) * (first > second ? -1 : 1);
  return [first - shift, second + shift];
}
