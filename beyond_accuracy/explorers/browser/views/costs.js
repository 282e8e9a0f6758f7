// The cost of each threshold, beside the confusion matrix at the one with the lowest cost.
import { cost, grouped } from "../parts/arithmetic.js";
import { chart, stairs } from "../parts/chart.js";
import { slider } from "../parts/controls.js";
import { dial } from "../parts/dial.js";
import { box, svg } from "../parts/dom.js";
import { matrix } from "../parts/matrix.js";
import { note } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";

/**
 * @typedef {object} Costs
 * @property {number[][][]} costs By the cost of a false positive, then of a false negative.
 * @property {{rule: string, place: number, counts: import("../parts/arithmetic.js").Counts}[]} points
 * @property {{place: number[], fp: number[], fn: number[]}} curve
 * @property {import("../parts/chart.js").Axis} axis
 * @property {string[]} classes
 */

const HIGHEST = 2.5;

/** @param {import("../parts/shell.js").App<Costs>} app */
function build(app) {
  const { costs, points, curve, axis, classes } = app.table;
  const now = () => {
    const [best, bestCost, formula, formulaCost, noModel] = costs[app.get("fp") - 1][app.get("fn") - 1];
    return { best: points[best], bestCost, formula: points[formula], formulaCost, noModel };
  };
  const words = () => [
    `Lowest cost (dot): ${now().best.rule}, total cost ${grouped(now().bestCost)}`,
    `Cost-optimal threshold (vertical line): ${now().formula.rule}, total cost ${grouped(now().formulaCost)}`,
  ];
  const picture = chart(app, {
    height: 290,
    axes: () => [axis, { label: "cost ÷ cost with no model", most: HIGHEST, ticks: [0, 1, 2].map((n) => [n, `${n}`]) }],
    margins: () => ({ left: 42, right: 46 }),
    draw({ x, y, line, width }) {
      const { best, bestCost, formula, noModel } = now();
      const each = { fp: app.get("fp"), fn: app.get("fn") };
      const heights = curve.place.map((place, i) => [
        place,
        cost({ fp: curve.fp[i], fn: curve.fn[i] }, each) / noModel,
      ]);
      return [
        line(
          [0, 1].map((end) => [end, 1]),
          "baseline",
        ),
        line(
          [0, HIGHEST].map((end) => [formula.place, end]),
          "thin",
        ),
        // An inner svg cuts off any cost that is above the axis.
        svg("svg", { width, height: y(0) + 4 }, line(stairs(heights), "first")),
        ...["no", "model"].map((word, i) => note(x(1) + 6, y(1) + 14 * i - 7, word, "start baseline")),
        svg("circle", { class: "mark second", cx: x(best.place), cy: y(bestCost / noModel), r: 7 }),
      ];
    },
  });
  const counts = matrix(
    app,
    () => classes,
    () => now().best.counts,
  );
  return {
    controls: ["fn", "fp"].map((name) => slider(app, dial(app, name))),
    picture: [
      live(app, box("words"), () => [box("title", words()[0]), box("", words()[1])]),
      box("panel wide", picture),
      box("panel", box("title", "At the lowest cost"), counts),
    ],
    hint: "Where the curve is below the dashed line, the model costs less than having no model.",
    summary: () => words().join(". "),
  };
}

export const render = explorer(build);
