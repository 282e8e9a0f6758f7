// One threshold as a point on the ROC curve and on the precision-recall curve.
import { chart, stairs, unitAxis } from "../parts/chart.js";
import { slider } from "../parts/controls.js";
import { goNear, gripOf } from "../parts/dial.js";
import { box, svg } from "../parts/dom.js";
import { countsInWords, matrix } from "../parts/matrix.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { note } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";
import {
  chosenSet,
  currentThreshold,
  rowAt,
  ruleInWords,
  thresholdControls,
  thresholdDial,
} from "../parts/threshold_table.js";

/** @typedef {(points: number[][], frame: import("../parts/chart.js").Frame) => Element[]} Drawing */

/** @param {import("../parts/threshold_table.js").ThresholdApp<{titles: string[], prevalence: number}>} app */
function build(app) {
  const threshold = thresholdDial(app);
  const { labels, metrics } = app.table;
  const row = () => currentThreshold(app).rows[0];
  const readings = () => metrics.map((metric) => ({ name: labels[metric], text: row().readings[metric] }));

  /** @type {(index: number, name: string, pair: string[], draw: Drawing) => HTMLElement} */
  const panel = (index, name, [across, up], draw) => {
    /** @type {(at: import("../parts/threshold_table.js").Row, frame: import("../parts/chart.js").Frame) => number[]} */
    const placeOf = (at, { x, y }) => [x(Number(at.readings[across])), y(Number(at.readings[up]))];
    const upLabel = up === "recall" ? "true positive rate (recall)" : labels[up];
    const picture = chart(app, {
      height: 262,
      axes: () => [unitAxis(labels[across]), unitAxis(upLabel)],
      setting: "dataset",
      background(frame) {
        const columns = chosenSet(app).sweeps[0].readings;
        const points = columns[across].map((text, i) => [Number(text), Number(columns[up][i])]);
        const [cx, cy] = placeOf(rowAt(chosenSet(app).sweeps[0], chosenSet(app).start)[0], frame);
        const start = Number.isNaN(cx + cy) ? [] : [svg("circle", { class: "line thin", cx, cy, r: 7 })];
        return [...draw(points.reverse(), frame), ...start];
      },
      mover: {
        kind: "point",
        grip: gripOf(threshold, `Threshold, on the ${name} curve`, -1),
        at: (frame) => placeOf(row(), frame),
        drag: (x, y, frame) =>
          goNear(threshold, (stop) => {
            const [left, top] = placeOf(rowAt(chosenSet(app).sweeps[0], stop)[0], frame);
            return Math.hypot(left - x, top - y);
          }),
      },
    });
    return box(
      "panel",
      live(app, box("title"), () => [chosenSet(app).titles[index]]),
      picture,
    );
  };

  const roc = panel(0, "ROC", ["false_positive_rate", "recall"], (points, { x, y, line }) => [
    line(
      [0, 1].map((end) => [end, end]),
      "baseline",
    ),
    note(x(0.56), y(0.48), "guessing", "start halo baseline"),
    line(points, "first"),
  ]);
  const precisionRecall = panel(1, "precision-recall", ["recall", "precision"], (points, { x, y, line }) => {
    const { prevalence } = chosenSet(app);
    return [
      line(
        [0, 1].map((end) => [end, prevalence]),
        "baseline",
      ),
      note(x(0.3), y(prevalence) + (prevalence > 0.15 ? 12 : -12), "guessing", "halo baseline"),
      // Steps, as average precision adds them up.
      line(stairs(points), "first"),
    ];
  });

  const counts = matrix(
    app,
    () => chosenSet(app).classes,
    () => row().counts,
  );
  return {
    controls: thresholdControls(app, threshold, slider),
    picture: [roc, precisionRecall, box("panel numbers", ruleInWords(app), meters(app, readings), counts)],
    hint: "Drag the point along either curve, or move the slider. A ring marks where it started.",
    summary: () => `${readingsInWords(readings())}. ${countsInWords(row().counts)}`,
  };
}

export const render = explorer(build);
