// 1,000 cases as dots, beside the accuracy of a model and of the majority-class baseline at each prevalence.
import { baselineAccuracy, population, proportion, reading, thousandCases } from "../parts/arithmetic.js";
import { slider } from "../parts/controls.js";
import { dial } from "../parts/dial.js";
import { box, svg } from "../parts/dom.js";
import { thousandDots } from "../parts/dots.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { prevalenceChart } from "../parts/prevalence.js";
import { note } from "../parts/sheet.js";
import { explorer } from "../parts/shell.js";

/** @param {import("../parts/shell.js").App<{classes: string[], metrics: Record<string, import("../parts/arithmetic.js").Proportion>}>} app */
function build(app) {
  const { accuracy, prevalence } = app.table.metrics;
  const dials = ["prevalence", "flagged", "left_alone"].map((name) => dial(app, name));
  const counts = () => thousandCases(app.get("prevalence"), app.get("flagged"), app.get("left_alone"));
  const point = () => [proportion(counts(), prevalence), proportion(counts(), accuracy)];
  const readings = () => [
    { name: "accuracy of the model", text: reading(proportion(counts(), accuracy)), line: "first" },
    { name: "baseline accuracy", text: reading(baselineAccuracy(counts())), line: "baseline" },
  ];
  const curves = prevalenceChart(app, dials[0], "accuracy", point, ({ x, y, line }) => {
    const everyone = [0, 0.5, 1].map((at) => ({ at, all: population(at, app.get("flagged"), app.get("left_alone")) }));
    const model = everyone.map(({ at, all }) => [at, proportion(all, accuracy)]);
    const baseline = everyone.map(({ at, all }) => [at, baselineAccuracy(all)]);
    const [now, level] = [point()[0], model[1][1]];
    return [
      line(baseline, "baseline"),
      line(model, "first"),
      svg("circle", { class: "mark baseline", cx: x(now), cy: y(baselineAccuracy(counts())), r: 5 }),
      note(x(0.5), y(0.43), "majority-class baseline", "halo baseline"),
      // Below its line, where above would run into the baseline's name or off the top.
      note(x(0.5), y(level + ((level > 0.26 && level < 0.44) || level > 0.93 ? -0.1 : 0.1)), "the model", "halo"),
    ];
  });
  return {
    controls: dials.map((each) => slider(app, each)),
    picture: [thousandDots(app, app.table.classes, counts), box("panel", meters(app, readings), curves)],
    hint: "Drag the point along the model's line. The counts are rounded to whole cases.",
    summary: () => readingsInWords(readings()),
  };
}

export const render = explorer(build);
