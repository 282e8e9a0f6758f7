// 1,000 people as dots, beside the precision of one test at each prevalence.
import { population, proportion, reading, thousandCases } from "../parts/arithmetic.js";
import { slider } from "../parts/controls.js";
import { dial } from "../parts/dial.js";
import { box } from "../parts/dom.js";
import { thousandDots } from "../parts/dots.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { PREVALENCES, prevalenceChart } from "../parts/prevalence.js";
import { explorer } from "../parts/shell.js";

/** @param {import("../parts/shell.js").App<{classes: string[], metrics: Record<string, import("../parts/arithmetic.js").Proportion>}>} app */
function build(app) {
  const { precision, accuracy, prevalence } = app.table.metrics;
  const dials = ["prevalence", "recall", "specificity"].map((name) => dial(app, name));
  const counts = () => thousandCases(app.get("prevalence"), app.get("recall"), app.get("specificity"));
  const point = () => [proportion(counts(), prevalence), proportion(counts(), precision)];
  const readings = () => [
    { name: precision.label, text: reading(proportion(counts(), precision), precision.reason), line: "precision" },
    { name: accuracy.label, text: reading(proportion(counts(), accuracy)) },
  ];
  const curve = prevalenceChart(app, dials[0], precision.label, point, ({ line }) => {
    const everyone = PREVALENCES.map((at) => [
      at,
      proportion(population(at, app.get("recall"), app.get("specificity")), precision),
    ]);
    return [line(everyone, "precision")];
  });
  return {
    controls: dials.map((each) => slider(app, each)),
    picture: [thousandDots(app, app.table.classes, counts), box("panel", meters(app, readings), curve)],
    hint: "Drag the point along the curve. The counts are rounded to whole people, so the point may not be exactly on it.",
    summary: () => readingsInWords(readings()),
  };
}

export const render = explorer(build);
