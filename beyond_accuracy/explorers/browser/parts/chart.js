// Axes, and a handle that is dragged within them.
import { svg } from "./dom.js";
import { handle } from "./handle.js";
import { note, sheet, trace } from "./sheet.js";

/** @typedef {{label: string, ticks: [number, string][], most?: number}} Axis It runs from 0 to `most`, or to 1. */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Margins */
/**
 * @typedef {object} Frame
 * @property {(value: number) => number} x
 * @property {(value: number) => number} y
 * @property {number} width
 * @property {(points: number[][], kind: string) => Element} line
 */
/**
 * @typedef {object} Chart
 * @property {number} height
 * @property {() => [Axis, Axis]} axes
 * @property {(width: number) => Partial<Margins>} [margins]
 * @property {(frame: Frame) => Element[]} [background] Drawn with the axes, and again only if the width or `setting` changes.
 * @property {string} [setting]
 * @property {(frame: Frame) => Element[]} [draw] Drawn over that, after every change.
 * @property {Mover} [mover]
 */
/**
 * @typedef {object} Mover
 * @property {import("./handle.js").Grip} grip
 * @property {"point" | "cut"} kind
 * @property {(frame: Frame) => number[]} at Its place on the sheet, or NaN while it has none.
 * @property {(x: number, y: number, frame: Frame) => void} drag Takes the pointer's place on the sheet.
 */

const DIGIT_WIDTH = 7.5;

/**
 * @param {string} label
 * @returns {Axis}
 */
export function unitAxis(label) {
  return { label, ticks: [0, 0.5, 1].map((tick) => [tick, String(tick)]) };
}

/**
 * Ticks for an axis of whole numbers that starts at `first`: that one, and up to five round ones.
 * @param {number} first
 * @param {number} last
 * @returns {[number, string][]}
 */
export function wholeTicks(first, last) {
  const least = Math.max(1, (last - first) / 5);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const ticks = [first];
  for (let tick = step * (Math.floor(first / step) + 1); tick <= last; tick += step) ticks.push(tick);
  return ticks.map((tick) => [tick - first, String(tick)]);
}

/**
 * @param {import("./shell.js").App} app
 * @param {Chart} chart
 */
export function chart(app, { height, axes, margins, background, setting, draw, mover }) {
  /** @type {Frame} */
  let frame;
  let drawnFor = "";
  const backdrop = svg("g");
  const element = sheet(app, height, ({ width }) => {
    const [across, up] = axes();
    const edges = { left: up.label ? 50 : 32, right: 16, top: 12, bottom: across.ticks.length ? 44 : 26 };
    const { left, right, top, bottom } = { ...edges, ...margins?.(width) };
    frame = {
      width,
      x: (value) => left + (value / (across.most ?? 1)) * (width - left - right),
      y: (value) => height - bottom - (value / (up.most ?? 1)) * (height - top - bottom),
      line: (points, kind) =>
        trace(
          points.map(([x, y]) => [frame.x(x), frame.y(y)]),
          kind,
        ),
    };
    if (mover && knob) {
      const [x, y] = mover.at(frame);
      const lost = Number.isNaN(x + y);
      knob.classList.toggle("undefined", lost);
      knob.style.left = `${(100 * (lost ? frame.x(0) : x)) / width}%`;
      knob.style.top = `${(100 * (lost ? frame.y(0.5) : y)) / height}%`;
    }
    const wanted = `${width} ${setting && app.get(setting)}`;
    if (wanted !== drawnFor)
      backdrop.replaceChildren(...axesOf(frame, across, up, height), ...(background?.(frame) ?? []));
    drawnFor = wanted;
    return [backdrop, ...(draw?.(frame) ?? [])];
  });
  const knob = mover && handle(app, element, mover.grip, (x, y) => mover.drag(x * frame.width, y * height, frame));
  if (mover) knob?.classList.add(mover.kind);
  return element;
}

/**
 * @param {Frame} frame
 * @param {Axis} across
 * @param {Axis} up
 * @param {number} height
 */
function axesOf({ x, y, width }, across, up, height) {
  const [left, right, top, floor] = [x(0), x(across.most ?? 1), y(up.most ?? 1), y(0)];
  let freeFrom = -Infinity;
  const ticks = across.ticks.flatMap(([value, text]) => {
    const half = (text.length * DIGIT_WIDTH) / 2;
    const middle = Math.min(Math.max(x(value), half), width - half);
    if (middle - half < freeFrom) return [];
    freeFrom = middle + half + 6;
    return [svg("path", { class: "axis", d: `M${x(value)} ${floor}v5` }), note(middle, floor + 15, text)];
  });
  const levels = up.ticks.flatMap(([value, text]) => [
    svg("path", { class: "axis", d: `M${left} ${y(value)}h-5` }),
    note(left - 8, y(value), text, "end"),
  ]);
  // A long label is centred on the sheet, and gives up its explanation if even that is too narrow.
  const label = across.label.length * DIGIT_WIDTH > width ? across.label.replace(/:.*\)/, ")") : across.label;
  const centre = label.length * DIGIT_WIDTH > right - left ? width / 2 : (left + right) / 2;
  return [
    svg("path", { class: "axis", d: `M${left} ${top}V${floor}H${right}` }),
    svg("g", { transform: `translate(9 ${(top + floor) / 2}) rotate(-90)` }, note(0, 0, up.label)),
    note(centre, height - 10, label),
    ...ticks,
    ...levels,
  ];
}

/**
 * Points as a staircase, each of which holds its height back to the one before.
 * @param {number[][]} points
 */
export function stairs(points) {
  return points.flatMap(([x, y], i) => [
    [points[Math.max(i - 1, 0)][0], y],
    [x, y],
  ]);
}
