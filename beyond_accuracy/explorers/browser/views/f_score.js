// One model as a point on two maps of precision against recall, with the contours of each mean.
import { arithmeticMean, fBeta, reading } from "../parts/arithmetic.js";
import { chart, unitAxis } from "../parts/chart.js";
import { slider } from "../parts/controls.js";
import { dial, gripOf, turn } from "../parts/dial.js";
import { box } from "../parts/dom.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { note } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";

/** @typedef {number[][][]} Contours A list of (recall, precision) for each level. */

/** @param {import("../parts/shell.js").App<{levels: number[], mean: Contours, f: Contours[]}>} app */
function build(app) {
  const [precision, recall, beta] = ["precision", "recall", "beta"].map((name) => dial(app, name));
  const readings = () => [
    { name: "precision", text: reading(precision.value()) },
    { name: "recall", text: reading(recall.value()) },
    { name: "arithmetic mean", text: reading(arithmeticMean(precision.value(), recall.value())) },
    { name: `F${beta.text()}`, text: reading(fBeta(precision.value(), recall.value(), beta.value())) },
  ];
  /** @param {number} value */
  const hundredths = (value) => Math.round(100 * Math.max(0, Math.min(value, 1))) / 100;

  /** @type {(name: string, title: () => string, contours: () => Contours) => HTMLElement} */
  const map = (name, title, contours) => {
    const picture = chart(app, {
      height: 280,
      axes: () => [unitAxis("recall"), unitAxis("precision")],
      setting: "beta",
      background: ({ x, y, line }) => [
        // Each shade covers everything above its contour, so they deepen towards the top right.
        ...contours().map((points) =>
          line([[points[0][0], 1], ...points, [1, points[points.length - 1][1]], [1, 1]], "shade"),
        ),
        ...contours().map((points) => line(points, "thin")),
        ...app.table.levels.map((level) => note(x(level), y(level), String(level), "halo")),
      ],
      mover: {
        kind: "point",
        grip: {
          name: `The model on the chart of ${name}. Left and right set recall, up and down precision`,
          spoken: () => ({ ...gripOf(recall).spoken(), text: `recall ${recall.text()}` }),
          step: (across, up) => (across ? turn(recall, across) : turn(precision, up)),
        },
        at: ({ x, y }) => [x(recall.value()), y(precision.value())],
        drag: (across, down, { x, y }) =>
          app.set({
            recall: hundredths((across - x(0)) / (x(1) - x(0))),
            precision: hundredths((down - y(0)) / (y(1) - y(0))),
          }),
      },
    });
    return box(
      "panel",
      live(app, box("title"), () => [title()]),
      picture,
    );
  };

  const ofF = () => app.table.f[beta.stops().indexOf(beta.value())];
  return {
    controls: [precision, recall, beta].map((each) => slider(app, each)),
    picture: [
      map(
        "the arithmetic mean",
        () => `Arithmetic mean: ${readings()[2].text}`,
        () => app.table.mean,
      ),
      map("F", () => `F${beta.text()}: ${readings()[3].text}`, ofF),
      box("panel narrow numbers", meters(app, readings)),
    ],
    hint: "Drag the point on either chart.",
    summary: () => readingsInWords(readings()),
  };
}

export const render = explorer(build);
