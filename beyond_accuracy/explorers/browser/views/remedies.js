// The plain model's precision-recall curve, and each remedy for class imbalance as a point.
import { chart, stairs, unitAxis } from "../parts/chart.js";
import { menu, slider } from "../parts/controls.js";
import { dial, goNear, gripOf } from "../parts/dial.js";
import { box, svg, userText } from "../parts/dom.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { note } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";

/** @typedef {{place: (number | null)[], precision: string, recall: string}} Result Its place is recall, then precision. */
/**
 * @typedef {object} Classifier
 * @property {string} name
 * @property {string} short_name
 * @property {number[][]} curve
 * @property {string} average_precision
 * @property {Result[]} results At each threshold for the plain model, and at only the default for a remedy.
 */

/**
 * NaN where the precision is undefined.
 * @param {Result} result
 * @param {import("../parts/chart.js").Frame} frame
 */
function placeOf({ place }, { x, y }) {
  return [x(place[0] ?? Number.NaN), y(place[1] ?? Number.NaN)];
}

/**
 * @param {number[]} centre
 * @param {number} radius
 * @param {string} kind
 */
function diamond([x, y], radius, kind) {
  if (Number.isNaN(y)) return [];
  const d = `M${x - radius} ${y}L${x} ${y - radius}L${x + radius} ${y}L${x} ${y + radius}z`;
  return [svg("path", { class: `mark ${kind}`, d })];
}

/** @param {import("../parts/shell.js").App<{plain: Classifier, remedies: Classifier[], default: number}>} app */
function build(app) {
  const { plain, remedies } = app.table;
  const threshold = dial(app, "threshold");
  const remedy = () => remedies[app.table.controls.remedy.values.indexOf(app.get("remedy"))];
  const plainResult = () => plain.results[threshold.stops().indexOf(threshold.value())];
  const sides = [
    () => ({ model: plain, at: threshold.value(), result: plainResult(), line: "plain-model" }),
    () => ({ model: remedy(), at: app.table.default, result: remedy().results[0], line: "remedy" }),
  ];
  /** @param {ReturnType<(typeof sides)[0]>} side */
  const readings = ({ model, result }) => [
    { name: "precision", text: result.precision },
    { name: "recall", text: result.recall },
    { name: "average precision", text: model.average_precision },
  ];

  const picture = chart(app, {
    height: 310,
    axes: () => [unitAxis("recall"), unitAxis("precision")],
    margins: () => ({ top: 28 }),
    setting: "remedy",
    background(frame) {
      const { x, y, line } = frame;
      const [left, top] = placeOf(remedy().results[0], frame);
      const others = remedies.filter((each) => each !== remedy());
      // The plain model's name goes beside a stretch of its curve, and moves down if the remedy's name is there.
      const [from, to] = [0.25, 0.45].map((end) => plain.curve.findIndex(([recall]) => recall >= end));
      const lowest = Math.min(...plain.curve.slice(from, to + 1).map(([, precision]) => precision));
      const under = lowest > 0.2 ? y(lowest) + 20 : y(plain.curve[from][1]) - 14;
      // Near the top the curves run level, and a name beside the point would cover them. So it goes above the chart.
      const isHigh = top < y(0.8);
      const level = isHigh ? y(1) - 18 : Math.min(top, y(0) - 10);
      const distance = isHigh ? -8 : 16;
      const [shift, side] = left > x(0.5) ? [-distance, "end"] : [distance, "start"];
      const marked = [
        svg("path", { class: "line baseline", d: `M${left} ${y(0)}V${y(1)}` }),
        ...diamond([left, top], 11, "edged"),
        note(left + shift, level, remedy().short_name, `halo ${side}`),
      ];
      return [
        line(stairs(remedy().curve), "remedy"),
        line(stairs(plain.curve), "plain-model"),
        ...others.flatMap((each) => diamond(placeOf(each.results[0], frame), 5, "faint")),
        note(x(0.35), Math.abs(under - level) < 18 ? level + 18 : under, plain.short_name, "halo plain-model"),
        ...(Number.isNaN(top) ? [] : marked),
      ];
    },
    mover: {
      kind: "point",
      grip: gripOf(threshold, "Plain model's threshold, on its curve", -1),
      at: (frame) => placeOf(plainResult(), frame),
      drag: (x, y, frame) =>
        goNear(threshold, (_, index) => {
          const [left, top] = placeOf(plain.results[index], frame);
          return Math.hypot(left - x, top - y);
        }),
    },
  });
  const columns = sides.flatMap((side) => [
    live(app, box(`title ${side().line}`), () => [userText(side().model.name), ` at ${side().at}`]),
    box(
      side().line,
      meters(app, () => readings(side())),
    ),
  ]);
  return {
    controls: [...menu(app, "remedy"), slider(app, threshold)],
    picture: [box("panel wide", picture), box("panel pair", ...columns)],
    hint: "Drag the round point along the plain model's curve. Each diamond is a remedy at a threshold of 0.5.",
    summary: () => sides.map((side) => `${side().model.name}: ${readingsInWords(readings(side()))}`).join(". "),
  };
}

export const render = explorer(build);
