// The confusion matrix as a table: rows actual, columns predicted, positive first.
import { grouped } from "./arithmetic.js";
import { box, html, userText } from "./dom.js";
import { live } from "./shell.js";

/** @type {import("./arithmetic.js").Cell[]} */
export const CELLS = ["tp", "fn", "fp", "tn"];

/**
 * @param {import("./shell.js").App} app
 * @param {() => string[]} classes
 * @param {HTMLElement[]} cells in the order of CELLS
 */
export function matrixOf(app, classes, cells) {
  /** @type {(side: string, index: number) => HTMLElement} */
  const name = (side, index) => live(app, box("name"), () => [html("b", {}, side), " ", userText(classes()[index])]);
  const columns = [0, 1].map((index) => html("th", { scope: "col" }, name("Predicted", index)));
  const rows = [0, 1].map((index) =>
    html("tr", {}, html("th", { scope: "row" }, name("Actual", index)), ...cells.slice(2 * index, 2 * index + 2)),
  );
  return html("table", { class: "matrix" }, html("tbody", {}, html("tr", {}, html("td"), ...columns), ...rows));
}

/**
 * @param {import("./shell.js").App} app
 * @param {() => string[]} classes
 * @param {() => import("./arithmetic.js").Counts} counts
 */
export function matrix(app, classes, counts) {
  const cells = CELLS.map((cell) =>
    live(app, html("td", { class: cell }), () => [
      html("strong", {}, grouped(counts()[cell])),
      ` ${cell.toUpperCase()}`,
    ]),
  );
  return matrixOf(app, classes, cells);
}

/** @param {import("./arithmetic.js").Counts} counts */
export function countsInWords(counts) {
  return CELLS.map((cell) => `${cell.toUpperCase()} ${grouped(counts[cell])}`).join(", ");
}
