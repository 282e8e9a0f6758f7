// The recall that is estimated in many simulated rounds of checks on unflagged cases.
import { chart } from "../parts/chart.js";
import { menu, slider } from "../parts/controls.js";
import { dial } from "../parts/dial.js";
import { box, svg } from "../parts/dom.js";
import { note } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";

/** @typedef {{bins: number[], middle: number[], words: string[]}} Rounds The bins split the axis from 0 to 1 evenly. */

/** @type {import("../parts/chart.js").Axis} */
const RECALL = { label: "estimated recall", ticks: [0, 0.2, 0.4, 0.6, 0.8, 1].map((tick) => [tick, String(tick)]) };

/** @param {import("../parts/shell.js").App<{plans: Record<string, Rounds[]>, truth: number, text: string}>} app */
function build(app) {
  const { plans, truth, text } = app.table;
  const checked = dial(app, "share");
  const now = () => plans[app.get("plan")][checked.stops().indexOf(checked.value())];
  const picture = chart(app, {
    height: 270,
    axes: () => [RECALL, { label: "rounds", ticks: [] }],
    margins: () => ({ left: 24, top: 26 }),
    draw({ x, y, line }) {
      const { bins, middle } = now();
      const [tallest, width] = [Math.max(...bins) * 1.05, (x(1) - x(0)) / bins.length];
      const bars = bins.map((count, i) => {
        // A single round still shows.
        const height = count && Math.max(1.5, y(0) - y(count / tallest));
        return `M${x(i / bins.length) + 0.5} ${y(0)}v${-height}h${width - 1}v${height}z`;
      });
      const side = truth < 0.2 ? "start" : truth > 0.8 ? "end" : "";
      return [
        svg("path", { class: "shade", d: `M${x(middle[0])} ${y(0)}V${y(1)}H${x(middle[1])}V${y(0)}z` }),
        svg("path", { class: "mark recall", d: bars.join("") }),
        line(
          [0, 1].map((end) => [truth, end]),
          "upright",
        ),
        note(x(truth), 14, `true recall ${text}`, side),
      ];
    },
  });
  return {
    controls: [...menu(app, "plan"), slider(app, checked)],
    picture: [
      live(app, box("words"), () => [box("title", now().words[0]), box("", now().words[1])]),
      box("panel", picture),
    ],
    hint: "The rounds are simulated. The shaded band contains the middle 95% of their estimates.",
    summary: () => now().words.join(". "),
  };
}

export const render = explorer(build);
