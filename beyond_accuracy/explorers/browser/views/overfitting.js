// A validation curve: the training score and the validation score against the depth of a tree.
import { chart, wholeTicks } from "../parts/chart.js";
import { slider } from "../parts/controls.js";
import { dial, goNear, gripOf } from "../parts/dial.js";
import { box, svg } from "../parts/dom.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { note, spacedApart } from "../parts/sheet.js";
import { explorer } from "../parts/shell.js";

/**
 * @typedef {object} ValidationCurve Each list but `names` has an entry for each depth.
 * @property {string} metric
 * @property {string[]} names The training score, the validation score and the gap.
 * @property {string[][]} texts
 * @property {number[]} training
 * @property {number[]} validation
 * @property {number[][]} folds
 * @property {number} lowest_tenth
 */

const LINES = ["first", "second", "gap"];
const HANDLE_RISE = 20;

/** @param {import("../parts/shell.js").App<ValidationCurve>} app */
function build(app) {
  const { metric, names, texts, training, validation, folds, lowest_tenth: lowest } = app.table;
  const depth = dial(app, "depth");
  const depths = depth.stops();
  const [first, last] = [depths[0], depths.length - 1];
  const row = () => depths.indexOf(depth.value());
  const readings = () => names.map((name, i) => ({ name, text: texts[row()][i], line: LINES[i] }));

  // A chart's axes start at 0, so depths are drawn from the first one, and scores from the lowest tenth.
  /** @param {number} score */
  const above = (score) => score - lowest / 10;
  /** @type {import("../parts/chart.js").Axis} */
  const across = {
    label: "maximum depth of the tree",
    most: depths[last] - first,
    ticks: wholeTicks(first, depths[last]),
  };
  /** @type {import("../parts/chart.js").Axis} */
  const up = {
    label: metric,
    most: above(1),
    ticks: Array.from({ length: 11 - lowest }, (_, i) => [i / 10, String((lowest + i) / 10)]),
  };
  const picture = chart(app, {
    height: 320,
    axes: () => [across, up],
    margins: () => ({ top: 36, right: 72 }),
    background({ x, y, line }) {
      const ends = spacedApart([training, validation].map((scores) => y(above(scores[last]))));
      const right = x(depths[last] - first) + 10;
      return [
        ...[training, validation].map((scores, i) =>
          line(
            scores.map((score, at) => [depths[at] - first, above(score)]),
            LINES[i],
          ),
        ),
        note(right, ends[0], "training", "start"),
        note(right, ends[1], "validation", "start second"),
      ];
    },
    draw({ x, y }) {
      const along = depth.value() - first;
      const here = x(along);
      const [from, to] = [training, validation].map((scores) => y(above(scores[row()])));
      const dots = folds[row()].map((score) =>
        svg("circle", { class: "mark second edged", cx: here, cy: y(above(score)), r: 3.5 }),
      );
      // The label lies between the lines if there is room, and otherwise beside the handle.
      const level = Math.abs(to - from) > 80 ? (from + to) / 2 : y(above(1)) - HANDLE_RISE;
      const [shift, side] = along < (depths[last] - first) / 2 ? [20, "start"] : [-20, "end"];
      return [
        svg("path", { class: "line thin", d: `M${here} ${y(0)}V${y(above(1)) - HANDLE_RISE}` }),
        svg("path", { class: "line gap", d: `M${here - 7} ${from}h14m-7 0V${to}m-7 0h14` }),
        ...dots,
        note(here + shift, level, `gap ${texts[row()][2]}`, `halo ${side}`),
      ];
    },
    mover: {
      kind: "cut",
      grip: gripOf(depth, "Maximum depth, on the chart"),
      at: ({ x, y }) => [x(depth.value() - first), y(above(1)) - HANDLE_RISE],
      drag: (x, _, frame) => goNear(depth, (stop) => Math.abs(frame.x(stop - first) - x)),
    },
  });
  return {
    controls: [slider(app, depth)],
    picture: [box("panel wide", picture), box("panel narrow numbers labelled", meters(app, readings))],
    hint:
      folds[0].length > 1
        ? "The lines are means over the folds. Each dot is one fold's validation score."
        : "Drag the handle, or move the slider.",
    summary: () => readingsInWords(readings()),
  };
}

export const render = explorer(build);
