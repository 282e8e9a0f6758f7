// One model measured on 40 simulated test sets, each result with its interval.
import { chart, unitAxis } from "../parts/chart.js";
import { menu, slider } from "../parts/controls.js";
import { dial } from "../parts/dial.js";
import { box, svg } from "../parts/dom.js";
import { note } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";

/** @typedef {{intervals: (number[] | null[])[], misses: number[], words: string[]}} TestSets An interval is a result and its ends. */

/** @param {import("../parts/shell.js").App<{metrics: Record<string, {truth: number, text: string, sizes: TestSets[]}>}>} app */
function build(app) {
  const size = dial(app, "size");
  const metric = () => app.table.metrics[app.get("metric")];
  const now = () => metric().sizes[size.stops().indexOf(size.value())];
  const picture = chart(app, {
    height: 300,
    axes: () => [{ label: "40 simulated test sets", ticks: [] }, unitAxis(`measured ${app.get("metric")}`)],
    setting: "metric",
    margins: () => ({ right: 68 }),
    draw({ x, y, line }) {
      const { intervals, misses } = now();
      const { truth, text } = metric();
      const r = Math.min(4, (x(1) - x(0)) / intervals.length / 2.3);
      const results = intervals.flatMap(([measured, ...ends], i) => {
        if (measured === null) return [];
        const [place, missed] = [(i + 1) / (intervals.length + 1), misses.includes(i)];
        const [cx, cy] = [x(place), y(measured)];
        const cross = svg("path", { class: "line miss", d: `M${cx - 4} ${cy - 4}l8 8m0-8l-8 8` });
        return [
          line(
            ends.map((end) => [place, Number(end)]),
            missed ? "miss" : "thin",
          ),
          missed ? cross : svg("circle", { class: "mark first", cx, cy, r }),
        ];
      });
      const name = ["true value", text].map((word, i) => note(x(1) + 5, y(truth) + 15 * i - 4, word, "start baseline"));
      return [
        line(
          [0, 1].map((end) => [end, truth]),
          "baseline",
        ),
        ...name,
        ...results,
      ];
    },
  });
  return {
    controls: [...menu(app, "metric"), slider(app, size)],
    picture: [
      live(app, box("words"), () => [box("title", now().words[0]), box("", now().words[1])]),
      box("panel", picture),
    ],
    hint: "Each vertical line is one test set's 95% confidence interval.",
    summary: () => now().words.join(". "),
  };
}

export const render = explorer(build);
