// Two groups' confusion matrices and error rates under one threshold.
import { chart, unitAxis } from "../parts/chart.js";
import { box, svg, userText } from "../parts/dom.js";
import { matrix } from "../parts/matrix.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { explorer } from "../parts/shell.js";
import {
  chosenSet,
  currentThreshold,
  lineMover,
  metricCurve,
  thresholdControls,
  thresholdDial,
} from "../parts/threshold_table.js";

const LINES = ["first", "second"];

/** @param {import("../parts/threshold_table.js").ThresholdApp<{groups: {name: string, prevalence: string}[]}>} app */
function build(app) {
  const threshold = thresholdDial(app);
  const { labels, metrics } = app.table;
  const { groups, classes, axis, sweeps } = chosenSet(app);
  /** @param {string} metric */
  const readings = (metric) =>
    currentThreshold(app).rows.map((row, i) => ({ name: groups[i].name, text: row.readings[metric], line: LINES[i] }));

  const matrices = groups.map(({ name, prevalence }, i) => {
    const counts = matrix(
      app,
      () => classes,
      () => currentThreshold(app).rows[i].counts,
    );
    return box("panel wide flat", box("title", userText(name), `: prevalence ${prevalence}`), counts);
  });
  const rates = metrics.map((metric) => {
    const picture = chart(app, {
      height: 146,
      axes: () => [axis, unitAxis("")],
      margins: () => ({ top: 28, right: 20 }),
      background: ({ line }) => sweeps.map((rows, i) => line(metricCurve(rows, metric), LINES[i])),
      draw: ({ x, y }) => [svg("path", { class: "line upright", d: `M${x(currentThreshold(app).place)} 14V${y(0)}` })],
      mover: lineMover(app, threshold, `Threshold, on the chart of ${labels[metric]}`, 14),
    });
    return box(
      "panel",
      box("title", labels[metric]),
      picture,
      meters(app, () => readings(metric)),
    );
  });

  return {
    controls: thresholdControls(app, threshold),
    picture: [box("panels matrices", ...matrices), box("panels", ...rates)],
    hint: "Drag any of the three lines. They all show the same threshold.",
    summary: () => metrics.map((metric) => `${labels[metric]}: ${readingsInWords(readings(metric))}`).join(". "),
  };
}

export const render = explorer(build);
