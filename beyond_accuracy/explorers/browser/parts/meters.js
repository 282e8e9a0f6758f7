// A bar from 0 to 1 for each metric, under its name and its value.
import { box, html, svg, userText } from "./dom.js";
import { trace } from "./sheet.js";
import { live } from "./shell.js";

/**
 * @typedef {object} Reading
 * @property {string} name
 * @property {string} text Such as "0.668", or "undefined: nothing was flagged". The bar's length is read from it.
 * @property {string} [line] The kind of line that stands for it in a chart.
 */

/**
 * @param {import("./shell.js").App} app
 * @param {() => Reading[]} readings
 */
export function meters(app, readings) {
  return live(app, box("meters"), () => readings().map(meter));
}

/** @param {Reading} reading */
function meter({ name, text, line }) {
  const [value, reason] = text.split(": ");
  const stroke = [0, 26].map((x) => [x, 5]);
  const key = line ? [svg("svg", { viewBox: "0 0 26 10", "aria-hidden": "true" }, trace(stroke, line))] : [];
  const bar = value === "undefined" ? box("reason", reason ?? "") : box("bar");
  if (value !== "undefined") bar.style.setProperty("--value", `${100 * Number(value)}%`);
  return box(`meter ${line ?? ""}`, ...key, userText(name), " ", html("strong", {}, value), bar);
}

/** @param {Reading[]} readings */
export function readingsInWords(readings) {
  return readings.map(({ name, text }) => `${name} ${text}`).join(", ");
}
