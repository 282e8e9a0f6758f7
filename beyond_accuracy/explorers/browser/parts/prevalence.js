// A metric against the prevalence, with a point to drag along it.
import { chart, unitAxis } from "./chart.js";
import { goNear, gripOf } from "./dial.js";

// Where to evaluate a curve: closer together at the left, where it is steepest.
export const PREVALENCES = Array.from({ length: 101 }, (_, step) => (step / 100) ** 3);

/**
 * @param {import("./shell.js").App} app
 * @param {import("./dial.js").Dial} prevalence
 * @param {string} metric
 * @param {() => number[]} point
 * @param {(frame: import("./chart.js").Frame) => Element[]} draw
 */
export function prevalenceChart(app, prevalence, metric, point, draw) {
  /** @type {import("./chart.js").Axis} */
  const across = { label: "prevalence", ticks: [0, 25, 50, 75, 100].map((tick) => [tick / 100, `${tick}%`]) };
  return chart(app, {
    height: 240,
    axes: () => [across, unitAxis(metric)],
    draw,
    mover: {
      kind: "point",
      grip: gripOf(prevalence, `Prevalence, on the curve of ${metric}`),
      at: ({ x, y }) => [x(point()[0]), y(point()[1])],
      drag: (x, _, frame) => goNear(prevalence, (stop) => Math.abs(frame.x(stop) - x)),
    },
  });
}
