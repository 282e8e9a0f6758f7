// A reliability diagram beside the ROC curve of the same scores.
import { chart, unitAxis } from "../parts/chart.js";
import { slider } from "../parts/controls.js";
import { dial } from "../parts/dial.js";
import { box, svg } from "../parts/dom.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { note } from "../parts/sheet.js";
import { explorer } from "../parts/shell.js";

/** @typedef {{bins: number[][], brier: string, mean: string}} Distorted A bin is its mean score, its proportion positive, and that proportion's interval. */

const DIAGONAL = [0, 1].map((end) => [end, end]);

/** @param {import("../parts/shell.js").App<{distorted: Distorted[][], roc: (number | null)[][], auc: string, prevalence: string}>} app */
function build(app) {
  const { distorted, roc, auc, prevalence } = app.table;
  const [sharpness, odds] = ["boldness", "odds"].map((name) => dial(app, name));
  const now = () => distorted[sharpness.stops().indexOf(sharpness.value())][odds.stops().indexOf(odds.value())];
  const bins = () => now().bins.map((bin) => bin.map((thousandths) => thousandths / 1000));
  const readings = () => [
    { name: "Brier", text: now().brier },
    { name: "AUC", text: auc },
    { name: "mean score", text: now().mean },
    { name: "prevalence", text: prevalence },
  ];
  const calibration = chart(app, {
    height: 290,
    axes: () => [unitAxis("mean score in the bin"), unitAxis("proportion positive")],
    draw: ({ x, y, line }) => [
      line(DIAGONAL, "baseline"),
      note(x(0.04), y(0.97), "scores too low", "start baseline"),
      note(x(1), y(0.05), "scores too high", "end baseline"),
      ...bins().map(([score, , ...ends]) =>
        line(
          ends.map((end) => [score, end]),
          "thin",
        ),
      ),
      line(bins(), "first"),
      ...bins().map(([score, observed]) =>
        svg("circle", { class: "mark first", cx: x(score), cy: y(observed), r: 4.5 }),
      ),
    ],
  });
  const curve = roc.map((point) => point.map((value) => value ?? Number.NaN));
  const ranking = chart(app, {
    height: 290,
    axes: () => [unitAxis("false positive rate"), unitAxis("true positive rate (recall)")],
    background: ({ line }) => [line(DIAGONAL, "baseline"), line(curve, "first")],
  });
  return {
    controls: [sharpness, odds].map((each) => slider(app, each)),
    picture: [
      box("panel", box("title", "Calibration"), calibration),
      box("panel", box("title", "Ranking"), ranking),
      box("panel narrow numbers", meters(app, readings)),
    ],
    hint: "Each dot is a bin of scores, with its 95% interval. Calibrated scores lie on the diagonal.",
    summary: () => readingsInWords(readings()),
  };
}

export const render = explorer(build);
